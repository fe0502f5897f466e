/** The command {@code trend} and its report. */
@NullMarked
package furlong.trend;

import org.jspecify.annotations.NullMarked;
