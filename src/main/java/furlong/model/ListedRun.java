package furlong.model;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A finished run that the API has listed, and that may have used a runner. The list tells how long
 * it took, but only its jobs tell what it cost.
 *
 * @param listedAt when an import first listed it
 * @param size the seconds that it took, with which the time of its jobs tends to grow
 */
public record ListedRun(WorkflowRun run, Instant listedAt, double size) {
  /** By size, and at random among equals. */
  public static final Comparator<ListedRun> SMALLEST_FIRST =
      Comparator.comparingDouble(ListedRun::size).thenComparingDouble(ListedRun::lot);

  /**
   * What it shares with the runs whose jobs are most like its own, the most telling first. The last
   * part keeps the runs of one import apart from those of an earlier month.
   */
  public List<String> kind() {
    return List.of(
        run.repository() + " " + run.workflowKey(),
        String.valueOf(run.event()),
        run.conclusion(),
        String.valueOf(run.attempt() > 1),
        listedAt.toString());
  }

  /** A random number from 0 to 1 that is the same for everybody. */
  public double lot() {
    return new SplittableRandom(run.id()).nextDouble();
  }
}
