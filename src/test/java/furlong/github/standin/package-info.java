/**
 * A GitHub on loopback, with a real git repository behind it and runs that play out on a given
 * clock.
 */
@NullMarked
package furlong.github.standin;

import org.jspecify.annotations.NullMarked;
