/** A ledger's records summed up by group, and the policy that gates on them, by crabbox's rules. */
@NullMarked
package furlong.bench.analysis;

import org.jspecify.annotations.NullMarked;
