/**
 * Imported jobs as workflows and runs, small enough to hold a million, and what they would cost if
 * something changed.
 */
@NullMarked
package furlong.analysis.history;

import org.jspecify.annotations.NullMarked;
