/** Dated list prices and billing rules. */
@NullMarked
package furlong.pricing;

import org.jspecify.annotations.NullMarked;
