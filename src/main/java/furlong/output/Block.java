package furlong.output;

import java.util.List;

/**
 * A part of a {@link Document}. A block says what it is, and each renderer decides whether and how
 * to show it.
 */
public sealed interface Block
    permits Block.Heading,
        Block.Paragraph,
        Block.Bullets,
        Block.Code,
        Block.Log,
        Block.Section,
        Block.Details,
        Block.Figures,
        Block.Card,
        Table,
        Chart {
  /** Begins a section. */
  record Heading(String text) implements Block {}

  /** Running text. */
  record Paragraph(String text) implements Block {}

  /** A list. */
  record Bullets(List<String> items) implements Block {}

  /**
   * A log, a diff or a command, which is never wrapped.
   *
   * @param command whether it is one to paste, which must run as it is shown
   */
  record Code(String text, boolean command) implements Block {
    public Code(String text) {
      this(text, false);
    }

    public static Code toPaste(String command) {
      return new Code(command, true);
    }
  }

  /**
   * The end of a log. It is full of this machine's paths, so a renderer whose output gets passed
   * around leaves it out.
   */
  record Log(String text) implements Block {}

  /** The few figures that matter most. Only HTML shows them, so the text must give them too. */
  record Figures(List<Figure> figures) implements Block {
    /** A value, what it is, and a few words more. */
    public record Figure(String value, String name, String aside) {}
  }

  /**
   * One thing to do, with all that belongs to it.
   *
   * @param gains what it is worth, in a few words each
   * @param basis how sure that is
   * @param links the addresses of its evidence
   */
  record Card(
      String title,
      List<String> gains,
      String basis,
      String text,
      List<String> links,
      List<Step> steps)
      implements Block {
    /** A command to copy, and what it does. */
    public record Step(String purpose, String command) {}

    /** What a link is called where its address does not show: {@code run 123}. */
    public static String linkText(String url) {
      return "run " + url.substring(url.lastIndexOf('/') + 1);
    }
  }

  /**
   * A long part under its heading. A renderer folds it only where room is short, as in a comment.
   */
  record Section(String heading, List<Block> blocks) implements Block {}

  /** A part that few readers need. A renderer folds it if it can. */
  record Details(String summary, List<Block> blocks) implements Block {}
}
