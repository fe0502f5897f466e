package furlong.history.analysis;

import static java.util.Objects.requireNonNullElse;

import furlong.model.Filter;
import furlong.model.Measurement;
import furlong.model.Stretch;
import furlong.model.WorkflowRun;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The time that a ledger's imported jobs stand for, from which a month is scaled. An import from
 * the API records what it covered. Files and 0.1.0 do not, so there it is the days from the first
 * job to the last, less any silence that is far longer than the repository's usual ones.
 */
public final class Coverage {
  /** A long weekend is no hole, however busy the repository. */
  private static final Duration SHORTEST_HOLE = Duration.ofDays(6);

  /** Not even a monthly schedule is silent for longer. */
  private static final Duration CERTAIN_HOLE = Duration.ofDays(45);

  /** Of runs that come at random, one silence in a thousand is this many times the median. */
  private static final int UNUSUAL = 10;

  private static final long DAY_SECONDS = 86_400;

  private final @Nullable Instant since;
  private final Map<String, Known> repositories = new HashMap<>();

  private static final class Known {
    final Set<Stretch> forAll = new HashSet<>();
    final Map<String, Set<Stretch>> forWorkflow = new HashMap<>();
    final SortedMap<Long, LongSummaryStatistics> endsByDay = new TreeMap<>();
  }

  /** For the records that pass this filter. */
  public Coverage(Filter filter) {
    this.since = filter.sinceTime();
  }

  /** Takes a record that passed the filter. One that is no dated job tells nothing. */
  public void add(Measurement record) {
    if (record.job() == null || record.endedAt() == null) {
      return;
    }
    WorkflowRun run = record.job().run();
    Known known = repositories.computeIfAbsent(run.repository(), unseen -> new Known());
    if (run.covered() == null) {
      long end = record.endedAt().getEpochSecond();
      known
          .endsByDay
          .computeIfAbsent(end / DAY_SECONDS, unseen -> new LongSummaryStatistics())
          .accept(end);
    } else if (run.importedAlone()) {
      known
          .forWorkflow
          .computeIfAbsent(run.workflow(), unseen -> new HashSet<>())
          .add(run.covered());
    } else {
      known.forAll.add(run.covered());
    }
  }

  /**
   * How long a workflow was watched, which is never 0 for one whose job was taken. Workflows differ
   * only after {@code import --workflow}.
   */
  public Duration of(String repository, String workflow) {
    Duration sum =
        stretches(repository, workflow).stream()
            .map(Stretch::length)
            .reduce(Duration.ZERO, Duration::plus);
    return sum.isZero() ? Duration.ofDays(1) : sum;
  }

  /** When it was watched, in order, with holes between. */
  List<Stretch> stretches(String repository, String workflow) {
    Known known = repositories.getOrDefault(repository, new Known());
    List<Stretch> all = inferred(List.copyOf(known.endsByDay.values()));
    all.addAll(known.forAll);
    all.addAll(known.forWorkflow.getOrDefault(workflow, Set.of()));
    all.sort(Comparator.comparing(Stretch::from));
    List<Stretch> joined = new ArrayList<>();
    Instant reached = requireNonNullElse(since, Instant.MIN);
    for (Stretch next : all) {
      if (next.to().isAfter(reached)) {
        Instant from =
            next.from().isAfter(reached)
                ? next.from()
                : joined.isEmpty() ? reached : joined.remove(joined.size() - 1).from();
        joined.add(new Stretch(from, next.to()));
        reached = next.to();
      }
    }
    return joined;
  }

  private static List<Stretch> inferred(List<LongSummaryStatistics> days) {
    long[] silences =
        IntStream.range(1, days.size())
            .mapToLong(day -> days.get(day).getMin() - days.get(day - 1).getMax())
            .toArray();
    long usual =
        Arrays.stream(silences)
            .sorted()
            .skip(Math.max(0, silences.length - 1) / 2)
            .findFirst()
            .orElse(0);
    long hole =
        Math.min(CERTAIN_HOLE.toSeconds(), Math.max(SHORTEST_HOLE.toSeconds(), UNUSUAL * usual));
    List<Stretch> stretches = new ArrayList<>();
    for (int first = 0, last = 0; last < days.size(); last++) {
      if (last == silences.length || silences[last] > hole) {
        Instant from = Instant.ofEpochSecond(days.get(first).getMin());
        long wholeDays = (days.get(last).getMax() - from.getEpochSecond()) / DAY_SECONDS + 1;
        stretches.add(new Stretch(from, from.plus(Duration.ofDays(wholeDays))));
        first = last + 1;
      }
    }
    return stretches;
  }
}
