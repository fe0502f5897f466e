/** What jobs cost: each runner's price, what GitHub does not bill, and a plan's free minutes. */
@NullMarked
package furlong.analysis.billing;

import org.jspecify.annotations.NullMarked;
