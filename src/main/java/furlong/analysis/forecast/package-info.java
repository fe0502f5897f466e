/** What the imported jobs cost in a month, and would cost on other runners. */
@NullMarked
package furlong.analysis.forecast;

import org.jspecify.annotations.NullMarked;
