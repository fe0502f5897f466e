package furlong.output;

import java.util.ArrayList;
import java.util.List;

/** Writes a document for a terminal. */
final class TerminalText {
  private final Screen screen;
  private final List<String> lines = new ArrayList<>();

  private TerminalText(Screen screen) {
    this.screen = screen;
  }

  static String render(Document document, Screen screen) {
    TerminalText text = new TerminalText(screen);
    text.heading(document.headline());
    document.body().plain().forEach(text::block);
    text.bullets("Note: ", document.caveats());
    return String.join("\n", text.lines) + "\n";
  }

  private void block(Block block) {
    if (block instanceof Block.Heading heading) {
      heading(heading.text());
    } else if (block instanceof Block.Paragraph paragraph) {
      bullets("", List.of(paragraph.text()));
    } else if (block instanceof Block.Bullets bullets) {
      bullets("- ", bullets.items());
    } else if (block instanceof Block.Code code) {
      verbatim(code.text());
    } else if (block instanceof Block.Log log) {
      verbatim(log.text());
    } else if (block instanceof Block.Card card) {
      card(card);
    } else if (block instanceof Block.Section section) {
      heading(section.heading());
      section.blocks().forEach(this::block);
    } else if (block instanceof Block.Details details) {
      heading(details.summary());
      details.blocks().forEach(this::block);
    } else if (block instanceof Table table) {
      gap();
      if (!table.caption().isEmpty()) {
        heading(table.caption());
      }
      lines.addAll(TerminalTable.lines(table.withoutRemarks(), screen));
    }
  }

  /** Addresses and commands are never wrapped, so that they can be clicked and pasted. */
  private void card(Block.Card card) {
    String indent = "   ";
    heading(card.title());
    for (String text :
        List.of(String.join(", ", card.gains()) + " (" + card.basis() + ").", card.text())) {
      Screen.wrap(Text.printable(text), screen.width() - indent.length())
          .forEach(line -> lines.add(indent + line));
    }
    card.links().stream()
        .limit(1)
        .forEach(url -> lines.add(indent + "See: " + Text.printable(url)));
    card.steps()
        .forEach(
            step -> lines.add(indent + step.purpose() + ": " + Text.printable(step.command())));
  }

  private void verbatim(String text) {
    text.lines().forEach(line -> lines.add("  " + Text.printable(line)));
  }

  private void heading(String text) {
    if (!text.isEmpty()) {
      gap();
      Screen.wrap(Text.printable(text), screen.width())
          .forEach(line -> lines.add(screen.bold(line)));
    }
  }

  private void bullets(String bullet, List<String> items) {
    if (!items.isEmpty()) {
      gap();
    }
    for (String item : items) {
      String lead = bullet;
      for (String line : Screen.wrap(Text.printable(item), screen.width() - bullet.length())) {
        lines.add(lead + line);
        lead = " ".repeat(bullet.length());
      }
    }
  }

  private void gap() {
    if (!lines.isEmpty() && !lines.get(lines.size() - 1).isEmpty()) {
      lines.add("");
    }
  }
}
