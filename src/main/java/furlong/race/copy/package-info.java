/** Makes the copies of a workflow that a race runs. */
@NullMarked
package furlong.race.copy;

import org.jspecify.annotations.NullMarked;
