/**
 * Races the user's own workflow: makes harmless copies of it, and runs them on throwaway branches.
 */
@NullMarked
package furlong.driver.github.race;

import org.jspecify.annotations.NullMarked;
