package furlong.machines.github;

import furlong.batch.Attempt;
import furlong.batch.Capacity;
import furlong.batch.Driver;
import furlong.batch.Status;
import furlong.model.Arm;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** How a {@link GitHubDriver} starts its runs, and what it reads from them. */
public interface RunTrigger {
  /** Refuses what cannot work, and gives the commit that the work is based on. */
  String check(Connection github, List<Arm> arms) throws IOException, InterruptedException;

  List<Capacity> needs(Arm arm);

  boolean staysWarm(Arm arm);

  /** See {@link Driver#needsAnotherWarmUp}. */
  default boolean needsAnotherWarmUp(Arm arm) {
    return false;
  }

  /** Whether the round must wait for a run that is in flight. */
  default boolean holdsBack(List<Attempt> round) {
    return false;
  }

  /** How many content-creating requests it takes to start these attempts. */
  int writesFor(Connection github, List<Attempt> round);

  void start(Connection github, Attempt attempt) throws IOException, InterruptedException;

  Status poll(Connection github, Attempt attempt) throws IOException, InterruptedException;

  /** See {@link Driver#accruedCost}. */
  default Optional<BigDecimal> accruedCost(Connection github, Attempt attempt) {
    return Optional.empty();
  }

  /** Forgets the attempt's run, and removes what it alone used. */
  void release(Connection github, Attempt attempt) throws IOException, InterruptedException;

  /** Whether the batch's notes name something that outlives its runs and branches. */
  default boolean hasLeftovers() {
    return false;
  }

  default void removeLeftovers(Connection github) throws IOException, InterruptedException {}
}
