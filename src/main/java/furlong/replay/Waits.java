package furlong.replay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.history.analysis.History;
import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.SampleError;
import java.util.ArrayList;
import java.util.BitSet;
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
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.Quantile;
import org.jspecify.annotations.Nullable;

/** How long people waited for a history's pushes, and which jobs decided that. */
public final class Waits {
  private static final Quantile QUANTILE =
      Quantile.withDefaults().with(Quantile.EstimationMethod.HF7).withCopy(true);

  private final History history;
  private final List<Push> pushes;
  private final Map<PastRun, Place> places = new HashMap<>();
  private final Map<PastRun, PastEvent> eventOf = new HashMap<>();
  private final BiFunction<PastEvent, PastRun, ReplayedRun> asItRan;
  private final double[] seconds;

  /** The run that decided each push's wait. */
  private final List<PastRun> lastRuns = new ArrayList<>();

  private final Checks checks;
  private final List<CriticalJob> criticalJobs;
  private final List<CriticalJob> criticalLegs;

  /**
   * One job of a push, in seconds from that push.
   *
   * @param critical whether it is among the jobs whose times add up to the wait
   */
  public record Entry(
      PastJob job, double ready, double start, double setUpSeconds, double end, boolean critical) {}

  /** The number of a run's push, and its own among the runs of all pushes. */
  private record Place(int push, int run) {}

  private static final class Sum {
    int pushes;
    int lastPush = -1;
    double queue;
    double setUp;
    double work;

    void add(int push, Entry entry) {
      pushes += lastPush == push ? 0 : 1;
      lastPush = push;
      queue += entry.start() - entry.ready();
      setUp += entry.setUpSeconds();
      work += entry.end() - entry.start() - entry.setUpSeconds();
    }
  }

  /** The function replays a run with no change. */
  Waits(
      History history,
      List<PastEvent> events,
      BiFunction<PastEvent, PastRun, ReplayedRun> asItRan) {
    this.history = history;
    this.asItRan = asItRan;
    checks = new Checks(history);
    pushes = Push.waitedFor(history, checks);
    seconds = new double[pushes.size()];
    for (int i = 0; i < seconds.length; i++) {
      for (PastRun run : pushes.get(i).runs()) {
        places.put(run, new Place(i, places.size()));
      }
    }
    events.forEach(
        event ->
            event.runs.stream()
                .filter(places::containsKey)
                .forEach(run -> eventOf.put(run, event)));
    Map<JobSeries, Sum> byLeg = new LinkedHashMap<>();
    Map<JobSeries, Sum> byJob = new HashMap<>();
    for (JobFamily family : history.families()) {
      Sum sum = new Sum();
      family.series().forEach(series -> byJob.put(series, sum));
    }
    for (int i = 0; i < seconds.length; i++) {
      Push push = pushes.get(i);
      PastRun last = lastOf(push);
      lastRuns.add(last);
      seconds[i] = waitFor(push, last);
      for (Entry entry : entries(push, last, true)) {
        if (entry.critical()) {
          byLeg.computeIfAbsent(entry.job().series().current(), unseen -> new Sum()).add(i, entry);
          requireNonNull(byJob.get(entry.job().series())).add(i, entry);
        }
      }
    }
    criticalJobs = critical(history.families().stream(), byJob);
    criticalLegs = critical(byLeg.keySet().stream().map(JobFamily::of), byLeg);
  }

  /** Whether the pushes are those to pull requests, as they are unless the history has none. */
  public boolean ofPullRequests() {
    return checks.ofPullRequests;
  }

  /** Whether only the checks that a merge requires count. */
  public boolean ofRequiredChecks() {
    return checks.areRequired();
  }

  public History history() {
    return history;
  }

  /** Empty if the history has no push. */
  public Optional<Wait> today() {
    return summary(seconds);
  }

  /** The jobs that decide the wait, the largest part of it first. */
  public List<CriticalJob> criticalJobs() {
    return criticalJobs;
  }

  /** The same, leg by leg. */
  public List<CriticalJob> criticalLegs() {
    return criticalLegs;
  }

  /** The jobs of the newest push whose wait is nearest to the median, by their start. */
  public List<Entry> typical() {
    double median = today().orElseThrow().medianSeconds();
    Push push =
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
    return places.containsKey(run);
  }

  After after() {
    return new After();
  }

  /** The waits, as replayed runs take the places of recorded ones. */
  final class After {
    /** The runs by their places among the runs of all pushes. A set of a million would be slow. */
    private final BitSet replaced = new BitSet();

    private final BitSet touched = new BitSet();
    private final double[] waits = new double[seconds.length];

    void replace(EventReplay.Setting setting, List<ReplayedRun> runs) {
      PastEvent event = setting.event();
      Place place = firstPlace(event.startsSeveral() ? event.runs : setting.runs());
      place = place == null && event.startsSeveral() ? places.get(event.first) : place;
      if (place == null) {
        return;
      }
      int index = place.push();
      for (PastRun run : setting.runs()) {
        Place own = places.get(run);
        if (own != null) {
          replaced.set(own.run());
        }
      }
      double wait = 0;
      for (ReplayedRun run : runs) {
        ReplayedJob last = run.last(checks);
        if (last != null && (run.source == null || includes(run.source))) {
          wait =
              Math.max(
                  wait,
                  last.end()
                      - pushes
                          .get(index)
                          .waitingSince(requireNonNullElse(run.source, event.first)));
        }
      }
      waits[index] = Math.max(waits[index], wait);
      touched.set(index);
    }

    private @Nullable Place firstPlace(List<PastRun> runs) {
      for (PastRun run : runs) {
        Place place = places.get(run);
        if (place != null) {
          return place;
        }
      }
      return null;
    }

    Optional<Wait> summary() {
      double[] changed = new double[seconds.length];
      int place = 0;
      for (int index = 0; index < changed.length; index++) {
        Push push = pushes.get(index);
        changed[index] = touched.get(index) ? waits[index] : seconds[index];
        for (PastRun run : push.runs()) {
          if (touched.get(index) && !replaced.get(place)) {
            changed[index] = Math.max(changed[index], waitFor(push, run));
          }
          place++;
        }
      }
      return Waits.this.summary(changed);
    }
  }

  private double waitFor(Push push, PastRun run) {
    return (double) (run.completedWithoutPauses(checks::waitsFor) - push.waitingSince(run));
  }

  private PastRun lastOf(Push push) {
    return Collections.max(push.runs(), Comparator.comparingDouble(run -> waitFor(push, run)));
  }

  /** The moments between the push and a run's creation are part of its first jobs' queue. */
  private List<Entry> entries(Push push, PastRun run, boolean decides) {
    ReplayedRun replayed = asItRan.apply(requireNonNull(eventOf.get(run)), run);
    long since = push.waitingSince(run);
    Set<ReplayedJob> path = new HashSet<>();
    for (ReplayedJob job = decides ? replayed.last(checks) : null; job != null; job = job.after) {
      path.add(job);
    }
    return replayed.jobs.stream()
        .map(
            job ->
                new Entry(
                    requireNonNull(job.past),
                    job.after == null ? 0 : job.ready - since,
                    job.start() - since,
                    job.setUp,
                    job.end() - since,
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
    if (!history.sample().isPartial()) {
      return Optional.of(
          new Wait(waits.length, quantiles[0], quantiles[1], month, SampleError.NONE, null));
    }
    SampleError error =
        SampleError.of(waits.length, lastRuns::get, i -> waits[i] * pushes.get(i).toMonth());
    // The median's interval is Woodruff's: that of the share of the waits below it, read off as
    // quantiles.
    double share =
        Math.min(
            0.5,
            SampleError.of(
                        waits.length, lastRuns::get, i -> Math.signum(waits[i] - quantiles[0]) / 2)
                    .margin()
                / waits.length);
    double[] ends = QUANTILE.evaluate(waits, 0.5 - share, 0.5 + share);
    return Optional.of(
        new Wait(
            waits.length,
            quantiles[0],
            quantiles[1],
            month,
            error,
            new Wait.Ends(ends[0], ends[1])));
  }

  private List<CriticalJob> critical(Stream<JobFamily> jobs, Map<JobSeries, Sum> sums) {
    return jobs.flatMap(
            job ->
                Stream.of(requireNonNull(sums.get(job.series().get(0))))
                    .filter(sum -> sum.pushes > 0)
                    .map(
                        sum ->
                            new CriticalJob(
                                job,
                                (double) sum.pushes / seconds.length,
                                sum.queue / sum.pushes,
                                sum.setUp / sum.pushes,
                                sum.work / sum.pushes)))
        .sorted(Comparator.comparingDouble(CriticalJob::meanSeconds).reversed())
        .toList();
  }
}
