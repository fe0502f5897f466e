/** Reads and validates fixtures, scenarios and arms; applies edits; makes trees. */
@NullMarked
package furlong.suite;

import org.jspecify.annotations.NullMarked;
