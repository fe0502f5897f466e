/**
 * Finds where a series of times changes its level for good. {@code trend} and {@code audit} share
 * it.
 */
@NullMarked
package furlong.compare.change;

import org.jspecify.annotations.NullMarked;
