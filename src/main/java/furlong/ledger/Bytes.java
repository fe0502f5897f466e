package furlong.ledger;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A buffer that grows, and is searched eight bytes at a time. Subtracting from all eight at once
 * sets the top bit of the first that is smaller, and of none before it.
 */
final class Bytes {
  private static final long ONES = 0x0101010101010101L;
  private static final long TOP_BITS = ONES << 7;

  private byte[] array = new byte[0];
  private ByteBuffer words = ByteBuffer.wrap(array);

  byte[] array() {
    return array;
  }

  /**
   * The array, with what it held, and at least this long. It has a word to spare, so that a search
   * may look past its end.
   */
  byte[] room(int size) {
    if (size + Long.BYTES > array.length) {
      array = Arrays.copyOf(array, size + size / 16 + Long.BYTES);
      words = ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    }
    return array;
  }

  /** Where the next line feed is, or {@code to}. */
  int lineEnd(int from, int to) {
    int at = from;
    while (at < to && array[at] != '\n') {
      at++;
    }
    return at;
  }

  /** Where the next quote, backslash, control character or byte beyond ASCII is, or {@code to}. */
  int plainTextEnd(int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long word = words.getLong(at);
      long found =
          (word
                  | (word - ONES * ' ')
                  | ((word ^ (ONES * '"')) - ONES)
                  | ((word ^ (ONES * '\\')) - ONES))
              & TOP_BITS;
      if (found != 0) {
        return Math.min(to, at + (Long.numberOfTrailingZeros(found) >> 3));
      }
    }
    return to;
  }

  long word(int at) {
    return words.getLong(at);
  }

  /** One character for each byte. */
  String latin1(int from, int to) {
    return new String(array, from, to - from, ISO_8859_1);
  }
}
