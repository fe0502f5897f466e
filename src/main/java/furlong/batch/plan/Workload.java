package furlong.batch.plan;

import java.util.Map;
import java.util.function.Function;

/** What an attempt runs. */
public sealed interface Workload permits Cell, UserCommand, ComparedCommands, UserWorkflow {
  /** The {@code fixture} of its measurements. */
  String fixtureName();

  /** The {@code scenario} of its measurements. */
  String scenarioName();

  /** What tells it from the batch's other workloads in a line of progress; empty if it is alone. */
  default String label() {
    return "";
  }

  /** Each program that it is known to need on the machine, with how to get it. */
  default Map<String, String> programs() {
    return Map.of();
  }

  /** Whether its output goes to the user's terminal. */
  default boolean showsOutput() {
    return false;
  }

  /** Whether it reads Furlong's stdin, which only a single attempt can. */
  default boolean withInput() {
    return false;
  }

  /** How many separately billed jobs one attempt may be. */
  default int jobs() {
    return 1;
  }

  /** How many they can be at most, where only the attempt itself tells. */
  default int mostJobs() {
    return jobs();
  }

  /** Whether some of those jobs run on a runner without a price, whatever the arm. */
  default boolean unpriced() {
    return false;
  }

  /**
   * What runs once on each arm, unmeasured, before this in a warmed batch. Equal ones are run once.
   */
  default Workload warmUp() {
    return this;
  }

  /**
   * An exhaustive switch, which Java 17 lacks: a new kind fails to compile wherever it is missed.
   */
  <T> T match(
      Function<Cell, T> cell,
      Function<UserCommand, T> command,
      Function<ComparedCommands, T> compared,
      Function<UserWorkflow, T> workflow);
}
