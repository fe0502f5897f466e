package furlong.race;

import static java.util.Objects.requireNonNull;

import furlong.model.ImportedJob;
import furlong.model.Measurement;
import furlong.model.Price;
import furlong.model.RaceFacts;
import furlong.model.WorkflowRun;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Tells from a workflow's imported history how much of it a race covers, and what a round costs.
 */
final class RaceEstimator implements Consumer<Measurement> {
  /**
   * Only this many runs count, since older ones are likely to be of another version of the
   * workflow.
   */
  private static final int MOST_RUNS = 50;

  private final Predicate<WorkflowRun> ofWorkflow;
  private final Predicate<ImportedJob> isRaced;

  /** The jobs of the newest runs by run id, of pull requests and of other events. */
  private final Map<Boolean, TreeMap<Long, List<Timed>>> runs =
      Map.of(true, new TreeMap<>(), false, new TreeMap<>());

  private record Timed(ImportedJob job, Duration time) {}

  /**
   * What the history says, if the arms are as fast as today's runners.
   *
   * @param share of the minutes of those runs, from 0 to 1
   * @param racedTime of one run's raced jobs, added up
   * @param roundCost by currency; none if an arm has no price
   */
  record Estimate(
      int runs,
      boolean pullRequests,
      double share,
      Duration racedTime,
      Map<String, BigDecimal> roundCost) {}

  RaceEstimator(Predicate<WorkflowRun> ofWorkflow, Predicate<ImportedJob> isRaced) {
    this.ofWorkflow = ofWorkflow;
    this.isRaced = isRaced;
  }

  /** Takes the jobs of first attempts that passed. Any other run has only a part of the jobs. */
  @Override
  public void accept(Measurement record) {
    ImportedJob job = record.job();
    Duration time = record.onMachine();
    if (job == null
        || time == null
        || job.neverStarted()
        || job.run().attempt() > 1
        || !job.run().conclusion().matches("success|")
        || !ofWorkflow.test(job.run())) {
      return;
    }
    TreeMap<Long, List<Timed>> kept =
        requireNonNull(runs.get(job.run().isForPullRequest().orElse(false)));
    kept.computeIfAbsent(job.run().id(), id -> new ArrayList<>()).add(new Timed(job, time));
    if (kept.size() > MOST_RUNS) {
      kept.pollFirstEntry();
    }
  }

  /** The usual time of each raced job, on each runner that it has had. */
  List<RaceFacts.Control> usualTimes() {
    return chosenRuns().stream()
        .flatMap(List::stream)
        .filter(timed -> isRaced.test(timed.job()))
        .collect(
            Collectors.groupingBy(
                timed -> RaceFacts.Control.of(timed.job().name(), timed.job().labels()),
                LinkedHashMap::new,
                Collectors.toList()))
        .entrySet()
        .stream()
        .map(
            job ->
                job.getKey()
                    .withHistory(
                        job.getValue().stream().mapToLong(timed -> timed.time().toSeconds())))
        .toList();
  }

  private boolean hasPullRequests() {
    return !requireNonNull(runs.get(true)).isEmpty();
  }

  /** The runs of pull requests, which the race acts out, or else the others. */
  private Collection<List<Timed>> chosenRuns() {
    return requireNonNull(runs.get(hasPullRequests())).values();
  }

  /**
   * The estimate, if the raced jobs have a history. A run in which a filter skipped them counts in
   * the share, but not in the cost, since the race runs them all.
   *
   * @param arms for each, the price of a job that has these labels today
   */
  Optional<Estimate> finish(List<Function<List<String>, Optional<Price>>> arms) {
    Collection<List<Timed>> chosen = chosenRuns();
    List<Timed> all = chosen.stream().flatMap(List::stream).toList();
    Map<String, List<Timed>> byName =
        all.stream()
            .collect(
                Collectors.groupingBy(timed -> timed.job().name() + "\n" + timed.job().provider()));
    byName.values().removeIf(same -> !isRaced.test(same.get(0).job()));
    long racedMillis = byName.values().stream().mapToLong(RaceEstimator::millis).sum();
    if (racedMillis == 0) {
      return Optional.empty();
    }
    // A job that the newer half of the runs lacks has been renamed or removed.
    long recent =
        chosen.stream().skip(chosen.size() / 2).findFirst().orElseThrow().get(0).job().run().id();
    List<List<Timed>> current =
        byName.values().stream()
            .filter(same -> same.get(same.size() - 1).job().run().id() >= recent)
            .toList();
    List<List<Timed>> jobs = current.isEmpty() ? List.copyOf(byName.values()) : current;
    Duration time =
        Duration.ofMillis(jobs.stream().mapToLong(same -> millis(same) / runsOf(same)).sum());
    return Optional.of(
        new Estimate(
            chosen.size(),
            hasPullRequests(),
            (double) racedMillis / millis(all),
            time,
            cost(jobs, arms)));
  }

  private static Map<String, BigDecimal> cost(
      List<List<Timed>> jobs, List<Function<List<String>, Optional<Price>>> arms) {
    Map<String, BigDecimal> sums = new TreeMap<>();
    for (List<Timed> same : jobs) {
      for (Function<List<String>, Optional<Price>> arm : arms) {
        Optional<Price> price = arm.apply(same.get(0).job().labels());
        if (price.isEmpty()) {
          return Map.of();
        }
        BigDecimal total =
            same.stream()
                .map(timed -> price.get().bill(timed.time()).amount())
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        sums.merge(
            price.get().currency(),
            total.divide(BigDecimal.valueOf(runsOf(same)), MathContext.DECIMAL64),
            BigDecimal::add);
      }
    }
    return sums;
  }

  private static long runsOf(List<Timed> jobs) {
    return jobs.stream().map(timed -> timed.job().run().id()).distinct().count();
  }

  private static long millis(List<Timed> jobs) {
    return jobs.stream().mapToLong(timed -> Math.max(0, timed.time().toMillis())).sum();
  }
}
