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
   * Refuses, before anything is spent, what cannot work on these arms. The check runs again when a
   * batch resumes.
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

  /** Whether the warm-up that has just finished on this arm must be made again before any round. */
  default boolean needsAnotherWarmUp(Arm arm) {
    return false;
  }

  /** Whether the attempt, if it started now, would run on a machine that is leased already. */
  default boolean reusesLease(Attempt attempt) {
    return false;
  }

  /** Starts the attempt without waiting for its end. */
  void start(Attempt attempt) throws IOException, InterruptedException;

  /** Adopts what an earlier process started under this key; false if there is nothing to poll. */
  boolean find(Attempt attempt) throws IOException, InterruptedException;

  /**
   * Where a started or found attempt stands. The scheduler may ask sooner than the last answer
   * suggested.
   */
  Status poll(Attempt attempt) throws IOException, InterruptedException;

  /**
   * The most that an attempt in flight can have cost, in its arm's currency, if it is cancelled
   * now. The answer is empty where the attempt's age and its arm's price are enough to work that
   * out.
   */
  default Optional<BigDecimal> accruedCost(Attempt attempt) {
    return Optional.empty();
  }

  /** Stops a started or found attempt, and does nothing to an attempt that is over. */
  void cancel(Attempt attempt) throws IOException, InterruptedException;

  /**
   * Removes what this attempt alone used, whichever process made it. Calling this again does no
   * harm.
   */
  void release(Attempt attempt) throws IOException, InterruptedException;

  /**
   * Removes all that the batch still holds, going by the batch's notes, and throws if something may
   * be left. This is called when the batch ends or is stopped, and by {@code clean}, perhaps with
   * no {@link #check} before it.
   */
  void close() throws IOException, InterruptedException;
}
