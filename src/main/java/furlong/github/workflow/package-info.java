/** Reads, copies and patches a repository's workflows. */
@NullMarked
package furlong.github.workflow;

import org.jspecify.annotations.NullMarked;
