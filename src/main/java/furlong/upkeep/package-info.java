/**
 * The commands {@code resume}, {@code clean} and {@code doctor}, which serve the batches of every
 * feature.
 */
@NullMarked
package furlong.upkeep;

import org.jspecify.annotations.NullMarked;
