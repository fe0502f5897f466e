package furlong.history.importing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.model.ListedRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the run whose jobs to ask for next, so that the runs read are a fair sample wherever the
 * import stops.
 *
 * <p>A run that is not read is later estimated from the run of its kind that is nearest in size. So
 * the runs of each kind are put in order of size, and the next one is drawn from the middle of the
 * stretch of unread runs that may hide the most.
 */
final class ReadingOrder {
  /** A workflow of which nothing is read is in no figure, which is worse than a rough estimate. */
  private static final double FIRST_OF_A_WORKFLOW = 10;

  private final List<Kind> open = new ArrayList<>();
  private final Map<Long, Kind> kindOf = new HashMap<>();
  private final Ratio ofAll = new Ratio(null);

  /**
   * How much a second of a listed run has come to, in the runs that were read. It begins at that of
   * the wider group.
   */
  private static final class Ratio {
    final @Nullable Ratio wider;
    double squares;
    int runs;

    Ratio(@Nullable Ratio wider) {
      this.wider = wider;
    }

    void add(double value) {
      squares += value * value;
      runs++;
      if (wider != null) {
        wider.add(value);
      }
    }

    double meanSquare() {
      return (squares + (wider == null ? 1 : wider.meanSquare())) / (runs + 1);
    }
  }

  /** The unread runs of a kind from one place up to another, which is left out. */
  private record Gap(int from, int to, double size) {}

  private static final class Kind {
    final List<ListedRun> runs;
    final Ratio ratio;
    final PriorityQueue<Gap> gaps =
        new PriorityQueue<>(Comparator.comparingDouble(gap -> -gap.size()));

    /** The sum of the sizes before each place. */
    final double[] before;

    Kind(List<ListedRun> runs, Ratio workflow) {
      this.runs = runs.stream().sorted(ListedRun.SMALLEST_FIRST).toList();
      ratio = new Ratio(workflow);
      this.before = new double[runs.size() + 1];
      // Which job failed matters as much in a short run as in a long one, and only its jobs tell.
      double cause =
          runs.get(0).run().conclusion().equals("failure")
              ? runs.stream().mapToDouble(ListedRun::size).average().orElseThrow()
              : 0;
      for (int i = 0; i < runs.size(); i++) {
        before[i + 1] = before[i] + this.runs.get(i).size() + cause;
      }
    }

    /** A gap at an end counts for more, since it has a read run on only one side, or on none. */
    void addGap(int from, int to) {
      if (from < to) {
        gaps.add(
            new Gap(
                from,
                to,
                (before[to] - before[from])
                    * (1 + (from == 0 ? 1 : 0) + (to == runs.size() ? 1 : 0))));
      }
    }

    double atStake() {
      return gaps.element().size()
          * Math.sqrt(ratio.meanSquare())
          * (requireNonNull(ratio.wider).runs == 0 ? FIRST_OF_A_WORKFLOW : 1);
    }

    ListedRun draw() {
      Gap gap = gaps.remove();
      double middle =
          before[gap.from()]
              + (before[gap.to()] - before[gap.from()]) * (0.4 + 0.2 * runs.get(gap.from()).lot());
      int found = Arrays.binarySearch(before, gap.from(), gap.to(), middle);
      int place = found >= 0 ? found : -found - 2;
      addGap(gap.from(), place);
      addGap(place + 1, gap.to());
      return runs.get(place);
    }
  }

  /** The function gives what a run's jobs came to, and nothing for a run that is yet to be read. */
  ReadingOrder(List<ListedRun> runs, Function<ListedRun, OptionalDouble> worth) {
    Map<String, Ratio> workflows = new HashMap<>();
    runs.stream()
        .sorted(Comparator.comparingLong(run -> run.run().id()))
        .collect(groupingBy(ListedRun::kind, LinkedHashMap::new, toList()))
        .forEach(
            (key, alike) -> {
              Kind kind =
                  new Kind(
                      alike, workflows.computeIfAbsent(key.get(0), unseen -> new Ratio(ofAll)));
              int from = 0;
              for (int i = 0; i < kind.runs.size(); i++) {
                ListedRun run = kind.runs.get(i);
                OptionalDouble known = worth.apply(run);
                kindOf.put(run.run().id(), kind);
                if (known.isPresent()) {
                  learn(run, known.getAsDouble());
                  kind.addGap(from, i);
                  from = i + 1;
                }
              }
              kind.addGap(from, kind.runs.size());
              open.add(kind);
            });
  }

  /** Each unread run is given once. */
  Optional<ListedRun> next() {
    open.removeIf(kind -> kind.gaps.isEmpty());
    return open.stream().max(Comparator.comparingDouble(Kind::atStake)).map(Kind::draw);
  }

  /** Takes what a run's jobs came to, by which the runs like it get more requests or fewer. */
  void learn(ListedRun run, double worth) {
    requireNonNull(kindOf.get(run.run().id())).ratio.add(worth / run.size());
  }
}
