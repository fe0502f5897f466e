/**
 * A batch's append-only file of events, and how the plan and the measurements are spelled in it.
 */
@NullMarked
package furlong.batch.journal;

import org.jspecify.annotations.NullMarked;
