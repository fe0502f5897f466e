/** Puts the finished jobs of GitHub Actions in the ledger, each once. */
@NullMarked
package furlong.github.history;

import org.jspecify.annotations.NullMarked;
