package furlong.replay;

import static java.util.Objects.requireNonNull;

import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Quantile;

/** How long people waited for a history's pull requests, and which jobs decided that. */
public final class Waits {
  private static final Quantile QUANTILE =
      Quantile.withDefaults().with(Quantile.EstimationMethod.HF7).withCopy(true);

  private final History history;
  private final List<PullRequestPush> pushes;
  private final Map<PastRun, Integer> pushOf = new HashMap<>();
  private final Map<PastRun, PastEvent> eventOf = new HashMap<>();
  private final BiFunction<PastEvent, PastRun, ReplayedRun> asItRan;
  private final double[] seconds;
  private final List<CriticalJob> criticalJobs;

  /**
   * One job of a push, in seconds from that push.
   *
   * @param critical whether it is among the jobs whose times add up to the wait
   */
  public record Entry(
      PastJob job, double ready, double start, double setUpSeconds, double end, boolean critical) {}

  private static final class Sum {
    int pushes;
    int lastPush = -1;
    double queue;
    double setUp;
    double work;
  }

  /** The function replays a run with no change. */
  Waits(
      History history,
      List<PastEvent> events,
      BiFunction<PastEvent, PastRun, ReplayedRun> asItRan) {
    this.history = history;
    this.asItRan = asItRan;
    pushes = PullRequestPush.waitedFor(history);
    seconds = new double[pushes.size()];
    for (int i = 0; i < seconds.length; i++) {
      for (PastRun run : pushes.get(i).runs()) {
        pushOf.put(run, i);
      }
    }
    events.forEach(
        event ->
            event.runs.stream()
                .filter(pushOf::containsKey)
                .forEach(run -> eventOf.put(run, event)));
    Map<JobSeries, Sum> sums = new LinkedHashMap<>();
    for (int i = 0; i < seconds.length; i++) {
      PullRequestPush push = pushes.get(i);
      PastRun last = lastOf(push);
      seconds[i] = (double) (last.completedWithoutPauses() - push.at());
      for (Entry entry : entries(push, last, true)) {
        if (entry.critical()) {
          Sum sum = sums.computeIfAbsent(entry.job().series().current(), unseen -> new Sum());
          sum.pushes += sum.lastPush == i ? 0 : 1;
          sum.lastPush = i;
          sum.queue += entry.start() - entry.ready();
          sum.setUp += entry.setUpSeconds();
          sum.work += entry.end() - entry.start() - entry.setUpSeconds();
        }
      }
    }
    criticalJobs =
        sums.entrySet().stream()
            .map(each -> critical(each.getKey(), each.getValue(), seconds.length))
            .sorted(Comparator.comparingDouble(CriticalJob::meanSeconds).reversed())
            .toList();
  }

  public History history() {
    return history;
  }

  /** Empty if the history has no pull request. */
  public Optional<Wait> today() {
    return summary(seconds);
  }

  /** The jobs that decide the wait, the largest part of it first. */
  public List<CriticalJob> criticalJobs() {
    return criticalJobs;
  }

  /** The jobs of the newest push whose wait is nearest to the median, by their start. */
  public List<Entry> typical() {
    double median = today().orElseThrow().medianSeconds();
    PullRequestPush push =
        pushes.get(
            IntStream.range(0, seconds.length)
                .mapToObj(i -> seconds.length - 1 - i)
                .min(Comparator.comparingDouble(i -> Math.abs(seconds[i] - median)))
                .orElseThrow());
    return push.runs().stream()
        .flatMap(run -> entries(push, run, run == lastOf(push)).stream())
        .sorted(Comparator.comparingDouble(Entry::start))
        .toList();
  }

  /** Whether somebody waited for this run. */
  public boolean includes(PastRun run) {
    return pushOf.containsKey(run);
  }

  /** All the runs of the push that started this one; none if nobody waited for it. */
  public List<PastRun> startedWith(PastRun run) {
    Integer push = pushOf.get(run);
    return push == null ? List.of() : pushes.get(push).runs();
  }

  After after() {
    return new After();
  }

  /** The waits, as replayed runs take the places of recorded ones. */
  final class After {
    private final Set<PastRun> replaced = new HashSet<>();
    private final Map<Integer, Double> ends = new HashMap<>();

    void replace(EventReplay.Setting setting, List<ReplayedRun> runs) {
      Integer push =
          pushOf.get(setting.runs().isEmpty() ? setting.event().first : setting.runs().get(0));
      if (push != null && (!setting.runs().isEmpty() || setting.event().startsSeveral())) {
        replaced.addAll(setting.runs());
        double end = 0;
        for (ReplayedRun run : runs) {
          ReplayedJob last = run.last();
          end = last == null ? end : Math.max(end, last.end());
        }
        ends.merge(push, end, Math::max);
      }
    }

    Optional<Wait> summary() {
      double[] changed = seconds.clone();
      ends.forEach(
          (index, replayed) -> {
            PullRequestPush push = pushes.get(index);
            double end = Math.max(replayed, (double) push.at());
            for (PastRun run : push.runs()) {
              end =
                  replaced.contains(run)
                      ? end
                      : Math.max(end, (double) run.completedWithoutPauses());
            }
            changed[index] = end - push.at();
          });
      return Waits.this.summary(changed);
    }
  }

  private static PastRun lastOf(PullRequestPush push) {
    return Collections.max(push.runs(), Comparator.comparingLong(PastRun::completedWithoutPauses));
  }

  /** The moments between the push and a run's creation are part of its first jobs' queue. */
  private List<Entry> entries(PullRequestPush push, PastRun run, boolean decides) {
    ReplayedRun replayed = asItRan.apply(requireNonNull(eventOf.get(run)), run);
    Set<ReplayedJob> path = new HashSet<>();
    for (ReplayedJob job = decides ? replayed.last() : null; job != null; job = job.after) {
      path.add(job);
    }
    return replayed.jobs.stream()
        .map(
            job ->
                new Entry(
                    requireNonNull(job.past),
                    job.after == null ? 0 : job.ready - push.at(),
                    job.start() - push.at(),
                    job.setUp,
                    job.end() - push.at(),
                    path.contains(job)))
        .toList();
  }

  private Optional<Wait> summary(double[] waits) {
    if (waits.length == 0) {
      return Optional.empty();
    }
    double[] quantiles = QUANTILE.evaluate(waits, 0.5, 0.9);
    double month =
        IntStream.range(0, waits.length).mapToDouble(i -> waits[i] * pushes.get(i).toMonth()).sum();
    return Optional.of(new Wait(waits.length, quantiles[0], quantiles[1], month));
  }

  private static CriticalJob critical(JobSeries series, Sum sum, int pushes) {
    return new CriticalJob(
        series,
        (double) sum.pushes / pushes,
        sum.queue / sum.pushes,
        sum.setUp / sum.pushes,
        sum.work / sum.pushes);
  }
}
