package furlong.ledger;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Cuts a stream into blocks of whole lines, which can then be parsed side by side. */
final class Blocks {
  static final int LONGEST_LINE = 10 << 20;

  /** Small enough that a block and its records stay in the processor's cache, and die young. */
  static final int USUAL_SIZE = 128 << 10;

  private final InputStream in;
  private final int size;
  private byte[] rest = new byte[0];
  private boolean ended;

  Blocks(InputStream in, int size) {
    this.in = in;
    this.size = size;
  }

  boolean hasNext() {
    return !ended;
  }

  /** The next lines. One that is over the limit is the last, and is not read to its end. */
  Block next() throws IOException {
    byte[] bytes = rest;
    int filled = rest.length;
    while (true) {
      int searched = filled;
      bytes = Arrays.copyOf(bytes, filled + Math.max(size, filled));
      filled += in.readNBytes(bytes, filled, bytes.length - filled);
      int end = filled;
      while (end > searched && bytes[end - 1] != '\n') {
        end--;
      }
      ended = filled < bytes.length || (end == searched && filled > LONGEST_LINE);
      if (ended) {
        return new Block(bytes, filled);
      } else if (end > searched) {
        rest = Arrays.copyOfRange(bytes, end, filled);
        return new Block(bytes, end);
      }
    }
  }
}
