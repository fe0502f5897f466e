package furlong.grade;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Finds the few items that fail among many, by trying several at once and bisecting a group that
 * fails. This is Hwang's binary splitting, with the share of failures estimated as it goes.
 *
 * <p>For example, let the 10th of 40 items be the only one that fails. At the expected share of 5%,
 * the first group has 14 items:
 *
 * <pre>
 * 1-14   fails
 * 1-7    passes
 * 8-10   fails     11-14 are undecided again
 * 8      passes
 * 9      passes    so 10 is a suspect, without a run of its own
 * 11-19, 20-32 and 33-40 pass
 * </pre>
 *
 * <p>That takes 8 runs in place of 40. Groups shrink as more items fail, down to one item each.
 */
final class GroupTesting<T> {
  private static final double EXPECTED_SHARE = 0.05;
  private static final int WEIGHT_OF_EXPECTATION = 10;

  private final Trial<T> trial;
  private final Deque<T> undecided;
  private int decided;
  private int suspects;

  /** Tries groups of items, and is told of each suspect. */
  interface Trial<T> {
    /** A group that passes clears all its items. */
    boolean passes(List<T> group) throws InterruptedException;

    /** An item that fails alone, or is the last one left of a group that failed. */
    void suspect(T item) throws InterruptedException;
  }

  private GroupTesting(List<T> items, Trial<T> trial) {
    this.trial = trial;
    this.undecided = new ArrayDeque<>(items);
  }

  /** Ends when each item was in a group that passed, or is a suspect. */
  static <T> void search(List<T> items, Trial<T> trial) throws InterruptedException {
    GroupTesting<T> search = new GroupTesting<>(items, trial);
    while (!search.undecided.isEmpty()) {
      search.tryNextGroup();
    }
  }

  private void tryNextGroup() throws InterruptedException {
    // A run tells most when it is as likely to pass as to fail.
    double share =
        (suspects + EXPECTED_SHARE * WEIGHT_OF_EXPECTATION) / (decided + WEIGHT_OF_EXPECTATION);
    int size =
        (int)
            Math.max(1, Math.min(undecided.size(), Math.round(Math.log(0.5) / Math.log1p(-share))));
    if (clears(size)) {
      return;
    }
    // One of the first `size` items fails. When the first half of them fails, nothing is learnt of
    // the second half, which stays undecided.
    while (size > 1) {
      int half = size / 2;
      size = clears(half) ? size - half : half;
    }
    decided++;
    suspects++;
    trial.suspect(undecided.remove());
  }

  private boolean clears(int first) throws InterruptedException {
    boolean passes = trial.passes(undecided.stream().limit(first).toList());
    for (int i = 0; passes && i < first; i++) {
      undecided.remove();
      decided++;
    }
    return passes;
  }
}
