package furlong.batch;

import furlong.model.Arm;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The code behind a kind of arm. One instance serves one batch, and is called from one thread.
 *
 * <p>The scheduler journals each key before {@link #start}. After a crash it calls {@link #find} on
 * a new instance instead. A fault of one attempt is a measurement with the outcome {@code error}.
 * An exception stops the whole batch, which stays resumable; a {@code BadInputException} should say
 * what to put right. Ctrl-C is an interrupt.
 */
public interface Driver {
  /**
   * Refuses, before anything is spent, what cannot work on these arms. It runs again when a batch
   * resumes.
   *
   * @return the commit that the work is based on, if the driver knows it
   */
  Optional<String> check(List<Arm> arms) throws IOException, InterruptedException;

  /** What an attempt on this arm occupies from its start to its release. */
  List<Capacity> needs(Arm arm);

  /**
   * How long until these attempts of one round can be started together, given the provider's rate
   * limits.
   */
  default Duration readyIn(List<Attempt> round) {
    return Duration.ZERO;
  }

  /**
   * Whether what a warm-up left on this arm outlives {@link #close}. If not, a resumed batch warms
   * it again.
   */
  default boolean staysWarm(Arm arm) {
    return true;
  }

  /** Whether the attempt, if it started now, would run on a machine that is leased already. */
  default boolean reusesLease(Attempt attempt) {
    return false;
  }

  /** Starts the attempt without waiting for its end. */
  void start(Attempt attempt) throws IOException, InterruptedException;

  /** Adopts what an earlier process started under this key; false if there is nothing to poll. */
  boolean find(Attempt attempt) throws IOException, InterruptedException;

  /** Where a started or found attempt stands. It may be called sooner than was asked for. */
  Status poll(Attempt attempt) throws IOException, InterruptedException;

  /**
   * The most that an attempt in flight can have cost, in its arm's currency, if it is cancelled
   * now. Absent where its age and its arm's price tell that.
   */
  default Optional<BigDecimal> accruedCost(Attempt attempt) {
    return Optional.empty();
  }

  /** Stops a started or found attempt. It does nothing to one that is over. */
  void cancel(Attempt attempt) throws IOException, InterruptedException;

  /** Removes what this key alone used, whichever process made it. It may be repeated. */
  void release(Attempt attempt) throws IOException, InterruptedException;

  /**
   * Removes all that the batch still holds, going by its notes. It is called when the batch ends or
   * is stopped, and by {@code clean}, perhaps with no {@link #check} before it. It throws if
   * something may be left.
   */
  void close() throws IOException, InterruptedException;
}
