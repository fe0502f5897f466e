package furlong.history.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import furlong.model.Span;
import furlong.workflow.JobGraph;
import furlong.workflow.JobName;
import furlong.workflow.Leg;
import furlong.workflow.RunsOn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every run of one job of one workflow on one set of labels. It is equal only to itself. */
public final class JobSeries {
  /**
   * A series keeps no more steps than this, so that names which change with every run do not fill
   * the memory.
   */
  private static final int MOST_STEPS = 200;

  /** One run on another runner may be a mistake that was undone. */
  private static final int FEWEST_RUNS_AFTER_A_MOVE = 2;

  private static final String AFTER_STEP = "Post ";

  private final PastWorkflow workflow;
  private final String name;
  private final List<String> labels;
  private final List<PastJob> jobs = new ArrayList<>(2);
  private final Map<String, PastStep> stepsByName = new HashMap<>();
  private final List<PastStep> steps = new ArrayList<>();
  private final Map<String, int[]> stepsByPattern = new ConcurrentHashMap<>();
  private int successesWithSteps;
  private int successes;
  private long successSeconds;
  private long queueSeconds;
  private int leastQueueSeconds = Integer.MAX_VALUE;

  private String shownName;
  private @Nullable String inferredId;
  private JobGraph.@Nullable Place place;
  private @Nullable Tariff tariff;
  private @Nullable Tariff today;
  private List<String> labelsToday;
  private JobSeries current = this;
  private double timeFactorToday = 1;

  private static final class PastStep {
    final String name;
    final int index;
    final boolean setsUp;
    String shownName;
    long secondsInSuccesses;

    PastStep(String name, int index) {
      this.name = name;
      this.shownName = name;
      this.index = index;
      this.setsUp = SetUpSteps.includes(name);
    }
  }

  JobSeries(PastWorkflow workflow, String name, List<String> labels) {
    this.workflow = workflow;
    this.name = name;
    this.shownName = name;
    this.labels = labels;
    this.labelsToday = labels;
  }

  /** Takes note of one run's steps, and gives the seconds of each by its index. */
  char[] addSteps(List<Span> spans) {
    int[] indexes = new int[spans.size()];
    Arrays.setAll(indexes, i -> stepIndex(spans.get(i).name()));
    char[] seconds = new char[spans.isEmpty() ? 0 : steps.size()];
    for (int i = 0; i < indexes.length; i++) {
      if (indexes[i] >= 0) {
        long time = Math.max(0, spans.get(i).time().toSeconds());
        seconds[indexes[i]] = (char) Math.min(Character.MAX_VALUE, seconds[indexes[i]] + time);
      }
    }

    return seconds;
  }

  /** The index of the step of this name, which is added if it is new; -1 if there are too many. */
  int stepIndex(String step) {
    if (!stepsByName.containsKey(step) && steps.size() < MOST_STEPS) {
      steps.add(new PastStep(step, steps.size()));
      stepsByName.put(step, steps.get(steps.size() - 1));
    }
    PastStep found = stepsByName.get(step);
    return found == null ? -1 : found.index;
  }

  void add(PastJob job) {
    jobs.add(job);
    char[] stepSeconds = job.stepSeconds();
    if (job.succeeded() && stepSeconds.length > 0) {
      successesWithSteps++;
      for (int step = 0; step < stepSeconds.length; step++) {
        steps.get(step).secondsInSuccesses += stepSeconds[step];
      }
    }
    queueSeconds += job.queueSeconds();
    leastQueueSeconds = Math.min(leastQueueSeconds, job.queueSeconds());
    successes += job.succeeded() ? 1 : 0;
    successSeconds += job.succeeded() ? job.seconds() : 0;
  }

  /** Gives another series this one's steps, at the same indexes. */
  void copyStepsTo(JobSeries other) {
    steps.forEach(step -> other.stepIndex(step.name));
  }

  void inferredAs(String id) {
    inferredId = id;
  }

  void bind(Billing billing) {
    tariff = billing.tariff(labels, workflow.waiver());
    place = placesIn(workflow.graph()).stream().findFirst().orElse(null);
  }

  /**
   * Finds the runner that its job has now. The file tells that where it names one, and otherwise
   * the runs of the default branch do.
   */
  void findToday(Billing billing, Collection<JobSeries> sameName) {
    RunsOn stated =
        definition()
            .filter(
                leg ->
                    requireNonNull(place).exact()
                        || leg.job().legs().stream()
                            .allMatch(other -> other.runsOn().equals(leg.runsOn())))
            .map(Leg::runsOn)
            .filter(runner -> !runner.labels().isEmpty())
            .orElse(null);
    for (JobSeries other :
        sameName.stream()
            .sorted(Comparator.comparingLong(JobSeries::lastOnDefaultBranch))
            .toList()) {
      if (stated == null
          ? other.replaces(current)
          : stated.isAmong(other.labels) && !stated.isAmong(current.labels)) {
        current = other;
      }
    }
    labelsToday =
        stated == null || stated.isAmong(current.labels) ? current.labels : stated.labels();
    today = billing.tariff(labelsToday, workflow.waiver());
    double before = meanSuccessSeconds();
    double after = current.meanSuccessSeconds();
    timeFactorToday = before > 0 && after > 0 ? after / before : 1;
  }

  void rename(BinaryOperator<String> alias) {
    shownName = alias.apply("job", name);
    steps.forEach(step -> step.shownName = alias.apply("step", step.name));
  }

  /**
   * Whether the default branch has moved the job from the old series' runner to this one. It has if
   * one kind of event ran it there before and here since, and never the other way round. So neither
   * a trial on a branch is a move, nor a schedule that has a runner of its own.
   */
  private boolean replaces(JobSeries old) {
    long moved = old.lastOnDefaultBranch();
    Set<String> events =
        old.onDefaultBranch().map(run -> String.valueOf(run.event())).collect(toSet());
    LongSummaryStatistics here =
        onDefaultBranch()
            .filter(run -> events.contains(String.valueOf(run.event())))
            .mapToLong(PastRun::created)
            .summaryStatistics();
    return here.getCount() >= FEWEST_RUNS_AFTER_A_MOVE && here.getMin() > moved;
  }

  private long lastOnDefaultBranch() {
    return onDefaultBranch().mapToLong(PastRun::created).max().orElse(Long.MIN_VALUE);
  }

  /**
   * The runs that show what the default branch's file said. A dispatch shows nothing, since its
   * inputs may choose the runner.
   */
  private Stream<PastRun> onDefaultBranch() {
    return jobs.stream()
        .map(PastJob::run)
        .filter(
            run ->
                run.isRead()
                    && Boolean.TRUE.equals(run.onDefaultBranch())
                    && !run.isOn("workflow_dispatch"));
  }

  public PastWorkflow workflow() {
    return workflow;
  }

  /** The name to show, with its matrix values. */
  public String name() {
    return shownName;
  }

  String realName() {
    return name;
  }

  /** Whether it reports as one of these checks. */
  public boolean isAmong(List<String> checks) {
    return checks.contains(name);
  }

  public List<String> labels() {
    return labels;
  }

  public List<PastJob> jobs() {
    return jobs;
  }

  /** The tariff of the runner that these jobs ran on. */
  public Tariff tariff() {
    return requireNonNull(tariff);
  }

  /** The tariff of the runner that the job has now. */
  public Tariff today() {
    return requireNonNull(today);
  }

  public List<String> labelsToday() {
    return labelsToday;
  }

  /** The series that took over when the job moved to another runner; itself if none has. */
  public JobSeries current() {
    return current;
  }

  /** How long its runs take on the runner that it has now, over how long they took here. */
  public double timeFactorToday() {
    return timeFactorToday;
  }

  /** The legs that it can be in a graph of its workflow, as {@link JobGraph#find} gives them. */
  public List<JobGraph.Place> placesIn(JobGraph graph) {
    return workflow.isInferred()
        ? Stream.ofNullable(inferredId)
            .flatMap(id -> graph.job(id).stream())
            .map(job -> new JobGraph.Place(job.legs().get(0), true))
            .toList()
        : graph.find(name, labels);
  }

  /** The legs that its name and labels fit in any version of its workflow's file. */
  public List<JobGraph.Place> placesByName(JobGraph graph) {
    return graph.find(name, labels);
  }

  /** Its leg in its workflow's graph; empty if the file no longer has such a job. */
  public Optional<Leg> leg() {
    return Optional.ofNullable(place).map(JobGraph.Place::leg);
  }

  /** The same leg, unless the workflow is inferred. */
  public Optional<Leg> definition() {
    return leg().filter(leg -> !workflow.isInferred());
  }

  /** The mean time of its successes; 0 if it has none. */
  public double meanSuccessSeconds() {
    return (double) successSeconds / Math.max(1, successes);
  }

  public int leastQueueSeconds() {
    return leastQueueSeconds;
  }

  public double meanQueueSeconds() {
    return (double) queueSeconds / jobs.size();
  }

  /** The indexes of the recorded steps that a step of the file accounts for, with its clean-up. */
  public int[] stepsNamed(String pattern) {
    return stepsByPattern.computeIfAbsent(pattern, this::findSteps);
  }

  private int[] findSteps(String pattern) {
    return steps.stream()
        .filter(
            step ->
                JobName.fit(pattern, step.name) >= 0
                    || JobName.fit(AFTER_STEP + pattern, step.name) >= 0
                    || sameAction(pattern, step.name))
        .mapToInt(step -> step.index)
        .toArray();
  }

  /**
   * A step without a name is called by its action and version, and the version may have changed.
   */
  private static boolean sameAction(String pattern, String recorded) {
    int version = pattern.indexOf('@');
    return pattern.startsWith("Run ")
        && version > 0
        && recorded
            .replaceFirst("^" + AFTER_STEP, "")
            .startsWith(pattern.substring(0, version + 1));
  }

  /** The mean time of some steps, in the runs that succeeded. */
  public double meanSeconds(int[] stepIndexes) {
    return (double)
            Arrays.stream(stepIndexes).mapToLong(index -> steps.get(index).secondsInSuccesses).sum()
        / Math.max(1, successesWithSteps);
  }

  public double meanSetUpSeconds() {
    return meanSeconds(
        steps.stream().filter(step -> step.setsUp).mapToInt(step -> step.index).toArray());
  }

  /** The indexes of the steps that are its work, the longest first. */
  public List<Integer> workSteps() {
    return steps.stream()
        .filter(step -> !step.setsUp && step.secondsInSuccesses > 0)
        .sorted(Comparator.comparingLong(step -> -step.secondsInSuccesses))
        .map(step -> step.index)
        .toList();
  }

  boolean setsUp(int stepIndex) {
    return steps.get(stepIndex).setsUp;
  }

  /** The name to show. */
  public String stepName(int stepIndex) {
    return steps.get(stepIndex).shownName;
  }

  /** Whether any of its successes has steps. GitHub drops those of old runs. */
  public boolean hasSteps() {
    return successesWithSteps > 0;
  }
}
