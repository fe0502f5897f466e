package furlong.machines.github;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.model.Arm;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the arms that no runner serves, as when the account lacks their vendor. An arm gets no
 * second run until a runner has taken its first, and if no runner takes the first, the arm is given
 * up.
 */
final class UnprovenRunners {
  private static final String SERVED_NOTE = "github/served/";

  private final BatchContext context;

  /** The arms that wait for their first runner, by the keys of their runs. */
  private final Map<String, Arm> waiting = new HashMap<>();

  UnprovenRunners(BatchContext context) {
    this.context = context;
  }

  boolean isWaiting(Arm arm) {
    return waiting.containsValue(arm);
  }

  void learn(Attempt attempt, FollowedRun run) throws IOException {
    Arm arm = attempt.arm();
    if (isServed(arm)) {
      forget(attempt);
    } else if (run.hasBegun()) {
      context.notes().put(SERVED_NOTE + arm.name(), "");
      forget(attempt);
    } else {
      waiting.put(attempt.key(), arm);
    }
  }

  void giveUpIfUnserved(Attempt attempt, EndedRun run, String why) throws IOException {
    Arm arm = attempt.arm();
    if (run.gotNoRunner() && !isServed(arm)) {
      context.caveat(
          "unserved/" + arm.name(),
          "Arm "
              + arm.name()
              + " is given up, since its first run never got a runner: "
              + why
              + ". A vendor's runners need its app on this repository.");
      context.giveUp(arm);
    }
  }

  void forget(Attempt attempt) {
    waiting.remove(attempt.key());
  }

  private boolean isServed(Arm arm) {
    return context.notes().get(SERVED_NOTE + arm.name()).isPresent();
  }
}
