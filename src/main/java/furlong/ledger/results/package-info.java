/** The {@code ci-bench/1} result file. */
@NullMarked
package furlong.ledger.results;

import org.jspecify.annotations.NullMarked;
