/**
 * The commands of the timing ledger, which are those of {@code crabbox bench}, and their reports.
 */
@NullMarked
package furlong.bench;

import org.jspecify.annotations.NullMarked;
