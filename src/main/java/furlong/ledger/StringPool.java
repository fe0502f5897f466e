package furlong.ledger;

import java.util.Arrays;

/**
 * Gives the same string for the same characters, as long as it remembers them. A store repeats a
 * few names millions of times, and this saves making and hashing each anew. It is for one thread.
 */
final class StringPool {
  private static final int SLOT_BITS = 12;
  private static final int LONGEST = 200;

  private final char[][] spellings = new char[1 << SLOT_BITS][];
  private final String[] texts = new String[1 << SLOT_BITS];

  String of(char[] buffer, int from, int length) {
    if (length < 2 || length > LONGEST) {
      return new String(buffer, from, length);
    }
    int to = from + length;
    // A few characters tell nearly all names apart, and a clash costs only a new string.
    int hash =
        (((length * 31 + buffer[from]) * 31 + buffer[from + length / 2]) * 31 + buffer[to - 2]) * 31
            + buffer[to - 1];
    int slot = (hash * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
    char[] known = spellings[slot];
    if (known == null || !Arrays.equals(known, 0, known.length, buffer, from, to)) {
      spellings[slot] = Arrays.copyOfRange(buffer, from, to);
      texts[slot] = new String(buffer, from, length);
    }
    return texts[slot];
  }
}
