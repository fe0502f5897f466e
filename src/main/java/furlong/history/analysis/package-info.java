/**
 * Imported jobs as workflows and runs, small enough to hold a million, with what they cost and how
 * long people wait for them.
 */
@NullMarked
package furlong.history.analysis;

import org.jspecify.annotations.NullMarked;
