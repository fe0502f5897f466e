/** The command {@code ab}: which of two commands, commits or CPU counts is faster. */
@NullMarked
package furlong.ab;

import org.jspecify.annotations.NullMarked;
