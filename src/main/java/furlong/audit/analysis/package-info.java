/**
 * What to change in a team's CI, and what each change saves. Each kind of action is one {@code
 * ActionFinder}.
 */
@NullMarked
package furlong.audit.analysis;

import org.jspecify.annotations.NullMarked;
