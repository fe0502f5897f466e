/**
 * The entry points and the list of commands. The whole program is one call that takes arguments,
 * variables and streams.
 */
@NullMarked
package furlong.cli;

import org.jspecify.annotations.NullMarked;
