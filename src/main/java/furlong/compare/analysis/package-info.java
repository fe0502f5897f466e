/**
 * Compares arms: measurements in; summaries, ratios with intervals, and findings out. It does no
 * I/O.
 *
 * <p>An <em>arm</em> is a machine or a variant under test. A <em>cell</em> is one piece of work,
 * and a <em>round</em> runs it once on each arm. {@link Analysis} sorts the attempts into cells,
 * and then takes each arm through these steps against the baseline:
 *
 * <ol>
 *   <li>{@link RatioEvidence} pairs the two arms' attempts by round, and averages the logarithms of
 *       their ratios into a {@link LogRatio}.
 *   <li>{@link EvidenceThreshold} says how wide that estimate's interval must be, given how many
 *       arms there are and how often the results could be looked at.
 *   <li>{@link Judgement} reads a {@link Finding} from the interval, or says what prevents one.
 * </ol>
 *
 * <p>For example, an arm whose rounds took 0.58, 0.62, 0.60 and 0.60 of the baseline's time has a
 * ratio of 0.60. An interval of 0.5 to 0.7 around that is {@code faster}, and one of 0.3 to 1.2 is
 * {@code undecided}. A ratio near 1 whose interval, say 0.97 to 1.02, lies within the margin of 5%
 * is {@code equivalent}.
 *
 * <p>{@link AcrossCells} combines the cells, {@link Ranking} and {@link Pick} choose an arm, and
 * {@link Stopping} applies the same steps while a batch runs. docs/statistics.md has the formulas.
 */
@NullMarked
package furlong.compare.analysis;

import org.jspecify.annotations.NullMarked;
