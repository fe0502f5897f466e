package furlong.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Writes a document as GitHub's Markdown, short enough for a comment on a pull request. */
final class Markdown {
  /** GitHub takes 65,536 characters in a comment; this leaves room for the poster's own words. */
  static final int MOST_BYTES = 60_000;

  private static final int[] ROW_LIMITS = {400, 100, 30, 10};
  private static final int LONGEST_VALUE = 300;
  private static final int LONGEST_PARAGRAPH = 1000;
  private static final String CUT =
      "_Shortened to fit GitHub's limit; the JSON has everything._\n\n";
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*_\\[\\]|~$#]|^[-+=](?=[-= ]|$)|(?<=^\\d{1,9})[.)](?= |$)");

  private final int mostRows;

  private final Places places;

  private Markdown(int mostRows, Places places) {
    this.places = places;
    this.mostRows = mostRows;
  }

  static String render(Document document, Places places) {
    List<Block> blocks = document.body().folded();
    String text = "";
    for (int rows : ROW_LIMITS) {
      text = new Markdown(rows, places).document(document, blocks);
      if (!text.contains(CUT)) {
        break;
      }
    }
    return text;
  }

  /** The answer and its caveats always show; blocks fill the room between them. */
  private String document(Document document, List<Block> blocks) {
    String head = "### " + value(document.title()) + "\n\n";
    if (!document.headline().isBlank()) {
      head += "**" + prose(document.headline()) + "**\n\n";
    }
    String caveats =
        document.caveats().isEmpty() ? "" : "**Caveats**\n\n" + bullets(document.caveats(), 12);
    return head + blocks(blocks, MOST_BYTES - bytes(head + caveats)) + caveats;
  }

  private String blocks(List<Block> blocks, int room) {
    StringBuilder text = new StringBuilder();
    int left = room - CUT.length();
    for (Block block : blocks) {
      String part = block(block, left);
      left -= bytes(part);
      if (left < 0) {
        return text + CUT;
      }
      text.append(part);
    }
    return text.toString();
  }

  private String block(Block block, int room) {
    if (block instanceof Block.Heading heading) {
      return "#### " + value(heading.text()) + "\n\n";
    } else if (block instanceof Block.Paragraph paragraph) {
      return prose(paragraph.text()) + "\n\n";
    } else if (block instanceof Block.Bullets bullets) {
      return bullets(bullets.items(), mostRows);
    } else if (block instanceof Block.Code code) {
      return code(code);
    } else if (block instanceof Block.Card card) {
      return card(card);
    } else if (block instanceof Block.Section section) {
      return folded(section.heading(), section.blocks(), room);
    } else if (block instanceof Block.Details details) {
      return folded(details.summary(), details.blocks(), room);
    }
    return block instanceof Table table ? table(table) : "";
  }

  private String folded(String heading, List<Block> blocks, int room) {
    String summary = Text.clip(places.text(heading), LONGEST_VALUE);
    String open =
        "<details><summary>"
            + unmentioned(StringEscapeUtils.escapeHtml4(summary))
            + "</summary>\n\n";
    String close = "</details>\n\n";
    return open + blocks(blocks, room - bytes(open + close)) + close;
  }

  private String card(Block.Card card) {
    String links =
        card.links().stream()
            .map(url -> entry(TableEntry.text(Block.Card.linkText(url)).linked(url)))
            .collect(Collectors.joining(", "));
    StringBuilder text =
        new StringBuilder("#### " + value(card.title()) + "\n\n")
            .append(
                "**"
                    + value(String.join(", ", card.gains()))
                    + "** ("
                    + value(card.basis())
                    + ")\n\n")
            .append(prose(card.text()) + (links.isEmpty() ? "" : " See " + links + ".") + "\n\n");
    card.steps()
        .forEach(
            step ->
                text.append(
                    value(step.purpose()) + ":\n\n" + code(Block.Code.toPaste(step.command()))));
    return text.toString();
  }

  private String table(Table table) {
    StringBuilder text = new StringBuilder();
    if (!table.caption().isBlank()) {
      text.append("**").append(value(table.caption())).append("**\n\n");
    }
    text.append(row(table.columns().stream().map(column -> value(column.title()))));
    text.append(row(table.columns().stream().map(column -> column.numeric() ? "--:" : ":--")));
    table.rows().stream()
        .limit(mostRows)
        .forEach(row -> text.append(row(row.stream().map(this::entry))));
    return text + "\n" + more(table.rows().size() - mostRows);
  }

  private static String row(Stream<String> entries) {
    return entries.collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private String entry(TableEntry value) {
    String url = Text.link(value.url());
    String text = value.isAbsent() ? value.text() : value(value.text());
    return url == null ? text : "[" + text + "](<" + url + ">)";
  }

  private String bullets(List<String> items, int most) {
    return items.stream()
            .limit(most)
            .map(item -> "- " + prose(item) + "\n")
            .collect(Collectors.joining())
        + "\n"
        + more(items.size() - most);
  }

  private static String more(int count) {
    return count > 0 ? "_And " + Units.count(count) + " more, which the JSON has._\n\n" : "";
  }

  private String code(Block.Code code) {
    String text =
        code.text()
            .lines()
            .map(code.command() ? places::command : places::text)
            .collect(Collectors.joining("\n"));
    String fence = "```";
    while (text.contains(fence)) {
      fence += fence;
    }
    return fence + "\n" + text + "\n" + fence + "\n\n";
  }

  private String value(String text) {
    return escape(text, LONGEST_VALUE);
  }

  private String prose(String text) {
    return escape(text, LONGEST_PARAGRAPH);
  }

  private String escape(String text, int longest) {
    String plain = Text.clip(places.text(text).strip(), longest);
    String escaped = MARKUP.matcher(plain).replaceAll("\\\\$0");
    return unmentioned(escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"));
  }

  /**
   * GitHub notifies the user who is named after an at sign, escaped or not, so an invisible
   * character is put between them.
   */
  private static String unmentioned(String text) {
    return text.replace("@", "@&#8203;");
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }
}
