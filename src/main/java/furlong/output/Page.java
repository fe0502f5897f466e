package furlong.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * A document as one HTML file that loads nothing. The templates in {@code src/main/jte} read this.
 *
 * @param most the rows of a table, the lanes of a chart and the blocks that are shown
 */
public record Page(Document document, List<Block> blocks, int most, Places places) {
  private static final int MOST_BYTES = 2_900_000;
  private static final int MOST_AT_FIRST = 1000;
  private static final int MARKS_FOR_EACH_ROW = 8;
  private static final int LONGEST_UNWRAPPED = 20;
  private static final int LONGEST_WORD = 32;
  private static final int LONGEST_TEXT = 2000;

  /**
   * Renders the page, with fewer rows and marks each time, until it is small enough to send and
   * quick to open.
   */
  static String render(Document document, Places places) {
    TemplateEngine engine = TemplateEngine.createPrecompiled(ContentType.Html);
    List<Block> blocks = document.body().illustrated();
    for (int most = MOST_AT_FIRST; ; most /= 3) {
      StringOutput html = new StringOutput();
      engine.render("page.jte", new Page(document, blocks, most, places), html);
      if (most < 3 || html.toString().getBytes(UTF_8).length <= MOST_BYTES) {
        return html.toString();
      }
    }
  }

  /** Users' text as the page shows it; the template escapes it. */
  public String text(String text) {
    return Text.clip(places.text(text), LONGEST_TEXT);
  }

  /** The classes of a table's entry. Short text stays on one line; long text breaks anywhere. */
  public static String style(Table.Column column, TableEntry value) {
    int length = value.text().length();
    String size =
        length > LONGEST_WORD
            ? "long"
            : length > LONGEST_UNWRAPPED && value.text().contains(" ") ? "" : "short";
    String layout = column.numeric() ? "n " + size : size;
    return value.tone() == TableEntry.Tone.PLAIN ? layout : layout + " " + value.tone();
  }

  /** A page has room for every section, so each becomes a heading with its blocks after it. */
  public static List<Block> opened(List<Block> blocks) {
    List<Block> opened = new ArrayList<>();
    for (Block block : blocks) {
      if (block instanceof Block.Section section) {
        opened.add(new Block.Heading(section.heading()));
        opened.addAll(opened(section.blocks()));
      } else {
        opened.add(block);
      }
    }
    return opened;
  }

  public static String resource(String name) {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Lets the page run its own script and no other, and load nothing at all. */
  public static String policy(String script) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8));
      return "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; script-src 'sha256-"
          + Base64.getEncoder().encodeToString(digest)
          + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  public <T> List<T> first(List<T> all) {
    return all.subList(0, Math.min(all.size(), Math.max(most, 30)));
  }

  /** Says what {@link #first} left out; empty if nothing. */
  public String leftOut(List<?> all, String noun) {
    int shown = first(all).size();
    return shown == all.size()
        ? ""
        : "Summarised: the first "
            + Units.count(shown)
            + " of "
            + Units.count(all.size(), noun)
            + " are shown. The JSON has them all.";
  }

  public List<Drawing> drawings(Chart chart) {
    List<Chart.Lane> lanes = first(chart.lanes());
    long marks = lanes.stream().mapToLong(lane -> lane.marks().size()).sum();
    double share = Math.min(1, (double) most * MARKS_FOR_EACH_ROW / Math.max(1, marks));
    return lanes.stream()
        .map(
            lane ->
                Drawing.of(
                    chart, lane, (int) Math.max(MARKS_FOR_EACH_ROW, lane.marks().size() * share)))
        .toList();
  }
}
