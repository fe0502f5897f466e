/** Lasting changes in each series of a ledger. */
@NullMarked
package furlong.analysis.trend;

import org.jspecify.annotations.NullMarked;
