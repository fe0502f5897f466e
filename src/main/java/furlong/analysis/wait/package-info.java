/**
 * How long people wait for a pull request's checks, which jobs decide it, and how that would
 * change.
 */
@NullMarked
package furlong.analysis.wait;

import org.jspecify.annotations.NullMarked;
