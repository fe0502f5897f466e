/**
 * The command {@code audit}: it reads the history and the checkout, and writes the report or a
 * patch.
 */
@NullMarked
package furlong.audit;

import org.jspecify.annotations.NullMarked;
