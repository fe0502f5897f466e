/**
 * Finds what each commit to a workflow did to the runs after it, beside what the replay predicts
 * from the runs before it.
 */
@NullMarked
package furlong.audit.changes;

import org.jspecify.annotations.NullMarked;
