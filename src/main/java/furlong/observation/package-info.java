/** The values that everything shares, and the {@code ci-bench/1} file. Imports nothing of ours. */
@NullMarked
package furlong.observation;

import org.jspecify.annotations.NullMarked;
