/** Lasting changes in each series of a ledger. */
@NullMarked
package furlong.trend.analysis;

import org.jspecify.annotations.NullMarked;
