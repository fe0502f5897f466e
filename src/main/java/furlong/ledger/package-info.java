/** The append-only JSONL store of timings, in crabbox's format, and its streaming reader. */
@NullMarked
package furlong.ledger;

import org.jspecify.annotations.NullMarked;
