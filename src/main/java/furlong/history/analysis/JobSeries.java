package furlong.history.analysis;

import static java.util.Objects.requireNonNull;

import furlong.model.Span;
import furlong.workflow.WorkflowOutline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every run of one job of one workflow on one set of labels. It is equal only to itself. */
public final class JobSeries {
  /** Names that change with every run must not fill the memory. */
  private static final int MOST_STEPS = 100;

  private final PastWorkflow workflow;
  private final String name;
  private final List<String> labels;
  private final List<PastJob> jobs = new ArrayList<>(2);
  private final Map<String, Step> steps = new HashMap<>();
  private int successesWithSteps;
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;
  private @Nullable Tariff tariff;
  private WorkflowOutline.@Nullable Job definition;
  private JobSeries current = this;
  private double timeFactorToday = 1;

  private static final class Step {
    final boolean setsUp;
    long secondsInSuccesses;

    Step(String name) {
      setsUp = SetUpSteps.includes(name);
    }
  }

  JobSeries(PastWorkflow workflow, String name, List<String> labels) {
    this.workflow = workflow;
    this.name = name;
    this.labels = labels;
  }

  /** Takes note of one run's steps, and gives the seconds that they spent on set-up. */
  long addSteps(List<Span> spans, boolean succeeded) {
    long setUp = 0;
    for (Span span : spans) {
      Step step = steps.get(span.name());
      if (step == null) {
        step = new Step(span.name());
        if (steps.size() < MOST_STEPS) {
          steps.put(span.name(), step);
        }
      }
      long seconds = span.time().toSeconds();
      step.secondsInSuccesses += succeeded ? seconds : 0;
      setUp += step.setsUp ? seconds : 0;
    }
    successesWithSteps += succeeded && !spans.isEmpty() ? 1 : 0;
    return setUp;
  }

  void add(PastJob job) {
    jobs.add(job);
    first = Math.min(first, job.run().created());
    last = Math.max(last, job.run().created());
  }

  /**
   * Prices it, and finds the runner that its job has now. A trial on a branch does not count: the
   * job has moved only if the other runner took over for good.
   */
  void finish(Tariff price, WorkflowOutline.@Nullable Job inFile, Collection<JobSeries> sameName) {
    tariff = price;
    definition = inFile;
    for (JobSeries other : sameName) {
      if (other.last > current.last && other.replaces(this)) {
        current = other;
      }
    }
    double before = meanSuccessSeconds();
    double after = current.meanSuccessSeconds();
    timeFactorToday = before > 0 && after > 0 ? after / before : 1;
  }

  /** It began later, and has run alone for longer than the old one usually paused. */
  private boolean replaces(JobSeries old) {
    boolean onDefault = old.jobs.stream().anyMatch(JobSeries::isOnDefaultBranch);
    long since =
        jobs.stream()
            .filter(job -> job.run().created() > old.last && (!onDefault || isOnDefaultBranch(job)))
            .count();
    long meanGap = (old.last - old.first) / Math.max(1, old.jobs.size() - 1);
    return first > old.first && since >= 2 && last - old.last > meanGap;
  }

  private static boolean isOnDefaultBranch(PastJob job) {
    return Boolean.TRUE.equals(job.run().onDefaultBranch());
  }

  public PastWorkflow workflow() {
    return workflow;
  }

  /** As GitHub shows it, with its matrix values. */
  public String name() {
    return name;
  }

  public List<String> labels() {
    return labels;
  }

  public List<PastJob> jobs() {
    return jobs;
  }

  /** That of the runner that these jobs ran on. */
  public Tariff tariff() {
    return requireNonNull(tariff);
  }

  /** The series that took over when the job moved to another runner; itself if it has not. */
  public JobSeries current() {
    return current;
  }

  /** Its job in today's workflow files, if there is a checkout. */
  public Optional<WorkflowOutline.Job> definition() {
    return Optional.ofNullable(definition);
  }

  /** 0 if it never succeeded. */
  public double meanSuccessSeconds() {
    return jobs.stream().filter(PastJob::succeeded).mapToInt(PastJob::seconds).average().orElse(0);
  }

  /** The mean time of some steps, in the runs that succeeded. */
  public double meanSeconds(Collection<String> stepNames) {
    long seconds =
        stepNames.stream()
            .distinct()
            .filter(steps::containsKey)
            .mapToLong(step -> requireNonNull(steps.get(step)).secondsInSuccesses)
            .sum();
    return (double) seconds / Math.max(1, successesWithSteps);
  }

  /** GitHub drops the steps of old runs. */
  public boolean hasSteps() {
    return !steps.isEmpty();
  }

  /** How long its runs take on the runner that it has now, over how long they took here. */
  double timeFactorToday() {
    return timeFactorToday;
  }
}
