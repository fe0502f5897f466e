package furlong.ledger;

import java.util.Arrays;

/** A short ASCII text, laid out so that a buffer is compared with it eight bytes at a time. */
final class Spelling {
  final String text;
  final int length;

  private final long[] whole;
  private final long rest;
  private final long restMask;

  Spelling(String text) {
    this.text = text;
    this.length = text.length();
    long[] words = new long[length / Long.BYTES + 1];
    for (int i = 0; i < length; i++) {
      words[i / Long.BYTES] |= (long) text.charAt(i) << (i % Long.BYTES * Byte.SIZE);
    }
    this.whole = Arrays.copyOf(words, words.length - 1);
    this.rest = words[words.length - 1];
    this.restMask = (1L << (length % Long.BYTES * Byte.SIZE)) - 1;
  }

  /** Whether the bytes from {@code from} up to {@code to} begin with it. */
  boolean begins(Bytes buffer, int from, int to) {
    if (length > to - from) {
      return false;
    }
    int at = from;
    for (long word : whole) {
      if (buffer.word(at) != word) {
        return false;
      }
      at += Long.BYTES;
    }
    return (buffer.word(at) & restMask) == rest;
  }
}
