/**
 * The one reader of workflows. It says what a job does, which events start it and what GitHub calls
 * it.
 */
@NullMarked
package furlong.workflow;

import org.jspecify.annotations.NullMarked;
