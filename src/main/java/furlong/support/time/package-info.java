/** Durations and dates as people type them, the clock, and waiting. */
@NullMarked
package furlong.support.time;

import org.jspecify.annotations.NullMarked;
