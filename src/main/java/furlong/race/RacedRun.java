package furlong.race;

import static java.util.Objects.requireNonNullElse;

import furlong.batch.Attempt;
import furlong.batch.Status;
import furlong.batch.plan.UserWorkflow;
import furlong.github.JobTimes;
import furlong.github.Run;
import furlong.github.RunJob;
import furlong.machines.github.EndedRun;
import furlong.model.Hardware;
import furlong.model.Machine;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.MeasurementBuilder;
import furlong.model.OperatingSystem;
import furlong.model.Outcome;
import furlong.model.Price;
import furlong.output.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finished run of a copy, as measurements: the whole workflow's, then one for each job and leg.
 */
final class RacedRun {
  /**
   * The measures that any job has. The others are found by the step names of Furlong's own
   * workflows, which a user's steps may share by chance.
   */
  private static final Set<Measure> MEASURES =
      Set.of(Measure.QUEUE, Measure.SETUP, Measure.POST, Measure.FIRST_STEP, Measure.TOTAL);

  /** What GitHub documents for its standard Linux and Windows runners in a public repository. */
  private static final int PUBLIC_VCPUS = 4;

  private final UserWorkflow workflow;
  private final Attempt attempt;
  private final EndedRun ended;
  private final RaceBill bill;
  private final Predicate<String> excused;
  private final List<RunJob> compared;
  private final Set<String> ambiguous = new TreeSet<>();

  /** {@code excused} tells by its name whether a job may fail without failing the whole. */
  RacedRun(RaceBill bill, Attempt attempt, EndedRun ended, Predicate<String> excused) {
    this.excused = excused;
    this.workflow = bill.workflow();
    this.attempt = attempt;
    this.ended = ended;
    this.bill = bill;
    this.compared =
        ended.jobs().stream()
            .filter(job -> !job.isSkipped() && !job.isCheckRun() && isOfRacedSystem(job))
            .toList();
    Set<String> seen = new HashSet<>(Set.of(UserWorkflow.WHOLE));
    compared.stream().map(RunJob::name).filter(name -> !seen.add(name)).forEach(ambiguous::add);
  }

  /** The measurements. The jobs that are {@code uncompared} count only in the whole. */
  Status.Finished finished(List<RunJob> uncompared) {
    List<Measurement> measurements = new ArrayList<>(List.of(whole()));
    compared.stream()
        .filter(job -> !ambiguous.contains(job.name()) && !uncompared.contains(job))
        .map(this::measurement)
        .forEach(measurements::add);
    List<String> details =
        failed().stream()
            .map(job -> job.name() + ": " + requireNonNullElse(job.conclusion(), "unfinished"))
            .toList();
    return new Status.Finished(measurements, details);
  }

  /**
   * The jobs that their {@code if} skipped. After a failure, a job may be skipped for what it needs
   * instead.
   */
  List<String> skipped() {
    return outcome() != Outcome.SUCCESS ? List.of() : notRun();
  }

  /** The names that cannot tell one job from another, or from the whole. */
  Set<String> ambiguous() {
    return ambiguous;
  }

  Measurement whole() {
    Run run = ended.run();
    MeasurementBuilder whole =
        attempt
            .measurement()
            .clock(Measurement.GITHUB_CLOCK)
            .startedAt(run.createdAt())
            .url(run.url())
            .headSha(workflow.commit());
    List<RunJob> started = compared.stream().filter(job -> job.startedAt() != null).toList();
    if (started.isEmpty()) {
      String why =
          requireNonNullElse(
              ended.note(), "the run ended as " + run.conclusion() + " with no job started");
      return whole
          .outcome(ended.outcome() == Outcome.CANCELLED ? Outcome.CANCELLED : Outcome.ERROR)
          .note(why)
          .build();
    }
    whole.outcome(outcome()).note(ended.note() == null ? failures() : ended.note());
    sinceCreation(started.stream().map(RunJob::startedAt), Comparator.reverseOrder())
        .ifPresent(time -> whole.addTimes(Measure.QUEUE, time));
    if (started.stream().allMatch(job -> job.time() != null)) {
      sinceCreation(started.stream().map(RunJob::completedAt), Comparator.naturalOrder())
          .ifPresent(time -> whole.addTimes(Measure.TOTAL, time));
    }
    describeRunners(whole, started);
    return whole.cost(bill.sum(started)).build();
  }

  /**
   * The run's outcome. GitHub calls a run a success although a job with {@code continue-on-error}
   * failed, but such a run ended early.
   */
  private Outcome outcome() {
    if (!failed().isEmpty()) {
      return ended.outcome() == Outcome.SUCCESS ? Outcome.FAILURE : ended.outcome();
    }
    boolean onlyExcusedFailed = passed().size() < compared.size();
    return onlyExcusedFailed ? Outcome.SUCCESS : ended.outcome();
  }

  /** The jobs that ran on the raced system. */
  List<RunJob> jobs() {
    return compared;
  }

  /** The names of the jobs that were skipped, for their {@code if} or for a failure before them. */
  List<String> notRun() {
    return ended.jobs().stream().filter(RunJob::isSkipped).map(RunJob::name).toList();
  }

  List<RunJob> failed() {
    return compared.stream()
        .filter(job -> job.outcome() != Outcome.SUCCESS && !excused.test(job.name()))
        .toList();
  }

  List<RunJob> passed() {
    return compared.stream().filter(job -> job.outcome() == Outcome.SUCCESS).toList();
  }

  private @Nullable String failures() {
    List<RunJob> failed = failed();
    return failed.isEmpty()
        ? null
        : "job " + Units.firstFew(failed.stream().map(RunJob::name).toList(), 1) + " failed";
  }

  private Measurement measurement(RunJob job) {
    MeasurementBuilder measurement = attempt.measurement(workflow.name(), job.name());
    Instant created = job.createdAt();
    JobTimes.of(created, job).entrySet().stream()
        .filter(time -> MEASURES.contains(time.getKey()))
        .forEach(time -> measurement.addTimes(time.getKey(), time.getValue()));
    bill.price(job)
        .ifPresent(
            price ->
                measurement.provider(price.provider()).arch(price.arch()).vcpus(price.vcpus()));
    describeRunners(measurement, List.of(job));
    return measurement
        .outcome(job.outcome())
        .clock(Measurement.GITHUB_CLOCK)
        .startedAt(created)
        .steps(job.phases())
        .cost(bill.cost(job).orElse(null))
        .url(job.url())
        .headSha(workflow.commit())
        .build();
  }

  /**
   * Adds what only the run tells of its runners: their labels after an edit, and their size in a
   * public repository.
   */
  private void describeRunners(MeasurementBuilder measurement, List<RunJob> jobs) {
    if (workflow.edit()) {
      // The change may be to runs-on, and different runners drift apart.
      List<String> labels = jobs.stream().flatMap(job -> job.labels().stream()).distinct().toList();
      measurement.host(new Machine.GitHub(labels, null, null).hostKey());
    }
    if (ended.run().isPublic()
        && jobs.stream()
            .flatMap(job -> bill.price(job).stream())
            .anyMatch(RacedRun::isLargerInPublic)) {
      measurement.hardware(new Hardware(null, PUBLIC_VCPUS, null, null, false));
    }
  }

  /**
   * Whether a runner has more cores in a public repository. It is also free there, so its list
   * price can show no saving.
   */
  private static boolean isLargerInPublic(Price price) {
    return price.provider().equals("github") && price.vcpus() == PUBLIC_VCPUS / 2;
  }

  /**
   * The time from the run's creation to the last of the times in this order. It is never negative,
   * although GitHub's clocks differ by a second or two.
   */
  private Optional<Duration> sinceCreation(Stream<Instant> times, Comparator<Instant> order) {
    Instant created = ended.run().createdAt();
    return created == null
        ? Optional.empty()
        : times
            .max(order)
            .map(time -> time.isBefore(created) ? Duration.ZERO : Duration.between(created, time));
  }

  private boolean isOfRacedSystem(RunJob job) {
    OperatingSystem system = workflow.system();
    return system == null || OperatingSystem.of(job.labels()).orElse(system) == system;
  }
}
