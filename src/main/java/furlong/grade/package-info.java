/**
 * The commands {@code grade} and {@code corpus}: they grade test selectors, and prove the cases
 * that those are graded on.
 */
@NullMarked
package furlong.grade;

import org.jspecify.annotations.NullMarked;
