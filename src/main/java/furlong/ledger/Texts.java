package furlong.ledger;


import org.jspecify.annotations.Nullable;

/**
 * Gives the same string for the same ASCII bytes, as long as it remembers them. A store repeats a
 * few names millions of times, and this saves making and hashing each anew. It is for one thread.
 */
final class Texts {
  private static final int SLOT_BITS = 12;
  private static final int LONGEST = 200;

  private final @Nullable Spelling[] slots = new Spelling[1 << SLOT_BITS];

  String of(Bytes line, int from, int to) {
    byte[] buffer = line.array();
    int length = to - from;
    if (length < 2 || length > LONGEST) {
      return line.latin1(from, to);
    }
    // A few characters tell nearly all names apart, and a clash costs only a new string.
    int hash =
        (((length * 31 + buffer[from]) * 31 + buffer[from + length / 2]) * 31 + buffer[to - 2]) * 31
            + buffer[to - 1];
    int slot = (hash * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
    Spelling known = slots[slot];
    if (known == null || known.length != length || !known.begins(line, from, to)) {
      known = new Spelling(line.latin1(from, to));
      slots[slot] = known;
    }
    return known.text;
  }
}
