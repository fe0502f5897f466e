package furlong.history.analysis;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What some jobs cost.
 *
 * @param history on the runners that they ran on, unscaled
 * @param month on the runners that they have now, scaled from the covered time to 30 days
 * @param monthRounding the part of the month that pays for time which was billed but not used
 */
public record Costs(Spend history, Spend month, Spend monthRounding) {
  public static final Costs NONE = new Costs(Spend.NONE, Spend.NONE, Spend.NONE);

  /**
   * Adds up jobs of one workflow, each rounded by its own tariff. This is the one place where a
   * sample's weights and its error enter a bill or a saving.
   */
  public static final class Sum {
    private final PastWorkflow workflow;
    private final Usage asRan = new Usage();
    private final Usage today = new Usage();

    public Sum(PastWorkflow workflow) {
      this.workflow = workflow;
    }

    /** A job of some run as it ran, and as it would on the runner that it has now. */
    public void add(PastRun run, Tariff ranOn, double seconds, Tariff runsOn, double secondsToday) {
      PastRun.Draw draw = run.draw();
      double weight = draw == null ? 1 : draw.weight();
      asRan.add(ranOn, weight * seconds, null);
      today.add(runsOn, weight * secondsToday, draw);
    }

    public void add(PastJob job) {
      JobSeries series = job.series();
      if (job.ran()) {
        add(
            job.run(),
            series.tariff(),
            job.seconds(),
            series.today(),
            job.seconds() * series.timeFactorToday());
      }
    }

    public Costs costs() {
      return new Costs(
          asRan.spend(),
          today.spend().times(workflow.toMonth()),
          today.rounding().times(workflow.toMonth()));
    }
  }

  /** The cost of jobs as they went. */
  public static Costs of(Stream<PastJob> jobs) {
    Map<PastWorkflow, Sum> sums = new LinkedHashMap<>();
    jobs.forEach(job -> sums.computeIfAbsent(job.series().workflow(), Sum::new).add(job));
    return sums.values().stream().map(Sum::costs).reduce(NONE, Costs::plus);
  }

  public Costs plus(Costs other) {
    return new Costs(
        history.plus(other.history),
        month.plus(other.month),
        monthRounding.plus(other.monthRounding));
  }

  public Costs minus(Costs other) {
    return new Costs(
        history.minus(other.history),
        month.minus(other.month),
        monthRounding.minus(other.monthRounding));
  }
}
