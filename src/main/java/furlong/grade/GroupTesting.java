package furlong.grade;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Finds the few items that fail among many, by trying several at once and bisecting a group that
 * fails. This is Hwang's binary splitting, with the share of failures estimated as it goes.
 */
final class GroupTesting<T> {
  private static final double EXPECTED_SHARE = 0.05;
  private static final int WEIGHT_OF_EXPECTATION = 10;

  private final Trial<T> trial;
  private final Deque<T> undecided;
  private int decided;
  private int suspects;

  /** What tries the items, and hears the results. */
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
    // One of the first `size` fails. What lies beyond a half that fails is as unknown as before.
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
