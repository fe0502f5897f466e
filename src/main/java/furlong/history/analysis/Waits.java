package furlong.history.analysis;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.Quantile;

/** The waits of a history's pull requests, as they were and as they would be after a change. */
public final class Waits {
  private static final Quantile QUANTILE =
      Quantile.withDefaults().with(Quantile.EstimationMethod.HF7).withCopy(true);

  /** Below this many pushes, starting threads costs more than replaying does. */
  private static final int MANY = 2000;

  private final History history;
  private final Map<PastWorkflow, JobOrder> orders = new HashMap<>();
  private final List<PullRequestPush> pushes;
  private final IdentityHashMap<PastRun, Integer> pushOf = new IdentityHashMap<>();
  private final double[] seconds;
  private final List<CriticalJob> criticalJobs;

  private static final class Sum {
    int pushes;
    int lastPush = -1;
    double queue;
    double setUp;
    double work;
  }

  public Waits(History history) {
    this.history = history;
    pushes = PullRequestPush.waitedFor(history);
    seconds = new double[pushes.size()];
    Map<JobSeries, Sum> sums = new LinkedHashMap<>();
    for (int i = 0; i < seconds.length; i++) {
      Integer index = i;
      pushes.get(i).runs().forEach(run -> pushOf.put(run, index));
      Schedule schedule = schedule(i, WhatIf.NOTHING);
      seconds[i] = schedule.seconds();
      for (Schedule.Entry entry : schedule.criticalPath()) {
        Sum sum = sums.computeIfAbsent(entry.job().series().current(), unseen -> new Sum());
        sum.pushes += sum.lastPush == i ? 0 : 1;
        sum.lastPush = i;
        sum.queue += entry.queueSeconds();
        sum.setUp += entry.setUpSeconds();
        sum.work += entry.workSeconds();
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

  /** The wait after a change to any jobs. */
  Optional<Wait> after(WhatIf change) {
    return summary(
        IntStream.range(0, seconds.length)
            .mapToDouble(i -> schedule(i, change).seconds())
            .toArray());
  }

  /** The wait after a change that touches only these runs, which is quicker. */
  public Optional<Wait> after(WhatIf change, Stream<PastRun> touched) {
    return summary(replay(change, touched));
  }

  /** The seconds a month by which a change to these runs shortens the waits; below 0 if it adds. */
  public double monthSecondsSaved(WhatIf change, Stream<PastRun> touched) {
    double[] changed = replay(change, touched);
    return IntStream.range(0, seconds.length)
        .filter(i -> changed[i] != seconds[i])
        .mapToDouble(i -> (seconds[i] - changed[i]) * pushes.get(i).toMonth())
        .sum();
  }

  /** The jobs that decide the wait, the largest part of it first. */
  public List<CriticalJob> criticalJobs() {
    return criticalJobs;
  }

  /** The newest push whose wait is nearest to the median. */
  public Optional<Schedule> typical() {
    return today()
        .flatMap(
            wait ->
                IntStream.range(0, seconds.length)
                    .mapToObj(i -> seconds.length - 1 - i)
                    .min(
                        Comparator.comparingDouble(
                            i -> Math.abs(seconds[i] - wait.medianSeconds()))))
        .map(i -> schedule(i, WhatIf.NOTHING));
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

  public JobOrder order(PastWorkflow workflow) {
    return orders.computeIfAbsent(workflow, JobOrder::new);
  }

  /** Each push's wait. The constructor has made every order, so the threads only read. */
  private double[] replay(WhatIf change, Stream<PastRun> touched) {
    BitSet found = new BitSet();
    touched.map(pushOf::get).filter(Objects::nonNull).forEach(found::set);
    double[] changed = seconds.clone();
    (found.cardinality() < MANY ? found.stream() : found.stream().parallel())
        .forEach(i -> changed[i] = schedule(i, change).seconds());
    return changed;
  }

  private Schedule schedule(int push, WhatIf change) {
    return new Schedule(pushes.get(push), change, this::order);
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
