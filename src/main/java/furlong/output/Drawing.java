package furlong.output;

import furlong.output.Chart.Mark;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * One lane of a chart, placed for SVG. Across, places are percentages, and down they are pixels, so
 * a chart stretches to any screen while its text and dots keep their size.
 */
public record Drawing(Chart.Lane lane, Axis axis, int height, List<Mark> marks) {
  private static final int SHAPES = 6;
  private static final int COLOURS = 7;
  private static final int MARGIN = 10;
  private static final int LINE_HEIGHT = 14;
  private static final int LONGEST_LABEL = 30;

  /** A label's words and place, moved clear of the labels above it. */
  public record Placed(String text, double share, int y) {
    public boolean leftwards() {
      return share > 0.5;
    }
  }

  /**
   * Places a lane's marks, thinned to {@code mostMarks}. The more lanes a chart has, the lower each
   * plot is.
   */
  static Drawing of(Chart chart, Chart.Lane lane, int mostMarks) {
    int lanes = chart.lanes().size();
    List<Mark> all = lane.marks();
    List<Mark> marks =
        Chart.thinned(
                all.size(), mostMarks, i -> !(all.get(i) instanceof Chart.Dot dot) || dot.failed())
            .stream()
            .map(all::get)
            .toList();
    return new Drawing(
        lane, chart.x(), lane.y() == null ? 28 : lanes == 1 ? 240 : lanes <= 8 ? 150 : 110, marks);
  }

  public static String percent(double share) {
    return Math.round(share * 10_000) / 100.0 + "%";
  }

  /** The counts of colours and shapes have no common factor, so many series all look different. */
  public static String colour(int series) {
    return "c" + series % COLOURS;
  }

  public static String shape(int series) {
    return "#shape" + series % SHAPES;
  }

  public static String pattern(int series) {
    return "url(#pattern" + series % COLOURS + ")";
  }

  public String x(double value) {
    return percent(axis.share(value));
  }

  public int y(double value) {
    Axis y = lane.y();
    return y == null
        ? height / 2
        : height - MARGIN - (int) Math.round(y.share(value) * (height - 2 * MARGIN));
  }

  public String width(Chart.Bar bar) {
    return percent(Math.abs(axis.share(bar.to()) - axis.share(bar.from())));
  }

  public List<Placed> labels(Places places) {
    List<Placed> placed = new ArrayList<>();
    marks.stream()
        .filter(Chart.Label.class::isInstance)
        .map(Chart.Label.class::cast)
        .sorted(Comparator.comparingInt(label -> y(label.y())))
        .forEach(
            label -> {
              String text = Text.clip(places.text(label.text()), LONGEST_LABEL);
              double share = axis.share(label.x());
              int y = y(label.y());
              for (Placed above : placed) {
                // On a phone a character takes about a fortieth of the plot's width.
                double room = (Math.max(text.length(), above.text.length()) + 1) / 40.0;
                boolean overlaps =
                    Math.abs(above.share - share) < room && Math.abs(above.y - y) < LINE_HEIGHT;
                y = overlaps ? above.y + LINE_HEIGHT : y;
              }
              placed.add(new Placed(text, share, y));
            });
    return placed;
  }
}
