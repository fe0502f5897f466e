/** What the imported jobs cost in a month, and would cost on other runners. */
@NullMarked
package furlong.forecast.analysis;

import org.jspecify.annotations.NullMarked;
