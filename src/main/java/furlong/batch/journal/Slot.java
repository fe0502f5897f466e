package furlong.batch.journal;

/**
 * A place in the plan that needs one finished attempt.
 *
 * @param workload an index into the plan's workloads or, in round 0, into its warm-ups
 * @param arm an index into the plan's arms
 */
public record Slot(int workload, int round, int arm) {}
