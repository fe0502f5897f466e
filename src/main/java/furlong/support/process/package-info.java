/** The only place that starts programs, and the surroundings that they and Furlong run in. */
@NullMarked
package furlong.support.process;

import org.jspecify.annotations.NullMarked;
