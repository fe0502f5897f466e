/** The one small interface behind every kind of arm, and the values that cross it. */
@NullMarked
package furlong.backend;

import org.jspecify.annotations.NullMarked;
