/** Puts the finished jobs of GitHub Actions in the ledger, each once. */
@NullMarked
package furlong.history.importing;

import org.jspecify.annotations.NullMarked;
