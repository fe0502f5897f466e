/** Proves the claims of adversarial cases, and grades test selectors on them. */
@NullMarked
package furlong.corpus;

import org.jspecify.annotations.NullMarked;
