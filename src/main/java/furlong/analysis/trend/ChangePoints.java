package furlong.analysis.trend;

import java.util.ArrayList;
import java.util.List;

/**
 * Where a series changes its level, by binary segmentation on ranks. A change that is later undone
 * leaves the two halves of a series alike, so shorter, overlapping windows are searched too (Kovács
 * and others, "Seeded binary segmentation", 2023).
 */
final class ChangePoints {
  /**
   * With {@link #IN_WINDOWS}, this bounds the chance of any false alarm in a steady series at 5%.
   */
  private static final double IN_WHOLE = 0.04;

  private static final double IN_WINDOWS = 0.01;
  private static final int SHORTEST_WINDOW = 4 * RankScan.SHORTEST;

  /**
   * A change is judged on at most this many runs to each side: its own time, and not last year's.
   */
  private static final int REACH = 500;

  /** Deeper than this, stretches are halved, so that no series takes quadratic time. */
  private static final int DEEPEST = 12;

  private final int[] values;
  private final List<Integer> candidates = new ArrayList<>();

  /**
   * A change between the runs from {@code from} up to {@code at}, and those from there up to {@code
   * to}.
   *
   * @param earliest with {@code latest}, the range in which {@code at} may really lie
   */
  record Point(int from, int at, int to, int earliest, int latest, double p, Shift shift) {}

  private ChangePoints(int[] values) {
    this.values = values;
  }

  /** The changes of at least {@code margin} in a series of positive values, in order. */
  static List<Point> find(int[] values, double margin) {
    ChangePoints search = new ChangePoints(values);
    search.split(0, values.length, 0);
    List<Integer> cuts = search.candidates;
    while (true) {
      List<Point> points = search.confirm(cuts, margin);
      if (points.size() == cuts.size()) {
        return points.stream().map(search::overItsRange).toList();
      }
      cuts = points.stream().map(Point::at).toList();
    }
  }

  private Point overItsRange(Point point) {
    Shift shift = point.shift();
    for (int end : List.of(point.earliest(), point.latest())) {
      int at =
          Math.max(point.from() + RankScan.SHORTEST, Math.min(point.to() - RankScan.SHORTEST, end));
      if (at != point.at()) {
        shift = shift.spanning(Shift.between(values, point.from(), at, point.to()));
      }
    }
    return new Point(
        point.from(), point.at(), point.to(), point.earliest(), point.latest(), point.p(), shift);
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

  /** The splits of the longest windows that have any. */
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
   * Places each cut anew between its neighbours, and keeps it if it is still clear and large
   * enough.
   */
  private List<Point> confirm(List<Integer> cuts, double margin) {
    List<Point> points = new ArrayList<>();
    int previous = 0;
    for (int i = 0; i < cuts.size(); i++) {
      int from = Math.max(previous, cuts.get(i) - REACH);
      int to = Math.min(i + 1 < cuts.size() ? cuts.get(i + 1) : values.length, cuts.get(i) + REACH);
      if (to - from < 2 * RankScan.SHORTEST) {
        continue;
      }
      RankScan.Split split = new RankScan(values, from, to).best(from, to);
      if (split.p() > IN_WHOLE) {
        continue;
      }
      ChangeLocation place = ChangeLocation.near(values, from, split.at(), to);
      Shift shift = Shift.between(values, from, place.at(), to);
      if (shift.exceeds(margin)) {
        points.add(
            new Point(from, place.at(), to, place.earliest(), place.latest(), split.p(), shift));
        previous = place.at();
      }
    }
    return points;
  }
}
