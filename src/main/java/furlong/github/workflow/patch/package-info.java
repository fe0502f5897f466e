/** Reads what a workflow already has, and makes the edits that an audit proposes. */
@NullMarked
package furlong.github.workflow.patch;

import org.jspecify.annotations.NullMarked;
