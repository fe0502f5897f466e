/**
 * The command {@code race}: it runs harmless copies of the user's own workflow on throwaway
 * branches, one for each arm.
 *
 * <p>Before anything is pushed, {@code WorkflowRace} has {@code Race} make each arm's copies (see
 * {@link furlong.race.copy}), and shows {@code RacePlanReport}. All that a resumed race needs is
 * then in the batch's plan.
 *
 * <p>{@code PushTrigger} starts each run by a push of {@code ArmFiles}, and {@code RacedRun} reads
 * the run. Each arm's first run is not measured. {@code FirstRun} drops the jobs that fail it on
 * the baseline, and {@code KeptJobs} gives the baseline's runner back to those that fail it only on
 * another arm.
 */
@NullMarked
package furlong.race;

import org.jspecify.annotations.NullMarked;
