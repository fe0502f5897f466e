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

  /** A command to copy, which is never wrapped. */
  record Code(String text) implements Block {}

  /** Folded in Markdown and HTML; a plain section in the terminal. */
  record Details(String summary, List<Block> blocks) implements Block {}
}
