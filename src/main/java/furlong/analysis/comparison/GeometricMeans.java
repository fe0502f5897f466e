package furlong.analysis.comparison;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Each arm's ratio to the baseline across the cells of one repository. */
final class GeometricMeans {
  private record Pair(String arm, String baseline) {}

  private record Entry(CellMeasurements cell, ArmMeasurements arm, Judgement judgement) {}

  private GeometricMeans() {}

  static List<Comparison> of(List<JudgedCell> cells, boolean cost) {
    Map<Pair, List<Entry>> pairs = new LinkedHashMap<>();
    for (JudgedCell cell : cells) {
      for (ArmMeasurements arm : cell.trials().challengers()) {
        Judgement judgement = cell.on(cost).get(arm.name());
        if (judgement != null) {
          pairs
              .computeIfAbsent(
                  new Pair(arm.name(), cell.trials().baseline()), pair -> new ArrayList<>())
              .add(new Entry(cell.trials(), arm, judgement));
        }
      }
    }
    return pairs.entrySet().stream()
        .map(pair -> mean(pair.getKey(), pair.getValue(), pairs.size(), cost))
        .toList();
  }

  private static Comparison mean(Pair pair, List<Entry> entries, int comparisons, boolean cost) {
    List<Entry> used =
        entries.stream().filter(e -> e.judgement.evidence().estimate() != null).toList();
    List<Entry> enough =
        used.stream()
            .filter(e -> e.judgement.evidence().rounds() >= e.cell.standard().fewestRounds())
            .toList();
    List<Entry> counted =
        !enough.isEmpty() ? enough : !used.isEmpty() ? used : entries.subList(0, 1);
    List<String> times = counted.stream().map(e -> e.cell.time().key()).distinct().toList();
    String metric = cost ? Metric.COST.key() : times.size() == 1 ? times.get(0) : "time";
    Entry first = counted.get(0);
    if (entries.size() == 1 || used.isEmpty()) {
      return Comparison.of(
          pair.arm, pair.baseline, metric, used.size(), first.judgement, first.cell.standard());
    }
    int mostRounds = counted.stream().mapToInt(e -> e.cell.standard().mostRounds()).max().orElse(0);
    EvidenceThreshold standard =
        new EvidenceThreshold(mostRounds, comparisons, first.cell.standard().margin());
    List<RatioEvidence> parts = counted.stream().map(e -> e.judgement.evidence()).toList();
    LogRatio estimate =
        LogRatio.average(
            parts.stream().map(part -> requireNonNull(part.estimate())).toList(),
            standard.sequential());
    int rounds = parts.stream().mapToInt(RatioEvidence::rounds).sum();
    boolean paired = parts.stream().allMatch(RatioEvidence::paired);
    if (enough.isEmpty()) {
      String reason = "no cell has the " + standard.fewestRounds() + " rounds that a finding needs";
      return new Comparison(
          pair.arm,
          pair.baseline,
          metric,
          counted.size(),
          rounds,
          paired,
          estimate.ratio(),
          null,
          null,
          Finding.UNDECIDED,
          reason,
          null);
    }
    Finding finding = estimate.finding(standard);
    String reason = objection(finding, entries, counted, cost);
    Judgement judgement =
        new Judgement(
            new RatioEvidence(estimate, rounds, paired, 0, false),
            reason == null ? finding : Finding.UNDECIDED,
            reason,
            true,
            true);
    return Comparison.of(pair.arm, pair.baseline, metric, counted.size(), judgement, standard);
  }

  /** What kept a cell from a finding keeps the mean from one too. */
  private static @Nullable String objection(
      Finding finding, List<Entry> all, List<Entry> counted, boolean cost) {
    if (finding == Finding.UNDECIDED) {
      return Judgement.TOO_WIDE;
    }
    for (Entry entry : counted) {
      if (cost && entry.arm.mispriced().or(entry.cell.base()::mispriced).isPresent()) {
        return entry.judgement.reason();
      }
    }
    if (finding == Finding.EQUIVALENT) {
      boolean identical =
          !cost && counted.stream().allMatch(e -> e.judgement.evidence().identical());
      return identical ? counted.get(0).judgement.reason() : null;
    }
    List<ArmMeasurements> winner =
        all.stream().map(e -> finding == Finding.FASTER ? e.arm : e.cell.base()).toList();
    int failures = winner.stream().mapToInt(ArmMeasurements::failures).sum();
    int attempts = winner.stream().mapToInt(arm -> arm.all().size()).sum();
    return ArmMeasurements.tooMany(failures, attempts)
        ? Judgement.failedTooOften(winner.get(0).name(), failures, attempts)
        : null;
  }
}
