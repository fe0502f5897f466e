package furlong.model;

import java.util.Arrays;
import org.apache.commons.numbers.arrays.Selection;
import org.jspecify.annotations.Nullable;

/**
 * A growing list of whole numbers. A ledger gives millions of them, so each takes four bytes until
 * one needs eight.
 */
public final class Samples {
  private static final int[] NONE = {};

  private int[] narrow = NONE;
  private long @Nullable [] wide;
  private int size;

  public int size() {
    return size;
  }

  public long get(int index) {
    return wide == null ? narrow[index] : wide[index];
  }

  public void add(long value) {
    if (size < narrow.length && value == (int) value) {
      narrow[size++] = (int) value;
    } else {
      addSlowly(value);
    }
  }

  public void clear() {
    size = 0;
  }

  public void addAll(Samples more) {
    for (int i = 0; i < more.size; i++) {
      add(more.get(i));
    }
  }

  /** Adds the value to the last number. Neither may be negative. */
  public void addToLast(long value) {
    long sum = get(size - 1) + value;
    set(size - 1, sum < 0 ? Long.MAX_VALUE : sum);
  }

  /** The exact median and 95th percentile. Finding them reorders the numbers. */
  public Spread spread() {
    if (size == 0) {
      return Spread.NONE;
    }
    int p95 = (int) ((95L * size + 99) / 100) - 1;
    if (wide == null) {
      Selection.select(narrow, 0, size, new int[] {(size - 1) / 2, size / 2, p95});
    } else {
      Arrays.sort(wide, 0, size);
    }
    long low = get((size - 1) / 2);
    long high = get(size / 2);
    // Both ways truncate toward zero, and neither can overflow.
    long median =
        (low < 0) != (high < 0)
            ? (low + high) / 2
            : low < 0 ? high + (low - high) / 2 : low + (high - low) / 2;
    return new Spread(size, median, size < Spread.FEWEST_FOR_P95 ? null : get(p95));
  }

  private void addSlowly(long value) {
    if (wide == null && size == narrow.length) {
      narrow = Arrays.copyOf(narrow, size + size / 2 + 2);
    } else if (wide != null && size == wide.length) {
      wide = Arrays.copyOf(wide, size + size / 2 + 2);
    }
    set(size++, value);
  }

  public void set(int index, long value) {
    if (wide == null && value != (int) value) {
      wide = Arrays.stream(narrow).asLongStream().toArray();
      narrow = NONE;
    }
    if (wide == null) {
      narrow[index] = (int) value;
    } else {
      wide[index] = value;
    }
  }
}
