/** The command {@code compare}, and the gate that every comparison can have. */
@NullMarked
package furlong.compare;

import org.jspecify.annotations.NullMarked;
