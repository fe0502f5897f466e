/** A workflow file as a tree that keeps its lines and the spelling of its values. */
@NullMarked
package furlong.workflow.yaml;

import org.jspecify.annotations.NullMarked;
