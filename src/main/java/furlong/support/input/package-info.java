/** The errors of bad input, and the one JSON mapper. */
@NullMarked
package furlong.support.input;

import org.jspecify.annotations.NullMarked;
