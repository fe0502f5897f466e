package furlong.history.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.model.RunListing;
import furlong.model.Stretch;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The time that one repository's imported runs stand for, from which a month is scaled.
 *
 * <p>A listing from the API says what it covered. Saved answers do not, so there it is the days
 * from the first run to the last, less any silence that is far longer than the repository's usual
 * ones. A run counts at its creation, whenever it was re-run.
 */
final class Coverage {
  /** A long weekend is no hole, however busy the repository. */
  private static final Duration SHORTEST_HOLE = Duration.ofDays(6);

  /** Not even a monthly schedule is silent for longer. */
  private static final Duration CERTAIN_HOLE = Duration.ofDays(45);

  /** Of runs that come at random, one silence in a thousand is this many times the median. */
  private static final int UNUSUAL = 10;

  /**
   * A schedule starts late by up to this part of its period, which must not make a history a day
   * shorter.
   */
  private static final int LATENESS = 12;

  private static final long DAY_SECONDS = 86_400;
  private static final long MARGIN_SECONDS = 600;

  private final List<RunListing> listings;
  private final Instant since;
  private final Collection<PastWorkflow> workflows;
  private final List<Stretch> inferred;
  private final long newestRun;

  /** The listings are the repository's, and time before {@code since} is left out. */
  Coverage(List<RunListing> listings, Collection<PastWorkflow> workflows, @Nullable Instant since) {
    this.listings = listings.stream().filter(listing -> listing.covered() != null).toList();
    this.since = requireNonNullElse(since, Instant.MIN);
    this.workflows = workflows;
    LongStream saved =
        workflows.stream()
            .flatMapToLong(
                workflow -> {
                  List<Stretch> asked = Stretch.union(listed(workflow, true));
                  return times(workflow).filter(time -> !isNear(asked, time));
                });
    this.inferred =
        inferred(
            days(saved), usualSilence(days(workflows.stream().flatMapToLong(Coverage::times))));
    this.newestRun = workflows.stream().flatMapToLong(Coverage::times).max().orElse(0);
  }

  /** How long a workflow was watched, which is never 0. */
  Duration of(PastWorkflow workflow) {
    List<Stretch> watched = Stretch.union(Stream.concat(inferred.stream(), listed(workflow, true)));
    Duration whole = new Stretch(since, Instant.MAX).overlapOf(watched);
    return whole.isZero() ? Duration.ofDays(1) : ownList(workflow, watched, whole).orElse(whole);
  }

  /**
   * Where workflows were saved in lists of their own, such as each one's last 100 runs, a busy
   * workflow's list begins later than the others. It is then scaled from its own first run.
   */
  private Optional<Duration> ownList(PastWorkflow workflow, List<Stretch> watched, Duration whole) {
    if (listings.stream()
        .noneMatch(
            listing -> listing.listedAt() == null && listing.workflow().equals(workflow.key()))) {
      return Optional.empty();
    }
    long[] times = times(workflow).sorted().toArray();
    List<Stretch> known =
        Stretch.union(
            Stream.of(
                    listed(workflow, true),
                    listed(workflow, false),
                    Stream.of(
                        new Stretch(
                            Instant.ofEpochSecond(times[0]), Instant.ofEpochSecond(newestRun))))
                .flatMap(each -> each));
    Instant first = Collections.max(List.of(since, known.get(0).from()));
    long span = new Stretch(first, known.get(known.size() - 1).to()).overlapOf(watched).toSeconds();
    // The list stands for the time up to the run before its first too. That may be a night, but no
    // more than its longest silence.
    long longestSilence =
        IntStream.range(1, times.length)
            .mapToLong(i -> times[i] - times[i - 1])
            .max()
            .orElse(DAY_SECONDS);
    Duration own =
        Duration.ofSeconds(
            Math.max(1, span + Math.min(longestSilence, DAY_SECONDS - span % DAY_SECONDS)));
    return Optional.of(own)
        .filter(
            part ->
                Bunching.isBeyondChance(times, part, whole)
                    && !isRenamed(workflow, times[0], longestSilence));
  }

  /** Whether another workflow with one of its jobs stopped as it began, and so holds its past. */
  private boolean isRenamed(PastWorkflow workflow, long first, long longestSilence) {
    Set<String> jobs = workflow.series().stream().map(JobSeries::name).collect(Collectors.toSet());
    return workflows.stream()
        .filter(
            other ->
                other != workflow
                    && other.series().stream().anyMatch(job -> jobs.contains(job.name())))
        .mapToLong(other -> times(other).max().orElse(0))
        .anyMatch(
            last ->
                Math.abs(last - first) <= Math.max(DAY_SECONDS, longestSilence)
                    && last < newestRun - DAY_SECONDS);
  }

  private Stream<Stretch> listed(PastWorkflow workflow, boolean fromApi) {
    return listings.stream()
        .filter(
            listing -> (listing.listedAt() != null) == fromApi && listing.isOfAllOr(workflow.key()))
        .map(listing -> requireNonNull(listing.covered()));
  }

  /** A run can begin while its listing is being read, and GitHub's clocks differ a little. */
  private static boolean isNear(List<Stretch> stretches, long time) {
    for (Stretch stretch : stretches) {
      if (time >= stretch.from().getEpochSecond() - MARGIN_SECONDS
          && time <= stretch.to().getEpochSecond() + MARGIN_SECONDS) {
        return true;
      }
    }
    return false;
  }

  private static LongStream times(PastWorkflow workflow) {
    return workflow.runs().stream().mapToLong(PastRun::created);
  }

  private static List<LongSummaryStatistics> days(LongStream times) {
    SortedMap<Long, LongSummaryStatistics> byDay = new TreeMap<>();
    times.forEach(
        time ->
            byDay
                .computeIfAbsent(time / DAY_SECONDS, unseen -> new LongSummaryStatistics())
                .accept(time));
    return List.copyOf(byDay.values());
  }

  private static long[] silences(List<LongSummaryStatistics> days) {
    return IntStream.range(1, days.size())
        .mapToLong(day -> days.get(day).getMin() - days.get(day - 1).getMax())
        .toArray();
  }

  private static long usualSilence(List<LongSummaryStatistics> days) {
    return Arrays.stream(silences(days))
        .sorted()
        .skip(Math.max(0, days.size() - 2) / 2)
        .findFirst()
        .orElse(0);
  }

  private static List<Stretch> inferred(List<LongSummaryStatistics> days, long usual) {
    long[] silences = silences(days);
    long hole =
        Math.min(CERTAIN_HOLE.toSeconds(), Math.max(SHORTEST_HOLE.toSeconds(), UNUSUAL * usual));
    List<Stretch> stretches = new ArrayList<>();
    for (int first = 0, last = 0; last < days.size(); last++) {
      if (last == silences.length || silences[last] > hole) {
        Instant from = Instant.ofEpochSecond(days.get(first).getMin());
        long span =
            days.get(last).getMax()
                - from.getEpochSecond()
                + Math.min(usual, DAY_SECONDS) / LATENESS;
        stretches.add(new Stretch(from, from.plus(Duration.ofDays(span / DAY_SECONDS + 1))));
        first = last + 1;
      }
    }
    return stretches;
  }
}
