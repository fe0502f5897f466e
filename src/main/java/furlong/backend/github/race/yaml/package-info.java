/** A workflow file as a tree that keeps its lines and the spelling of its values. */
@NullMarked
package furlong.backend.github.race.yaml;

import org.jspecify.annotations.NullMarked;
