package furlong.machines.shell;

import furlong.batch.Attempt;
import furlong.batch.Capacity;
import furlong.batch.Status;
import furlong.support.input.Problems;
import java.io.IOException;
import java.util.List;

/** The machine behind one arm, for the length of a batch. */
interface Host {
  /** Adds what would keep the batch's work from running here. */
  void check(Problems problems) throws IOException, InterruptedException;

  List<Capacity> needs();

  /** Whether the attempt's warm-up must run first, though the batch has run it before. */
  default boolean lacksWarmUp(Attempt attempt) {
    return false;
  }

  /** Whether the next attempt will find a leased machine that it can use. */
  default boolean keepsLease() {
    return false;
  }

  /** A session that is not yet open. */
  Session session(Attempt attempt, Timeline timeline);

  /** Decides whether an attempt that is over says something about its arm. */
  default Status review(Attempt attempt, Status.Finished result)
      throws IOException, InterruptedException {
    return result;
  }

  /** Removes what a process that died left of this attempt on a machine that outlives it. */
  default void recover(String key) throws IOException, InterruptedException {}

  /** Ends what is billed by the clock. If that fails, {@link #close} tries again. */
  default void stop() throws InterruptedException {}

  /** Gives up whatever is kept between attempts. */
  void close() throws IOException, InterruptedException;
}
