package furlong.output;

import java.util.List;

/**
 * A report as people read it. Every string is plain text: each renderer escapes it in its own way.
 *
 * @param title what the report is about; the terminal leaves it out
 * @param headline the answer, in a sentence that can be quoted
 * @param caveats what limits the answer; every renderer shows them, last
 */
public record Document(String title, String headline, Body body, List<String> caveats) {
  public Document {
    caveats = List.copyOf(caveats);
  }

  /** A document whose blocks come in the same order for every renderer. */
  public Document(String title, String headline, List<Block> blocks, List<String> caveats) {
    this(title, headline, () -> blocks, caveats);
  }

  /**
   * What stands between the headline and the caveats. One list of blocks suits most reports, since
   * a renderer skips the blocks that it cannot show. A report that would lead with other things
   * where they can be folded or drawn offers those arrangements too, and each renderer takes the
   * richest that it can show.
   */
  public interface Body {
    /** The blocks for a reader who sees all text at once, and no picture. */
    List<Block> plain();

    /** The blocks for a reader who can unfold details, but sees no picture. */
    default List<Block> folded() {
      return plain();
    }

    /** The blocks for a reader who can unfold details and sees charts. */
    default List<Block> illustrated() {
      return folded();
    }
  }
}
