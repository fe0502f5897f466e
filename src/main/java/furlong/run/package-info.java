/** The commands that make, check and race a suite's cells. */
@NullMarked
package furlong.run;

import org.jspecify.annotations.NullMarked;
