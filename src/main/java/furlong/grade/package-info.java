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
 *   <li>On the user's repository nothing is known in advance. {@link RepositoryGrader} draws a
 *       {@link ChangeSample}, and {@link Trials} holds the selector against a full run on each
 *       change. Only a {@link Failure} of a test counts, not one of the build.
 * </ul>
 */
@NullMarked
package furlong.grade;

import org.jspecify.annotations.NullMarked;
