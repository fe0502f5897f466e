/**
 * The commands {@code grade} and {@code corpus}: they grade test selectors, and prove the cases
 * that those are graded on.
 *
 * <p>A selector runs only the tests that a change may affect. Its worst fault is a <em>wrong
 * green</em>: it passes a change that breaks a test. There are two procedures to look for one, and
 * both end in a {@link Grade} of {@link Mark}s and a {@link GradeReport}.
 *
 * <ul>
 *   <li>On a suite, each case says what it breaks, so {@link Grader} holds the selector's report
 *       against that claim by {@link Rules}. {@link Prover} checks the claims themselves.
 *   <li>On the user's repository nothing is known in advance. {@link RepositoryGrader} breaks a
 *       {@link FileSample} one file at a time, and {@link GreenCheck} lets full runs decide which
 *       of the selector's greens were wrong.
 * </ul>
 */
@NullMarked
package furlong.grade;

import org.jspecify.annotations.NullMarked;
