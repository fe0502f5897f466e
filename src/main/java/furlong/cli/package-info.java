/**
 * The commands: thin, and all reached through one call that takes arguments, environment and
 * streams.
 */
@NullMarked
package furlong.cli;

import org.jspecify.annotations.NullMarked;
