package furlong.github;

import static java.util.Objects.requireNonNull;

import furlong.github.RunJob.Step;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.MeasurementBuilder;
import furlong.model.Price;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A job's measures, from GitHub's timestamps alone. */
public final class JobTimes {
  static final String CHECKOUT = "checkout";
  static final String TOOLCHAIN = "toolchain: ";
  public static final String INSTALL = "install";
  public static final String TEST = "test";

  private JobTimes() {}

  /**
   * The measures that the timestamps allow. Steps are known by name, since runners add their own.
   *
   * @param created when the wait for this job began: for a run of one job, the run's creation
   */
  public static Map<Measure, Duration> of(@Nullable Instant created, RunJob job) {
    List<Step> steps = job.steps().stream().filter(Step::ran).toList();
    Map<Measure, Duration> times = new EnumMap<>(Measure.class);
    BiConsumer<Measure, Optional<Instant>> until =
        (measure, end) ->
            end.map(time -> ApiFields.between(created, time))
                .ifPresent(time -> times.put(measure, time));
    BiConsumer<Measure, Predicate<String>> sum =
        (measure, names) -> sum(steps, names).ifPresent(time -> times.put(measure, time));

    until.accept(Measure.QUEUE, Optional.ofNullable(job.startedAt()));
    sum.accept(Measure.SETUP, "Set up job"::equals);
    sum.accept(Measure.CHECKOUT, CHECKOUT::equals);
    sum.accept(Measure.TOOLCHAIN, name -> name.startsWith(TOOLCHAIN));
    sum.accept(Measure.INSTALL, INSTALL::equals);
    sum.accept(Measure.TEST, TEST::equals);
    sum.accept(Measure.POST, name -> name.startsWith("Post ") || name.equals("Complete job"));
    until.accept(
        Measure.FIRST_STEP,
        steps.stream().map(step -> requireNonNull(step.start())).min(Comparator.naturalOrder()));
    Optional<Step> test = named(steps, TEST);
    until.accept(Measure.START, named(steps, INSTALL).or(() -> test).map(Step::start));
    // Tests that were cut short gave no verdict.
    until.accept(
        Measure.VERDICT,
        test.filter(step -> !"cancelled".equals(step.conclusion())).map(Step::end));
    until.accept(Measure.TOTAL, Optional.ofNullable(job.isSkipped() ? null : job.completedAt()));
    return times;
  }

  /** Fills in a job's outcome, measures, steps and, given a price, its cost. */
  public static MeasurementBuilder measurement(
      MeasurementBuilder measurement,
      @Nullable Instant created,
      RunJob job,
      @Nullable Price price) {
    of(created, job).forEach(measurement::addTimes);
    Duration used = job.time();
    return measurement
        .outcome(job.outcome())
        .clock(Measurement.GITHUB_CLOCK)
        .startedAt(created)
        .steps(job.phases())
        .cost(price == null || used == null ? null : price.bill(used));
  }

  private static Optional<Step> named(List<Step> steps, String name) {
    return steps.stream().filter(step -> step.name().equals(name)).findFirst();
  }

  /**
   * The sum of the named steps' times; absent unless each has a time, because part of a sum would
   * pass for the whole.
   */
  private static Optional<Duration> sum(List<Step> steps, Predicate<String> names) {
    List<Step> chosen = steps.stream().filter(step -> names.test(step.name())).toList();
    return chosen.stream().anyMatch(step -> step.time() == null)
        ? Optional.empty()
        : chosen.stream().map(step -> requireNonNull(step.time())).reduce(Duration::plus);
  }
}
