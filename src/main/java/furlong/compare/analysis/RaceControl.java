package furlong.compare.analysis;

import static java.util.Objects.requireNonNullElse;

import furlong.model.Design;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.RaceFacts;
import furlong.model.Results;
import furlong.model.Samples;
import furlong.output.Units;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Checks that a race timed the work that a real commit does. A race runs the same files in every
 * round, so a cache that Furlong does not know of can replay a job's results, and a filter that it
 * does not know of can skip its tests. Either shows on the baseline: its rounds are then far from
 * the job's imported history or, where there is no history, far shorter than its first run.
 */
public final class RaceControl {
  /** Rounds are unlike the history if they take under half or over twice as long. */
  private static final int HISTORY_FACTOR = 2;

  /** A first run also fills the caches of dependencies, so it is allowed a wider gap. */
  private static final int FIRST_RUN_FACTOR = 4;

  /** GitHub's clock counts whole seconds, and setting a job up varies by several. */
  private static final int LEAST_GAP_SECONDS = 10;

  /** The whole workflow is doubted once its doubted jobs are off by this share of its time. */
  private static final double SHARE_OF_WHOLE = 0.1;

  private RaceControl() {}

  /** Why a job's rounds say nothing of real commits, and by how many seconds they are off. */
  private record Doubt(String reason, double gap) {}

  /** Whether a job's rounds on the baseline are like the work of a real commit. */
  public static boolean trusts(List<Measurement> rounds, RaceFacts.Control control) {
    return doubt(rounds, control).isEmpty();
  }

  /** The cells of some batches that give no finding, each with the reason. */
  static Map<CellName, String> doubts(List<Results> batches) {
    Map<CellName, String> reasons = new LinkedHashMap<>();
    for (Results batch : batches) {
      if (batch.race().controls().isEmpty()) {
        continue;
      }
      Map<CellName, List<Measurement>> baseline = onBaseline(batch);
      Map<CellName, Double> gaps = new HashMap<>();
      baseline.forEach(
          (cell, rounds) ->
              batch
                  .race()
                  .controlOf(cell.scenario())
                  .flatMap(control -> doubt(rounds, control))
                  .ifPresent(
                      doubt -> {
                        reasons.putIfAbsent(cell, doubt.reason());
                        gaps.merge(cell.workflow(), doubt.gap(), Double::sum);
                      }));
      gaps.forEach(
          (whole, gap) -> {
            if (gap
                >= SHARE_OF_WHOLE
                    * medianSeconds(baseline.getOrDefault(whole, List.of())).orElse(0L)) {
              reasons.putIfAbsent(
                  whole,
                  "the baseline's rounds did not do the work of a real commit, as the notes say for each job");
            }
          });
    }
    return reasons;
  }

  /** A sentence for each job that is doubted. */
  static List<String> caveats(Map<CellName, String> doubts) {
    return doubts.entrySet().stream()
        .filter(doubt -> !doubt.getKey().equals(doubt.getKey().workflow()))
        .map(
            doubt ->
                "Job " + doubt.getKey().scenario() + " gives no pick: " + doubt.getValue() + ".")
        .toList();
  }

  /** The baseline's measurements in each cell of a batch. */
  static Map<CellName, List<Measurement>> onBaseline(Results batch) {
    String baseline = baselineOf(batch);
    return batch.runs().stream()
        .filter(run -> run.arm().equals(baseline))
        .collect(
            Collectors.groupingBy(
                run -> new CellName(batch.source().repo(), run.fixture(), run.scenario()),
                LinkedHashMap::new,
                Collectors.toList()));
  }

  /** The arm that a race held the others against. */
  public static String baselineOf(Results batch) {
    Design design = batch.design();
    return design != null
        ? design.baseline()
        : batch.runs().stream().map(Measurement::arm).findFirst().orElse("");
  }

  /** The median time that the rounds which passed spent on their runner. */
  static Optional<Long> medianSeconds(List<Measurement> rounds) {
    Samples seconds = new Samples();
    for (Measurement round : rounds) {
      Duration total = round.endToEnd();
      if (round.succeeded() && total != null) {
        seconds.add(
            total.minus(requireNonNullElse(round.time(Measure.QUEUE), Duration.ZERO)).toSeconds());
      }
    }
    return Optional.ofNullable(seconds.spread().medianMs());
  }

  /** The history outranks the first run, since real commits have warm caches too. */
  private static Optional<Doubt> doubt(List<Measurement> rounds, RaceFacts.Control control) {
    Long seconds = medianSeconds(rounds).orElse(null);
    Long usual = control.usualSeconds();
    Long first = control.firstRunSeconds();
    if (seconds == null) {
      return Optional.empty();
    } else if (usual != null) {
      long slow = requireNonNullElse(control.slowSeconds(), usual);
      boolean shorter = isFarBelow(seconds, usual, HISTORY_FACTOR);
      return shorter || isFarBelow(slow, seconds, HISTORY_FACTOR)
          ? Optional.of(
              doubt(
                  seconds,
                  usual,
                  "in its imported history, so "
                      + (shorter
                          ? "a cache or a filter may have spared them work"
                          : "real commits do less work, perhaps thanks to a result cache or a filter")))
          : Optional.empty();
    }
    return first != null && isFarBelow(seconds, first, FIRST_RUN_FACTOR)
        ? Optional.of(
            doubt(
                seconds,
                first,
                "in its first run, so a cache may have replayed their work; with `furlong import`, its history would tell"))
        : Optional.empty();
  }

  private static Doubt doubt(long seconds, long expected, String rest) {
    return new Doubt(
        "its rounds on the baseline took "
            + Units.briefSeconds((double) seconds)
            + ", against "
            + Units.briefSeconds((double) expected)
            + " "
            + rest,
        (double) Math.abs(seconds - expected));
  }

  static boolean isFarBelow(long seconds, long other, double factor) {
    return seconds * factor < other && other - seconds >= LEAST_GAP_SECONDS;
  }
}
