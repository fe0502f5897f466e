package furlong.compare.change;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/**
 * Keeps the candidate change points that are clear and large enough, each judged on the runs
 * between its two neighbours. With candidates at runs 40, 50 and 120, the one at 50 compares runs
 * 40 to 49 with runs 50 to 119. If the one at 40 is dropped, it is judged again from run 0.
 */
public final class Confirmation {
  private static final double Z = 1.96;

  private final int[] values;
  private final int[] days;
  private final double margin;

  /**
   * A change between the runs from {@code from} up to {@code at}, and those from there up to {@code
   * to}.
   *
   * @param earliest with {@code latest}, the range in which {@code at} may really lie
   */
  public record Point(int from, int at, int to, int earliest, int latest, double p, Shift shift) {}

  private record Failure(int cut, double size) {}

  Confirmation(int[] values, int[] days, double margin) {
    this.values = values;
    this.days = days;
    this.margin = margin;
  }

  /**
   * The candidates that hold with their widened intervals. Placing one change moves the stretch on
   * which the next is judged, so they are judged again until all hold.
   */
  List<Point> of(List<Integer> candidates) {
    List<Integer> cuts = survivors(candidates);
    while (true) {
      List<Point> points = new ArrayList<>();
      for (int i = 0; i < cuts.size(); i++) {
        int previous = points.isEmpty() ? 0 : points.get(points.size() - 1).at();
        confirm(previous, cuts.get(i), i + 1 < cuts.size() ? cuts.get(i + 1) : values.length)
            .map(this::widened)
            .filter(point -> point.shift().exceeds(margin))
            .ifPresent(points::add);
      }
      if (points.size() == cuts.size()) {
        return points;
      }
      cuts = points.stream().map(Point::at).toList();
    }
  }

  /**
   * Drops the smallest candidate that fails, and judges its neighbours again without it. A large
   * change may fail only because a small one next to it cuts its stretch short.
   */
  private List<Integer> survivors(List<Integer> candidates) {
    TreeSet<Integer> cuts = new TreeSet<>(candidates);
    TreeSet<Failure> failing =
        new TreeSet<>(Comparator.comparingDouble(Failure::size).thenComparingInt(Failure::cut));
    Map<Integer, Failure> failures = new HashMap<>();
    List<Integer> stale = candidates;
    while (true) {
      for (int cut : stale) {
        Optional.ofNullable(failures.remove(cut)).ifPresent(failing::remove);
        int previous = requireNonNullElse(cuts.lower(cut), 0);
        int next = requireNonNullElse(cuts.higher(cut), values.length);
        if (confirm(previous, cut, next).isEmpty()) {
          Sides sides = Sides.of(values, from(previous, cut), cut, to(cut, next));
          Failure failure = new Failure(cut, Math.abs(sides.after() - sides.before()));
          failures.put(cut, failure);
          failing.add(failure);
        }
      }
      Failure smallest = failing.pollFirst();
      if (smallest == null) {
        return List.copyOf(cuts);
      }
      cuts.remove(smallest.cut);
      stale = new ArrayList<>();
      Optional.ofNullable(cuts.lower(smallest.cut)).ifPresent(stale::add);
      Optional.ofNullable(cuts.higher(smallest.cut)).ifPresent(stale::add);
    }
  }

  private Optional<Point> confirm(int previous, int cut, int next) {
    int from = from(previous, cut);
    int to = to(cut, next);
    if (to - from < 2 * RankScan.SHORTEST || cut <= from) {
      return Optional.empty();
    }
    ChangeLocation place = ChangeLocation.near(values, from, cut, to);
    DayTest byDay = DayTest.of(values, days, from, place.at(), to);
    double p = byDay.passes() ? new RankScan(values, from, to).best(from, to).p() : 1;
    if (p > ChangePoints.IN_WHOLE) {
      return Optional.empty();
    }
    Shift shift = Shift.between(values, from, place.at(), to);
    return Optional.of(new Point(from, place.at(), to, place.earliest(), place.latest(), p, shift))
        .filter(point -> shift.exceeds(margin));
  }

  /**
   * Widens a change's interval for its uncertain place and for drift between days, and raises its
   * p-value for that drift.
   */
  private Point widened(Point point) {
    DayTest byDay = DayTest.of(values, days, point.from(), point.at(), point.to());
    double ratio = point.shift().ratio();
    double drift = Math.exp(Z * byDay.error());
    Shift shift = point.shift().spanning(new Shift(ratio, ratio / drift, ratio * drift));
    for (int end : List.of(point.earliest(), point.latest())) {
      int at =
          Math.max(point.from() + RankScan.SHORTEST, Math.min(point.to() - RankScan.SHORTEST, end));
      if (at != point.at()) {
        shift = shift.spanning(Shift.between(values, point.from(), at, point.to()));
      }
    }
    return new Point(
        point.from(),
        point.at(),
        point.to(),
        point.earliest(),
        point.latest(),
        Math.max(point.p(), byDay.p()),
        shift);
  }

  private static int from(int previous, int cut) {
    return Math.max(previous, cut - ChangePoints.REACH);
  }

  private static int to(int cut, int next) {
    return Math.min(next, cut + ChangePoints.REACH);
  }
}
