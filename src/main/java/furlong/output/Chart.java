package furlong.output;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lanes of marks over one horizontal axis, in the data's own units. Only HTML draws it, so a table
 * must give the same figures.
 *
 * <p>Bars side by side are one low lane each; a series or a scatter plot is one tall lane.
 *
 * @param caption says what the chart shows and how to read it
 * @param legend the name of each series, by its index
 */
public record Chart(String caption, Axis x, List<Lane> lanes, List<String> legend)
    implements Block {
  /**
   * At most {@code most} of the indexes below {@code size}, in order and evenly spread. Notable
   * indexes are chosen first, but leave up to half of the places to the others.
   */
  public static List<Integer> thinned(int size, int most, IntPredicate notable) {
    int[] first = IntStream.range(0, size).filter(notable).toArray();
    int[] rest = IntStream.range(0, size).filter(notable.negate()).toArray();
    int room = Math.min(first.length, Math.max((most + 1) / 2, most - rest.length));
    return IntStream.concat(spread(first, room), spread(rest, Math.min(rest.length, most - room)))
        .sorted()
        .boxed()
        .toList();
  }

  public boolean hasBars() {
    return marks().anyMatch(Bar.class::isInstance);
  }

  /** Whether a series is drawn as lines alone, so that the legend should show one. */
  public boolean isLine(int series) {
    return marks().anyMatch(mark -> mark instanceof Line line && line.series() == series)
        && marks().noneMatch(mark -> mark instanceof Dot dot && dot.series() == series);
  }

  private Stream<Mark> marks() {
    return lanes.stream().flatMap(lane -> lane.marks().stream());
  }

  private static IntStream spread(int[] all, int count) {
    return IntStream.range(0, count).map(i -> all[(int) ((long) i * all.length / count)]);
  }

  /**
   * One row of the chart.
   *
   * @param figure its result in a few words; may be empty
   * @param y makes the lane tall; without it, marks lie on the lane's middle
   */
  public record Lane(String label, String figure, @Nullable Axis y, List<Mark> marks) {
    /** A name for the lanes that follow. */
    public static Lane heading(String label) {
      return new Lane(label, "", null, List.of());
    }

    public boolean isHeading() {
      return y == null && figure.isEmpty() && marks.isEmpty();
    }
  }

  /** Something drawn. A series has a colour, and a shape or a pattern, of its own. */
  public sealed interface Mark {}

  /** A point; a failed one is a cross. The title shows on hover. */
  public record Dot(
      double x, double y, int series, boolean failed, String title, @Nullable String url)
      implements Mark {}

  /** A stretch of the horizontal axis, such as one part of a stacked bar. */
  public record Bar(double from, double to, int series, String title) implements Mark {}

  /** A straight line, such as an interval or a level. */
  public record Line(double x1, double y1, double x2, double y2, int series) implements Mark {}

  /** A dashed line from the lane's top to its bottom, such as a change or a ratio of 1. */
  public record Rule(double x, String title) implements Mark {}

  /** A few words beside a point. */
  public record Label(double x, double y, String text) implements Mark {}
}
