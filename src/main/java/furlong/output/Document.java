package furlong.output;

import java.util.List;

/**
 * A report as people read it. Every string is plain text: each format escapes it in its own way.
 *
 * @param title what the report is about; the terminal leaves it out
 * @param headline the answer, in a sentence that can be quoted
 * @param caveats what limits the answer; every format shows them, last
 */
public record Document(String title, String headline, List<Block> blocks, List<String> caveats) {
  public Document {
    blocks = List.copyOf(blocks);
    caveats = List.copyOf(caveats);
  }
}
