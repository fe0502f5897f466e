/** Checkouts, commits and throwaway copies. */
@NullMarked
package furlong.git;

import org.jspecify.annotations.NullMarked;
