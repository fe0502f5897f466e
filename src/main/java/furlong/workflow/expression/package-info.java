/** The expressions of GitHub Actions, and what can be known of their values before a run. */
@NullMarked
package furlong.workflow.expression;

import org.jspecify.annotations.NullMarked;
