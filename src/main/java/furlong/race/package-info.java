/**
 * The command {@code race}: it runs harmless copies of the user's own workflow on throwaway
 * branches.
 */
@NullMarked
package furlong.race;

import org.jspecify.annotations.NullMarked;
