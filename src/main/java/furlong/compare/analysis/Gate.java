package furlong.compare.analysis;

import static java.util.Objects.requireNonNull;

import furlong.model.Results;
import furlong.model.WarmUp;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code --fail-if slower}. Every arm is asked about in every cell, and each such
 * question ends as a breach, a pass or one that could not be judged. One error rate is shared by
 * them all, so a large suite fails by chance no more often than a small one.
 *
 * @param compared how many comparisons had the evidence to be judged
 * @param open in how many of those a slowdown beyond the margin is neither shown nor ruled out
 */
public record Gate(int compared, int open, List<Breach> breaches, List<Unjudged> unjudged) {

  /**
   * One reason to fail.
   *
   * @param cell absent if the reason lies in no one cell
   * @param atLeast the ratio's one-sided lower bound; absent if the arm failed instead
   * @param failure how it failed, as the end of a sentence that begins with its name
   */
  public record Breach(
      @Nullable CellName cell,
      String arm,
      String baseline,
      @Nullable Double atLeast,
      @Nullable String failure) {}

  /** A question that has no answer. The arm is absent if only the baseline ran the cell. */
  public record Unjudged(CellName cell, @Nullable String arm, String reason) {}

  private record Pair(String repo, String arm, String baseline) {
    static Pair of(JudgedCell cell, ArmMeasurements arm) {
      return new Pair(cell.name().repo(), arm.name(), cell.measurements().baseline());
    }
  }

  public boolean passes() {
    return compared > 0 && breaches.isEmpty() && unjudged.isEmpty();
  }

  static Gate of(List<JudgedCell> cells, List<Results> batches, boolean cost) {
    int compared =
        (int)
            cells.stream()
                .flatMap(cell -> cell.on(cost).values().stream())
                .filter(Judgement::sound)
                .count();
    boolean stopped = batches.stream().anyMatch(batch -> batch.notes().contains(Results.STOPPED));
    Set<Pair> pairs = new LinkedHashSet<>();
    cells.forEach(
        cell -> cell.measurements().challengers().forEach(arm -> pairs.add(Pair.of(cell, arm))));

    List<Breach> breaches = new ArrayList<>(failures(cells, compared));
    breaches.addAll(failedWarmUps(batches, pairs, breaches));
    List<Unjudged> unjudged = new ArrayList<>();
    int open = 0;
    for (JudgedCell cell : cells) {
      EvidenceThreshold shared = cell.measurements().threshold().sharedBy(compared);
      String baseline = cell.measurements().baseline();
      for (Map.Entry<String, Judgement> arm : cell.on(cost).entrySet()) {
        Judgement judgement = arm.getValue();
        LogRatio estimate = judgement.evidence().estimate();
        if (estimate == null || !judgement.sound()) {
          if (!(cell.part() && cell.measurements().base().all().isEmpty())) {
            unjudged.add(
                new Unjudged(cell.name(), arm.getKey(), requireNonNull(judgement.reason())));
          }
        } else if (estimate.beyondMargin(shared)) {
          breaches.add(
              new Breach(
                  cell.name(), arm.getKey(), baseline, estimate.low(shared.forOneEnd()), null));
        } else if (estimate.straddlesMargin(shared)) {
          open++;
          if (stopped) {
            unjudged.add(
                new Unjudged(
                    cell.name(),
                    arm.getKey(),
                    "the batch was stopped while this was open; resume it"));
          }
        }
      }
      unjudged.addAll(notRun(cell, pairs));
    }
    return new Gate(compared, open, breaches, unjudged);
  }

  /**
   * The arms that are compared with this cell's baseline elsewhere, but did not run here. A job
   * that only some arms of a workflow have needs no answer, since the workflow's own cell holds it.
   */
  private static List<Unjudged> notRun(JudgedCell cell, Set<Pair> pairs) {
    CellMeasurements measured = cell.measurements();
    if (cell.part()) {
      return List.of();
    } else if (measured.challengers().isEmpty()) {
      return List.of(
          new Unjudged(cell.name(), null, "only " + measured.baseline() + " ran this cell"));
    }
    return pairs.stream()
        .filter(
            pair ->
                pair.repo.equals(cell.name().repo()) && pair.baseline.equals(measured.baseline()))
        .filter(pair -> measured.arm(pair.arm).all().isEmpty())
        .map(pair -> new Unjudged(cell.name(), pair.arm, pair.arm + " did not run this cell"))
        .toList();
  }

  /** Each arm that fails more than the baseline in one cell, or else in all cells together. */
  private static List<Breach> failures(List<JudgedCell> cells, int compared) {
    List<Breach> breaches = new ArrayList<>();
    Map<Pair, FailureCounts> totals = new LinkedHashMap<>();
    Set<Pair> breached = new HashSet<>();
    for (JudgedCell cell : cells) {
      CellMeasurements measured = cell.measurements();
      for (ArmMeasurements arm :
          measured.borrowsAttempts() ? List.<ArmMeasurements>of() : measured.challengers()) {
        FailureCounts counts = FailureCounts.of(arm, measured.base());
        if (counts.armIsInWorseClass()
            || counts.armIsShownWorse(measured.threshold().sharedBy(compared))) {
          CellName where = measured.judged().figure() == null ? cell.name() : null;
          breaches.add(
              new Breach(
                  where,
                  arm.name(),
                  measured.baseline(),
                  null,
                  counts.describe(measured.baseline())));
          breached.add(Pair.of(cell, arm));
        } else if (!cell.part() && counts.baselineAttempts() > 0) {
          totals.merge(Pair.of(cell, arm), counts, FailureCounts::plus);
        }
      }
    }
    totals.forEach(
        (pair, counts) -> {
          if (!breached.contains(pair)
              && counts.armIsShownWorse(
                  cells.get(0).measurements().threshold().sharedBy(compared))) {
            breaches.add(
                new Breach(null, pair.arm, pair.baseline, null, counts.describe(pair.baseline)));
          }
        });
    return breaches;
  }

  /**
   * Each arm whose warm-up failed where the baseline's passed. Only the warm-up starts from a clean
   * checkout, as every run in CI does.
   */
  private static List<Breach> failedWarmUps(
      List<Results> batches, Set<Pair> pairs, List<Breach> known) {
    return pairs.stream()
        .filter(pair -> known.stream().noneMatch(breach -> breach.arm.equals(pair.arm)))
        .filter(
            pair ->
                batches.stream()
                    .anyMatch(
                        batch ->
                            batch.source().repo().equals(pair.repo)
                                && failsAlone(pair, batch.warmUps())))
        .map(
            pair ->
                new Breach(
                    null,
                    pair.arm,
                    pair.baseline,
                    null,
                    "failed its warm-up, where " + pair.baseline + " passed"))
        .toList();
  }

  private static boolean failsAlone(Pair pair, List<WarmUp> warmUps) {
    return warmUps.stream()
        .filter(own -> own.arm().equals(pair.arm) && !own.passed())
        .anyMatch(
            own ->
                warmUps.stream()
                    .anyMatch(
                        base ->
                            base.arm().equals(pair.baseline)
                                && base.passed()
                                && base.fixture().equals(own.fixture())));
  }
}
