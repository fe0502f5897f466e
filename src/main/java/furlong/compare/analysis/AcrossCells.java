package furlong.compare.analysis;

import static java.util.Objects.requireNonNull;

import furlong.compare.analysis.Judgement.Objection;
import furlong.model.Cost;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares arms over the cells that they share in one repository. Time is the geometric mean of the
 * cells' ratios, unless that names a winner whose total is no less. Cost is the ratio of the sums
 * over the cells: the bill for running each once.
 */
final class AcrossCells {
  private final SharedCells cells;
  private final boolean cost;
  private final List<Pair> pairs;

  /** Whether every comparison is one of totals, so that all arms stand on one scale. */
  private boolean byTotals;

  private record Pair(String arm, String baseline) {}

  private record Entry(
      CellMeasurements cell, ArmMeasurements arm, ArmMeasurements baseline, Judgement judgement) {
    RatioEvidence evidence() {
      return judgement.evidence();
    }

    LogRatio estimate() {
      return requireNonNull(evidence().estimate());
    }
  }

  AcrossCells(SharedCells cells, boolean cost) {
    this.cells = cells;
    this.cost = cost;
    this.pairs =
        cells.all().stream()
            .flatMap(
                cell ->
                    cell.on(cost).keySet().stream()
                        .map(arm -> new Pair(arm, cell.measurements().baseline())))
            .distinct()
            .toList();
    this.byTotals = cost;
    if (!cost && pairs.size() > 1 && cells.shared().size() > 1) {
      this.byTotals = areOutOfOrder(againstBaselines());
    }
  }

  /** Whether the geometric means put one arm well ahead of another whose total is less. */
  private boolean areOutOfOrder(List<Comparison> comparisons) {
    double margin = cells.all().get(0).measurements().threshold().margin();
    List<Comparison> ranked =
        comparisons.stream()
            .filter(each -> each.ratio() != null && each.totalRatio() != null)
            .toList();
    return ranked.stream()
        .anyMatch(
            one ->
                ranked.stream()
                    .anyMatch(
                        other ->
                            requireNonNull(one.ratio()) * (1 + margin)
                                    < requireNonNull(other.ratio())
                                && requireNonNull(one.totalRatio())
                                    > requireNonNull(other.totalRatio())));
  }

  List<Comparison> againstBaselines() {
    return pairs.stream()
        .flatMap(
            pair ->
                compare(
                    cells.shared().stream()
                        .filter(c -> c.measurements().baseline().equals(pair.baseline))
                        .toList(),
                    pair)
                    .stream())
        .toList();
  }

  /** Compares any two arms. */
  Optional<Comparison> between(String arm, String other) {
    return compare(cells.shared(), new Pair(arm, other));
  }

  private Optional<Comparison> compare(List<JudgedCell> over, Pair pair) {
    List<Entry> entries = new ArrayList<>();
    for (JudgedCell cell : over) {
      ArmMeasurements arm = cell.measurements().arm(pair.arm);
      ArmMeasurements other = cell.measurements().arm(pair.baseline);
      if (!arm.all().isEmpty()
          && (!other.all().isEmpty() || pair.baseline.equals(cell.measurements().baseline()))) {
        entries.add(new Entry(cell.measurements(), arm, other, cell.judge(arm, other, cost)));
      }
    }
    return entries.isEmpty() ? Optional.empty() : Optional.of(combine(pair, entries));
  }

  private Comparison combine(Pair pair, List<Entry> entries) {
    List<Entry> used = entries.stream().filter(e -> e.evidence().estimate() != null).toList();
    List<Entry> judged = used.stream().filter(e -> e.judgement.period() != null).toList();
    // Where all cells are thin, each arm would otherwise keep other cells than the next.
    List<Entry> enough = cells.thin() && judged.size() < used.size() ? List.of() : judged;
    List<Entry> counted =
        !enough.isEmpty() ? enough : !used.isEmpty() ? used : entries.subList(0, 1);
    List<String> times = counted.stream().map(e -> e.cell.judged().key()).distinct().toList();
    String metric = cost ? Metric.COST.key() : times.size() == 1 ? times.get(0) : "time";
    Entry first = counted.get(0);
    Optional<String> lacking =
        Stream.of(pair.arm, pair.baseline)
            .filter(arm -> cells.isMissedBy(arm, counted.size()))
            .findFirst();
    if (!used.isEmpty() && lacking.isPresent()) {
      Judgement none =
          Judgement.withoutInterval(
              RatioEvidence.NONE, lacking.get() + " passed some cells too seldom", true);
      return Comparison.of(pair.arm, pair.baseline, metric, 0, none, first.cell.threshold());
    } else if (cells.all().size() == 1 || used.isEmpty()) {
      return Comparison.of(
          pair.arm, pair.baseline, metric, used.size(), first.judgement, first.cell.threshold());
    }
    EvidenceThreshold threshold =
        counted.stream()
            .map(e -> e.cell.threshold())
            .max(Comparator.comparingInt(EvidenceThreshold::mostRounds))
            .orElseThrow()
            .sharedBy(pairs.size());
    LogRatio usual = estimate(counted, threshold.sequential(), cost);
    double total =
        evidence(counted, usual, cost).armMean() / evidence(counted, usual, cost).baselineMean();
    // People wait for the sum, so small cells must not win against a large one.
    boolean ofTotals =
        byTotals
            || (usual.high(threshold) < 1 && total >= 1)
            || (usual.low(threshold) > 1 && total <= 1);
    LogRatio estimate = estimate(counted, threshold.sequential(), ofTotals);
    RatioEvidence evidence = evidence(counted, estimate, ofTotals);
    Judgement judgement;
    if (entries.size() == 1 && objection(first.judgement.finding(), entries, counted) == null) {
      return Comparison.of(
          pair.arm, pair.baseline, metric, 1, first.judgement, first.cell.threshold());
    } else if (cost && currencies(counted) > 1) {
      String reason = "the cells' costs are in several currencies, which are never converted";
      judgement = Judgement.withoutInterval(RatioEvidence.NONE, reason, true);
    } else if (enough.isEmpty()) {
      String reason =
          (judged.isEmpty() ? "no" : "not every")
              + " cell has the "
              + threshold.fewestRounds()
              + " rounds that a finding needs";
      judgement = Judgement.withoutInterval(evidence, reason, false);
    } else {
      judgement =
          Judgement.weigh(
              evidence,
              estimate,
              threshold,
              finding -> {
                String reason = objection(finding, entries, counted);
                return reason == null ? null : new Objection(reason, true, true);
              });
    }
    return Comparison.of(pair.arm, pair.baseline, metric, counted.size(), judgement, threshold);
  }

  /**
   * The cells' estimates as one. In a geometric mean, every cell has the same weight. In a ratio of
   * totals, a cell's error is weighted by its share of the total, on the arm where that share is
   * larger.
   */
  private static LogRatio estimate(List<Entry> counted, boolean stoppedEarly, boolean ofTotals) {
    List<LogRatio> parts = counted.stream().map(Entry::estimate).toList();
    double[] weights = new double[parts.size()];
    if (!ofTotals) {
      Arrays.fill(weights, 1.0 / parts.size());
      double mean = parts.stream().mapToDouble(LogRatio::mean).sum() / parts.size();
      return LogRatio.across(mean, parts, weights, stoppedEarly);
    }
    double[] bottom = counted.stream().mapToDouble(e -> e.evidence().baselineMean()).toArray();
    double[] top = new double[bottom.length];
    Arrays.setAll(top, i -> bottom[i] * parts.get(i).ratio());
    double bill = Arrays.stream(top).sum();
    double baselineBill = Arrays.stream(bottom).sum();
    Arrays.setAll(weights, i -> Math.max(top[i] / bill, bottom[i] / baselineBill));
    return LogRatio.across(Math.log(bill / baselineBill), parts, weights, stoppedEarly);
  }

  /**
   * The cells' evidence as one. It counts all their rounds, but only the days of the cell that ran
   * on the fewest.
   */
  private static RatioEvidence evidence(List<Entry> counted, LogRatio estimate, boolean ofTotals) {
    List<RatioEvidence> parts = counted.stream().map(Entry::evidence).toList();
    RatioEvidence least =
        parts.stream().min(Comparator.comparingInt(part -> part.byDay().days())).orElseThrow();
    int rounds = parts.stream().mapToInt(RatioEvidence::rounds).sum();
    // Figures come in many units and sizes, so they have no total.
    boolean figures = counted.stream().anyMatch(entry -> entry.cell.judged().figure() != null);
    return new RatioEvidence(
        estimate,
        least.byDay().plus(rounds - least.rounds()),
        least.noise(),
        parts.stream().allMatch(RatioEvidence::paired),
        0,
        false,
        figures ? estimate.ratio() : parts.stream().mapToDouble(RatioEvidence::armMean).sum(),
        figures ? 1 : parts.stream().mapToDouble(RatioEvidence::baselineMean).sum(),
        ofTotals);
  }

  private static long currencies(List<Entry> counted) {
    return counted.stream().flatMap(e -> e.arm.costs()).map(Cost::currency).distinct().count();
  }

  /**
   * Why a finding may not be claimed across the cells, if there is a reason. What keeps one cell
   * from a finding keeps the whole from one too.
   */
  private @Nullable String objection(Finding finding, List<Entry> all, List<Entry> counted) {
    for (Entry entry : counted) {
      if (cost && entry.arm.mispriced().or(entry.baseline::mispriced).isPresent()) {
        return entry.judgement.reason();
      }
    }
    if (!finding.differs()) {
      boolean identical =
          !cost
              && counted.stream()
                  .allMatch(e -> e.cell.judged().isTime() && e.evidence().identical());
      return identical ? counted.get(0).judgement.reason() : null;
    }
    Entry any = all.get(0);
    Reliability winner =
        Reliability.of(
            finding == Finding.FASTER ? any.arm.name() : any.baseline.name(), cells.all());
    if (winner.failsOften()) {
      return Judgement.failedTooOften(winner.arm(), winner.failures(), winner.attempts());
    }
    return winner.failedCells().isEmpty()
        ? null
        : winner.arm() + " failed every attempt of a cell, so it cannot win";
  }
}
