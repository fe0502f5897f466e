package furlong.batch.plan;

import java.util.Map;

/** What an attempt runs. */
public sealed interface Workload permits Cell, UserCommand, ComparedCommands, UserWorkflow {
  /** The {@code fixture} of its measurements. */
  String fixtureName();

  /** The {@code scenario} of its measurements. */
  String scenarioName();

  /**
   * What tells this workload from the batch's others in a line of progress; empty if there are no
   * others.
   */
  default String label() {
    return "";
  }

  /** Each program that the workload is known to need on the machine, with how to get it. */
  default Map<String, String> programs() {
    return Map.of();
  }

  /** How many separately billed jobs one attempt may be. */
  default int jobs() {
    return 1;
  }

  /**
   * The most jobs that one attempt can be, for a workload whose number of jobs shows only when it
   * runs.
   */
  default int mostJobs() {
    return jobs();
  }

  /** Whether some of an attempt's jobs run on a runner without a price, whatever the arm. */
  default boolean unpriced() {
    return false;
  }

  /**
   * What runs once on each arm, unmeasured, before this workload in a warmed batch. Workloads with
   * equal warm-ups share one.
   */
  default Workload warmUp() {
    return this;
  }
}
