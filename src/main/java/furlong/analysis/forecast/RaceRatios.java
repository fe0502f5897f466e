package furlong.analysis.forecast;

import static java.util.Objects.requireNonNull;

import furlong.analysis.comparison.Analysis;
import furlong.analysis.comparison.Comparison;
import furlong.analysis.comparison.Metric;
import furlong.analysis.comparison.Question;
import furlong.analysis.forecast.Forecast.Measured;
import furlong.analysis.forecast.Forecast.Range;
import furlong.model.ImportedJob;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Price;
import furlong.model.Results;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What races measured for each job, by the same statistics as {@code compare}. */
final class RaceRatios {
  private final Runners runners;
  private final Map<List<String>, List<Results>> byJob = new HashMap<>();
  private final Set<PricedRunner> raced = new LinkedHashSet<>();

  /** What the newest telling race says of a move. */
  sealed interface Verdict {
    record Passed(Measured measured) implements Verdict {}

    record Failed() implements Verdict {}
  }

  /** The races come oldest first. */
  RaceRatios(List<Results> races, Runners runners) {
    this.runners = runners;
    for (Results race : races) {
      Map<List<String>, List<Measurement>> jobs = new HashMap<>();
      for (Measurement run : race.runs()) {
        raced.add(runners.named(run.arm()));
        jobs.computeIfAbsent(
                key(race.source().repo(), run.fixture(), run.scenario()),
                unseen -> new ArrayList<>())
            .add(withRunningTime(run));
      }
      jobs.forEach(
          (job, runs) ->
              byJob
                  .computeIfAbsent(job, unseen -> new ArrayList<>())
                  .add(
                      0,
                      new Results(
                          race.date(),
                          race.label(),
                          race.source(),
                          race.design(),
                          List.of(),
                          runs)));
    }
  }

  Set<PricedRunner> raced() {
    return raced;
  }

  /** A race with too few rounds for an interval is passed over. */
  Optional<Verdict> of(ImportedJob job, PricedRunner from, PricedRunner to) {
    for (Results race :
        byJob.getOrDefault(
            key(job.run().repository(), job.run().workflow(), job.name()), List.of())) {
      String baseline = armOn(from, race);
      String arm = armOn(to, race);
      if (baseline == null || arm == null) {
        continue;
      }
      if (failsOften(race, arm) && !failsOften(race, baseline)) {
        return Optional.of(new Verdict.Failed());
      }
      Comparison running = compare(race, baseline, arm, Measure.TEST);
      Comparison waiting = compare(race, baseline, arm, Measure.TOTAL);
      if (running != null && waiting != null) {
        return Optional.of(
            new Verdict.Passed(
                new Measured(range(running), range(waiting), running.rounds(), race.date())));
      }
    }
    return Optional.empty();
  }

  /**
   * A job that kept a runner of its own in a race carries that one's price, and tells nothing of
   * the arm.
   */
  private @Nullable String armOn(PricedRunner runner, Results race) {
    Price price = runner.price();
    return race.runs().stream()
        .filter(run -> runners.named(run.arm()).equals(runner))
        .filter(
            run ->
                price == null
                    || run.vcpus() == 0
                    || (run.provider().equals(price.provider())
                        && run.arch().equals(price.arch())
                        && run.vcpus() == price.vcpus()))
        .map(Measurement::arm)
        .findFirst()
        .orElse(null);
  }

  private static boolean failsOften(Results race, String arm) {
    List<Measurement> runs = race.runs().stream().filter(run -> run.arm().equals(arm)).toList();
    return runs.stream().filter(run -> !run.succeeded()).count() * 10 > runs.size();
  }

  private static @Nullable Comparison compare(
      Results race, String baseline, String arm, Measure measure) {
    return Analysis.of(
            List.of(race), new Question(baseline, Metric.named(measure.key()), null, false, null))
        .cells()
        .stream()
        .flatMap(cell -> cell.times().stream())
        .filter(comparison -> comparison.arm().equals(arm) && comparison.low() != null)
        .findFirst()
        .orElse(null);
  }

  private static Range range(Comparison comparison) {
    Function<@Nullable Double, BigDecimal> exact =
        ratio -> new BigDecimal(requireNonNull(ratio), new MathContext(6));
    return new Range(
        exact.apply(comparison.ratio()),
        exact.apply(comparison.low()),
        exact.apply(comparison.high()));
  }

  /**
   * The analysis knows no measure for the billed time, so that takes the place of the tests' time.
   */
  private static Measurement withRunningTime(Measurement run) {
    Duration total = run.time(Measure.TOTAL);
    Duration queue = run.time(Measure.QUEUE);
    return Measurement.builder(run.arm(), run.fixture(), run.scenario(), run.repeat())
        .provider(run.provider())
        .arch(run.arch())
        .vcpus(run.vcpus())
        .outcome(run.outcome())
        .time(Measure.TOTAL, total)
        .time(
            Measure.TEST,
            total == null || queue == null || queue.compareTo(total) > 0
                ? null
                : total.minus(queue))
        .build();
  }

  private static List<String> key(String repository, String workflow, String job) {
    return List.of(repository.toLowerCase(Locale.ROOT), workflow, job);
  }
}
