/** The command {@code forecast} and its report. */
@NullMarked
package furlong.forecast;

import org.jspecify.annotations.NullMarked;
