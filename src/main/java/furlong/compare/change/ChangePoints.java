package furlong.compare.change;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds where a series changes its level, by binary segmentation on ranks: a stretch of runs is
 * split at its clearest change, and each side is searched again.
 *
 * <p>A change that is later undone, as in 200 runs of 60 s, 30 of 90 s and 200 of 60 s, leaves the
 * two sides of every split much alike. So where a whole stretch shows nothing, its halves, quarters
 * and so on are searched too, in overlapping windows (Kovács and others, "Seeded binary
 * segmentation", 2023). In a window around the slow runs, their start or their end does stand out.
 */
public final class ChangePoints {
  /**
   * The error rate of the test of a whole stretch. With {@link #IN_WINDOWS}, it bounds the chance
   * of any false alarm in a steady series at 5%.
   */
  static final double IN_WHOLE = 0.04;

  private static final double IN_WINDOWS = 0.01;
  private static final int SHORTEST_WINDOW = 4 * RankScan.SHORTEST;

  /**
   * A change is judged on at most this many runs to each side, so that it is held against its own
   * time and not against last year's.
   */
  static final int REACH = 500;

  /** Deeper than this, stretches are halved, so that no series takes quadratic time. */
  private static final int DEEPEST = 12;

  private final int[] values;
  private final List<Integer> candidates = new ArrayList<>();

  private ChangePoints(int[] values) {
    this.values = values;
  }

  /**
   * The changes of at least {@code margin} in a series of positive values, in order. {@code days}
   * has the day of each value.
   */
  public static List<Confirmation.Point> find(int[] values, int[] days, double margin) {
    ChangePoints search = new ChangePoints(values);
    search.split(0, values.length, 0);
    return new Confirmation(values, days, margin).of(search.candidates);
  }

  private void split(int from, int to, int depth) {
    List<Integer> cuts = to - from < 2 * RankScan.SHORTEST ? List.of() : cuts(from, to);
    if (cuts.isEmpty()) {
      return;
    }
    int start = from;
    for (int cut : depth > DEEPEST && to - from > 4 * REACH ? List.of((from + to) / 2) : cuts) {
      split(start, cut, depth + 1);
      candidates.add(cut);
      start = cut;
    }
    split(start, to, depth + 1);
  }

  /**
   * The best split of the whole stretch if that is clear; else the clear splits of the longest
   * windows that have any.
   */
  private List<Integer> cuts(int from, int to) {
    RankScan scan = new RankScan(values, from, to);
    RankScan.Split whole = scan.best(from, to);
    if (whole.p() <= IN_WHOLE) {
      return List.of(whole.at());
    }
    int count = to - from;
    double levels = Math.floor(Math.log((double) count / SHORTEST_WINDOW) / Math.log(2) + 1e-9);
    List<Integer> cuts = new ArrayList<>();
    for (long parts = 2; count / parts >= SHORTEST_WINDOW && cuts.isEmpty(); parts *= 2) {
      long windows = 2 * parts - 1;
      for (long window = 0; window < windows; window++) {
        RankScan.Split split =
            scan.best(
                from + (int) (window * count / (2 * parts)),
                from + (int) ((window + 2) * count / (2 * parts)));
        if (split.p() <= IN_WINDOWS / levels / windows) {
          cuts.add(split.at());
          // The next window overlaps this one, and would find the same change.
          window++;
        }
      }
    }
    return cuts;
  }

  /**
   * For each change, the ratio of which no later level has taken anything back. With changes of
   * 1.2, 0.85 and 1.2, that is 1.02 for the first and 1.2 for the last, which is the one to look
   * into.
   */
  public static double[] lasting(List<Confirmation.Point> points) {
    double[] lasting = new double[points.size()];
    double lowest = 1;
    double highest = 1;
    for (int i = points.size() - 1; i >= 0; i--) {
      double ratio = points.get(i).shift().ratio();
      lowest = ratio * Math.min(1, lowest);
      highest = ratio * Math.max(1, highest);
      lasting[i] = ratio > 1 ? lowest : highest;
    }
    return lasting;
  }
}
