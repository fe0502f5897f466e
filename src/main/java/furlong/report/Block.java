package furlong.report;

import java.util.List;

/** A part of a {@link Document}. */
public sealed interface Block
    permits Block.Heading, Block.Paragraph, Block.Bullets, Block.Code, Block.Details, Table, Chart {
  /** Begins a section. */
  record Heading(String text) implements Block {}

  /** Running text. */
  record Paragraph(String text) implements Block {}

  /** A list. */
  record Bullets(List<String> items) implements Block {}

  /**
   * A log, a diff or a command, which is never wrapped.
   *
   * @param exact whether it keeps its paths and its length in every format
   */
  record Code(String text, boolean exact) implements Block {
    public Code(String text) {
      this(text, false);
    }

    /** A command made of the user's own words, which must run as it is shown. */
    public static Code toPaste(String command) {
      return new Code(command, true);
    }
  }

  /** Folded in Markdown and HTML; a plain section in the terminal. */
  record Details(String summary, List<Block> blocks) implements Block {}
}
