/** The {@code ci-bench/1} result file. */
@NullMarked
package furlong.store.results;

import org.jspecify.annotations.NullMarked;
