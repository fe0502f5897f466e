/** Writes the workflows and the repository in which a suite runs on GitHub. */
@NullMarked
package furlong.machines.scaffold;

import org.jspecify.annotations.NullMarked;
