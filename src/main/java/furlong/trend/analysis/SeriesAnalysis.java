package furlong.trend.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.compare.change.ChangePoints;
import furlong.compare.change.Confirmation;
import furlong.compare.change.RankScan;
import furlong.compare.change.Shift;
import furlong.model.Samples;
import furlong.trend.analysis.RunLog.Mark;
import furlong.trend.analysis.Trends.Change;
import furlong.trend.analysis.Trends.Level;
import furlong.trend.analysis.Trends.Part;
import furlong.trend.analysis.Trends.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns one series' runs into its levels and changes. */
final class SeriesAnalysis {
  private static final long DAY = Duration.ofDays(1).toMillis();
  private static final int OUTLINE = 20;
  private static final int MOST_SAMPLED = 300;
  private static final int MOST_PARTS = 3;
  private static final int SHORTEST_STREAK = 3;

  /** A part is named if it accounts for at least one in this many of a change's milliseconds. */
  private static final int SMALLEST_SHARE = 5;

  /** A series that has been silent for this long before the ledger's end has no recent runs. */
  private static final Duration RETIRED_AFTER = Duration.ofDays(30);

  private final RunLog log;
  private final CommitOrder commits;
  private final TrendQuestion question;
  private final Instant ledgerEnd;
  private final int[] order;
  private final long[] moments;
  private final int[] times;

  SeriesAnalysis(RunLog log, CommitOrder commits, TrendQuestion question, Instant ledgerEnd) {
    this.log = log;
    this.commits = commits;
    this.question = question;
    this.ledgerEnd = ledgerEnd;
    this.order = log.inOrderOf(commits);
    this.moments = log.moments(order);
    this.times = Arrays.stream(order).map(log::time).toArray();
  }

  Trends.Series series() {
    int[] days =
        Arrays.stream(order).map(run -> (int) Math.floorDiv(log.moment(run), DAY)).toArray();
    List<Confirmation.Point> points = ChangePoints.find(times, days, question.margin());
    List<Level> levels = new ArrayList<>();
    for (int i = 0; i <= points.size() && times.length > 0; i++) {
      int from = i == 0 ? 0 : points.get(i - 1).at();
      int to = i == points.size() ? times.length : points.get(i).at();
      levels.add(new Level(run(from), run(to - 1), median(from, to)));
    }
    Change[] changes = new Change[points.size()];
    double[] lasting = ChangePoints.lasting(points);
    double sinceThen = 1;
    for (int i = points.size() - 1; i >= 0; i--) {
      sinceThen *= points.get(i).shift().ratio();
      changes[i] = change(points.get(i), sinceThen, lasting[i]);
    }
    int stretches = Math.min(OUTLINE, times.length);
    int sampled = Math.min(MOST_SAMPLED, times.length);
    return new Trends.Series(
        log.subject,
        times.length,
        log.failures,
        times.length > 0 && run(times.length - 1).at().isBefore(ledgerEnd.minus(RETIRED_AFTER)),
        stopped(Long.MAX_VALUE).or(() -> stopped(question.latest().toEpochMilli())).orElse(null),
        levels,
        List.of(changes),
        IntStream.range(0, stretches)
            .mapToObj(i -> median(share(i, stretches), share(i + 1, stretches)))
            .toList(),
        IntStream.range(0, sampled).mapToObj(i -> run(share(i, sampled))).toList());
  }

  /** {@code sinceThen} is the level now over the level before the change. */
  private Change change(Confirmation.Point point, double sinceThen, double lasting) {
    Shift shift = point.shift();
    long beforeMs = median(point.from(), point.at());
    long afterMs = median(point.at(), point.to());
    return new Change(
        run(point.at() - 1),
        run(point.at()),
        run(point.earliest() - 1),
        run(point.latest()),
        point.at() - point.from(),
        point.to() - point.at(),
        beforeMs,
        afterMs,
        shift.ratio(),
        shift.low(),
        shift.high(),
        sinceThen,
        point.p(),
        isRecent(point.at()),
        shift.ratio() > 1 ? lasting >= 1 + question.margin() : lasting <= 1 - question.margin(),
        moved(point, beforeMs * (shift.ratio() - 1)));
  }

  /**
   * The failures since the last success, if they are too many to be chance at this series' earlier
   * rate of failure. Only runs up to {@code until} count, so that a run with a wrong date can be
   * passed over.
   */
  private Optional<Trends.Stopped> stopped(long until) {
    Comparator<Mark> inOrder =
        Comparator.comparingLong((Mark run) -> commits.place(run.commit(), run.moment()))
            .thenComparingLong(Mark::moment);
    int last = order.length - 1;
    while (last >= 0 && log.moment(order[last]) > until) {
      last--;
    }
    Mark success = last < 0 ? null : new Mark(log.moment(order[last]), log.commit(order[last]));
    List<Mark> streak =
        log.failed.stream()
            .filter(run -> run.moment() <= until)
            .filter(run -> success == null || inOrder.compare(run, success) > 0)
            .sorted(inOrder)
            .toList();
    double before = log.failed.size() - streak.size();
    double p = Math.pow((before + 1) / (before + order.length + 2), streak.size());
    if (streak.size() < SHORTEST_STREAK
        || (streak.size() < RankScan.SHORTEST && p > Trends.GATE_ERROR_RATE)) {
      return Optional.empty();
    }
    Instant latest = Instant.ofEpochMilli(streak.get(streak.size() - 1).moment());
    return Optional.of(
        new Trends.Stopped(
            streak.size(),
            Instant.ofEpochMilli(streak.get(0).moment()),
            success == null ? "" : success.commit(),
            streak.get(0).commit(),
            p,
            !latest.isBefore(
                requireNonNullElse(question.recentSince(), ledgerEnd.minus(RETIRED_AFTER)))));
  }

  private boolean isRecent(int at) {
    Instant since = question.recentSince();
    if (since != null) {
      return !run(at).at().isBefore(since);
    }
    return times.length - at <= question.recentRuns()
        && run(times.length - 1).at().isAfter(ledgerEnd.minus(RETIRED_AFTER));
  }

  private List<Part> moved(Confirmation.Point point, double changeMs) {
    List<Map<String, Long>> before = parts(point.from(), point.at());
    List<Map<String, Long>> after = parts(point.at(), point.to());
    if (before.isEmpty() || after.isEmpty()) {
      return List.of();
    }
    Map<String, Long> then = medians(before);
    Map<String, Long> now = medians(after);
    return Stream.concat(then.keySet().stream(), now.keySet().stream())
        .distinct()
        .sorted()
        .map(name -> new Part(name, then.getOrDefault(name, 0L), now.getOrDefault(name, 0L)))
        .filter(part -> (part.afterMs() - part.beforeMs()) / changeMs * SMALLEST_SHARE >= 1)
        .sorted(Comparator.comparingLong(part -> -Math.abs(part.afterMs() - part.beforeMs())))
        .limit(MOST_PARTS)
        .toList();
  }

  /**
   * The steps or phases of each run that has any. GitHub forgets the steps of old jobs, and a run
   * without them says nothing about any step.
   */
  private List<Map<String, Long>> parts(int from, int to) {
    return Arrays.stream(order, from, to)
        .mapToObj(log::parts)
        .filter(parts -> !parts.isEmpty())
        .toList();
  }

  /**
   * Each step's median. A run that lacks a step spent no time in it, so a step that was added or
   * removed shows as a change.
   */
  private static Map<String, Long> medians(List<Map<String, Long>> runs) {
    Map<String, Samples> byName = new HashMap<>();
    runs.forEach(
        parts ->
            parts.forEach(
                (name, ms) -> byName.computeIfAbsent(name, unseen -> new Samples()).add(ms)));
    Map<String, Long> medians = new HashMap<>();
    byName.forEach(
        (name, samples) -> {
          if (2 * samples.size() >= runs.size()) {
            while (samples.size() < runs.size()) {
              samples.add(0);
            }
            medians.put(name, requireNonNull(samples.spread().medianMs()));
          }
        });
    return medians;
  }

  private long median(int from, int to) {
    Samples samples = new Samples();
    Arrays.stream(times, from, to).forEach(samples::add);
    return requireNonNull(samples.spread().medianMs());
  }

  private int share(int part, int parts) {
    return (int) ((long) part * times.length / parts);
  }

  private Run run(int index) {
    return new Run(
        index, Instant.ofEpochMilli(moments[index]), times[index], log.commit(order[index]));
  }
}
