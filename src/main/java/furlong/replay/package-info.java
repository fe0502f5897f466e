/**
 * Runs the imported history through the workflow files as edited. It is the only place that prices
 * a change, and the only judge of what a change loses.
 *
 * <p>The replay decides again only what the edit changes; all else stays as it was recorded. Take
 * an edit that drops {@code needs: lint} from a job {@code test}:
 *
 * <ol>
 *   <li>{@code PastEvent} groups the runs that one push started.
 *   <li>{@code Mapping} expands the workflows under that event, before and after, and finds that
 *       each leg is the one that it was.
 *   <li>{@code LegTimes} gives {@code test} its recorded time. Where {@code lint} failed and {@code
 *       test} was skipped, it gives its usual time, as an estimate.
 *   <li>{@code RunSchedule} starts it with the run, after its recorded queue.
 *   <li>{@code Replayed} adds up the bill and the wait, {@code PastLosses} what is no longer
 *       tested, and {@code Situations} asks the same of the events that a month may lack.
 * </ol>
 */
@NullMarked
package furlong.replay;

import org.jspecify.annotations.NullMarked;
