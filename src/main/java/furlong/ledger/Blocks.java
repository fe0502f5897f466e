package furlong.ledger;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Cuts a stream into blocks of whole lines, which can then be parsed side by side. */
final class Blocks {
  static final int LONGEST_LINE = 10 << 20;

  /**
   * A block is small enough that it and its records stay in the processor's cache, and are garbage
   * before the next collection.
   */
  static final int USUAL_SIZE = 256 << 10;

  private final InputStream in;
  private final int size;
  private byte[] rest = new byte[0];
  private long filledSoFar;
  private boolean ended;

  Blocks(InputStream in, int size) {
    this.in = in;
    this.size = size;
  }

  /**
   * Puts the next whole lines into the buffer. A line that is over the limit ends the stream, and
   * is not read to its end.
   *
   * @return the block's number from 0, or -1 if there are no more
   */
  synchronized long fill(LineBuffer buffer) throws IOException {
    if (ended) {
      return -1;
    }
    int filled = rest.length;
    System.arraycopy(rest, 0, buffer.room(filled), 0, filled);
    while (true) {
      int searched = filled;
      int wanted = Math.max(size, filled);
      byte[] bytes = buffer.room(filled + wanted);
      filled += in.readNBytes(bytes, filled, wanted);
      int end = filled;
      while (end > searched && bytes[end - 1] != '\n') {
        end--;
      }
      ended = filled < searched + wanted || (end == searched && filled > LONGEST_LINE);
      if (ended || end > searched) {
        buffer.holds(ended ? filled : end);
        rest = Arrays.copyOfRange(bytes, end, filled);
        return filledSoFar++;
      }
    }
  }

  synchronized boolean hasNext() {
    return !ended;
  }

  synchronized long count() {
    return filledSoFar;
  }
}
