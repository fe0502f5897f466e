/**
 * Finds the lasting changes in each series of a ledger.
 *
 * <p>{@link TrendFinder} sorts the records into series, and {@link SeriesAnalysis} puts each series
 * in the order of its commits. Its change points are then found in two stages:
 *
 * <ol>
 *   <li>{@link ChangePoints} proposes candidates, by splitting the series where {@link RankScan}
 *       finds that the runs on one side rank above those on the other.
 *   <li>{@link Confirmation} judges each candidate between its neighbours. {@link ChangeLocation}
 *       places it, {@link DayTest} checks that it is more than a runner's slow days, and {@link
 *       Shift} measures it.
 * </ol>
 *
 * <p>For example, let a job take about 200 s for 100 runs and about 290 s for the next 60, with one
 * stall of an hour at run 30. The stall has only the highest rank, so the best split is still near
 * run 100, and neither side splits again. If the 60 runs span many days, the change is confirmed as
 * about 45% slower. If they all fall on one day and the gap is only 10%, it is dropped, since a
 * slow day explains as much.
 */
@NullMarked
package furlong.trend.analysis;

import org.jspecify.annotations.NullMarked;
