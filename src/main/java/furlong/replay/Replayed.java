package furlong.replay;

import static java.util.Objects.requireNonNull;

import furlong.history.analysis.Costs;
import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.Tariff;
import furlong.model.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.Median;
import org.jspecify.annotations.Nullable;

/** What a change comes to at one end of its range, over the runs that it touches. */
public final class Replayed {
  private static final int MOST_EVIDENCE = 3;
  private static final Comparator<Gain> LARGEST_FIRST =
      Comparator.comparingDouble(Gain::seconds)
          .thenComparingLong(gain -> gain.run().id())
          .reversed();

  private final History history;
  private final Map<JobSeries, Costs.Sum> before = new HashMap<>();
  private final Map<JobSeries, JobUsage> after = new HashMap<>();
  private final Map<PastWorkflow, JobUsage> withoutHistory = new HashMap<>();
  private final SortedMap<String, WorkflowRuns> workflows = new TreeMap<>();
  private final List<Gain> gains = new ArrayList<>();
  private @Nullable Wait wait;

  private record Gain(PastRun run, double seconds) {}

  /** What the replayed jobs of one series use. */
  public static final class JobUsage {
    private final Costs.Sum all;
    private final Costs.Sum fruitless;
    private double waitingSeconds;

    JobUsage(PastWorkflow workflow) {
      all = new Costs.Sum(workflow);
      fruitless = new Costs.Sum(workflow);
    }

    /** What some recorded jobs of one workflow used, on the runner that they have now. */
    public static JobUsage asItRan(List<JobSeries> jobs) {
      JobUsage usage = new JobUsage(jobs.get(0).workflow());
      jobs.stream()
          .flatMap(series -> series.jobs().stream())
          .forEach(
              job -> {
                usage.all.add(job);
                if (!job.succeeded() || job.run().endedBadly(job.attempt())) {
                  usage.fruitless.add(job);
                }
                usage.waitingSeconds +=
                    job.queueSeconds() + job.seconds() * job.series().timeFactorToday();
              });
      return usage;
    }

    public Costs costs() {
      return all.costs();
    }

    /** The cost of the jobs that did not succeed, or whose run did not. */
    public Costs fruitless() {
      return fruitless.costs();
    }

    /** From each job's creation to its end, added up over the history. */
    public double waitingSeconds() {
      return waitingSeconds;
    }
  }

  /** The runs of one workflow, before and after. */
  public record WorkflowRuns(Runs before, Runs after) {}

  /** Some runs, over the history as it was read. */
  public static final class Runs {
    private final List<Double> times = new ArrayList<>();
    private double runnerSeconds;

    public int count() {
      return times.size();
    }

    public double runnerSeconds() {
      return runnerSeconds;
    }

    /** From a run's creation to its last job's end; absent without a run. */
    public @Nullable Double medianSeconds() {
      return times.isEmpty()
          ? null
          : Median.withDefaults()
              .evaluate(times.stream().mapToDouble(Double::doubleValue).toArray());
    }
  }

  Replayed(History history) {
    this.history = history;
  }

  /**
   * Adds one event's runs as they were and as they would be.
   *
   * @param copies how many such runs there would be, which only a changed schedule makes other than
   *     1
   * @param edited whether the edit touches these workflows, and not only an assumption
   */
  void add(EventReplay.Setting setting, List<ReplayedRun> runs, int copies, boolean edited) {
    double gain = 0;
    for (PastRun run : setting.runs()) {
      double seconds = 0;
      for (PastJob job : run.jobs()) {
        before.computeIfAbsent(job.series(), series -> new Costs.Sum(series.workflow())).add(job);
        seconds += job.seconds();
        gain += job.queueSeconds() + job.seconds();
      }
      if (edited) {
        count(
            runsAt(run.workflow().path()).before(),
            seconds,
            (double) (run.completed() - run.created()));
      }
    }
    for (int copy = 0; copy < copies; copy++) {
      for (ReplayedRun run : runs) {
        double seconds = 0;
        for (ReplayedJob job : run.jobs) {
          seconds += job.runs ? job.parts * job.seconds : 0;
          gain -= job.runs ? add(job, run.source == null ? setting.event().first : run.source) : 0;
        }
        ReplayedJob last = run.last();
        if (edited && last != null) {
          boolean inherited =
              run.source != null
                  && (run.source.workflow().isInferred()
                      || run.graph.workflows().file(run.source.workflow().path()).isEmpty());
          count(
              runsAt(
                      inherited
                          ? requireNonNull(run.source).workflow().path()
                          : run.graph.file().path())
                  .after(),
              seconds,
              last.end() + run.pauses - run.created);
        }
      }
    }
    gain = Math.abs(gain);
    if (gain > 0
        && !setting.runs().isEmpty()
        && setting.runs().get(0).isRead()
        && (gains.size() < MOST_EVIDENCE || gain >= gains.get(MOST_EVIDENCE - 1).seconds())) {
      gains.add(new Gain(setting.runs().get(0), gain));
      gains.sort(LARGEST_FIRST);
      gains.subList(Math.min(MOST_EVIDENCE, gains.size()), gains.size()).clear();
    }
  }

  /** Bills a job, and gives the time from its creation to its end. */
  private double add(ReplayedJob job, PastRun source) {
    JobSeries series = job.series;
    PastJob past = job.past;
    JobUsage usage =
        series == null
            ? withoutHistory.computeIfAbsent(source.workflow(), JobUsage::new)
            : after.computeIfAbsent(series, unseen -> new JobUsage(series.workflow()));
    Tariff ranOn =
        job.movedTo != null
            ? job.movedTo
            : series != null ? series.tariff() : history.billing().tariff(List.of(), null);
    Tariff today = job.movedTo == null && series != null ? series.today() : ranOn;
    double secondsToday = job.seconds * (series == null ? 1 : series.timeFactorToday());
    for (int part = 0; job.billed && part < job.parts; part++) {
      usage.all.add(past == null ? source : past.run(), ranOn, job.seconds, today, secondsToday);
      if (job.outcome != Outcome.SUCCESS
          || (past != null && past.run().endedBadly(past.attempt()))) {
        usage.fruitless.add(
            past == null ? source : past.run(), ranOn, job.seconds, today, secondsToday);
      }
    }
    usage.waitingSeconds += job.queue + secondsToday;
    return job.queue + job.seconds;
  }

  private WorkflowRuns runsAt(String path) {
    return workflows.computeIfAbsent(path, unseen -> new WorkflowRuns(new Runs(), new Runs()));
  }

  private static void count(Runs runs, double runnerSeconds, double seconds) {
    runs.runnerSeconds += runnerSeconds;
    runs.times.add(seconds);
  }

  void waitFor(@Nullable Wait after) {
    wait = after;
  }

  /** What the change takes off the costs; below 0, it adds. */
  public Costs saved() {
    Costs then =
        Stream.concat(after.values().stream(), withoutHistory.values().stream())
            .map(JobUsage::costs)
            .reduce(Costs.NONE, Costs::plus);
    return before.values().stream()
        .map(Costs.Sum::costs)
        .reduce(Costs.NONE, Costs::plus)
        .minus(then);
  }

  /** The same for the jobs of one series. */
  public Costs saved(JobSeries series) {
    return Optional.ofNullable(before.get(series))
        .map(Costs.Sum::costs)
        .orElse(Costs.NONE)
        .minus(usage(series).costs());
  }

  /** What a series uses in the runs that were replayed. */
  public JobUsage usage(JobSeries series) {
    return Objects.requireNonNullElseGet(after.get(series), () -> new JobUsage(series.workflow()));
  }

  /** Absent if the history has no push. */
  public @Nullable Wait waitAfter() {
    return wait;
  }

  /** Each workflow that the edit could affect, by its path before the edit. */
  public SortedMap<String, WorkflowRuns> workflows() {
    return workflows;
  }

  public WorkflowRuns runsOf(String path) {
    return workflows.getOrDefault(path, new WorkflowRuns(new Runs(), new Runs()));
  }

  /** The addresses of the runs whose times change the most; of equals, the newest. */
  public List<String> evidence() {
    return gains.stream().map(gain -> gain.run().url()).filter(url -> !url.isEmpty()).toList();
  }
}
