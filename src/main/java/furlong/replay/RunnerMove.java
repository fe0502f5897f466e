package furlong.replay;

import furlong.history.analysis.JobSeries;
import furlong.history.analysis.RaceVerdict;
import furlong.history.analysis.RaceVerdict.Ratio;
import furlong.history.analysis.Tariff;
import furlong.output.Units;
import furlong.workflow.Leg;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job takes on another runner: what a race measured, or else a wide range around its own
 * time.
 */
public final class RunnerMove {
  /** Real runners of one size differ too much for an unraced one to get a narrower range. */
  private static final Ratio UNRACED = new Ratio(0.5, 1, 2);

  private RunnerMove() {}

  /**
   * The factor of a job's time where no race tells. It may gain or lose all of a change in size.
   */
  public static Ratio unraced(Tariff from, Tariff to) {
    double size = from.vcpus() == 0 || to.vcpus() == 0 ? 1 : (double) from.vcpus() / to.vcpus();
    return new Ratio(
        UNRACED.low() * Math.min(1, size), UNRACED.middle(), UNRACED.high() * Math.max(1, size));
  }

  /**
   * Moves a job whose time is that of an old leg to the runner of an edited one, if that is
   * another.
   */
  static void apply(ReplayedJob job, @Nullable Leg old, Leg leg, Pass pass) {
    JobSeries series = job.series;
    if (job.retimed || (old != null && old.runsOn().equals(leg.runsOn()))) {
      return;
    }
    if (leg.runsOn().labels().isEmpty()) {
      pass.notes()
          .unknown(
              List.of(leg, leg.runsOn()),
              () -> Notes.of(leg) + " gets a runner that only the run can tell");
      return;
    }
    Tariff to =
        pass.history()
            .billing()
            .tariff(
                leg.runsOn().labels(),
                series == null
                    ? pass.history().workflows().get(0).waiver()
                    : series.workflow().waiver());
    if (series != null && to.runner().equals(series.today().runner())) {
      return;
    }
    job.movedTo = to;
    if (to.price() == null && (series == null || series.today().price() != null)) {
      pass.notes()
          .unknown(
              to,
              () ->
                  Notes.of(leg)
                      + " moves to "
                      + to.runner()
                      + ", which has no price; give one with --price");
    }
    if (series == null) {
      return;
    }
    RaceVerdict verdict = pass.races().ofMove(series, to).orElse(null);
    if (verdict instanceof RaceVerdict.Failed) {
      pass.losses()
          .note(
              Loss.Kind.CANNOT_RUN,
              leg,
              job.past,
              () -> Notes.of(leg) + " failed on " + to.runner() + " in a race");
    }
    Ratio ratio =
        verdict instanceof RaceVerdict.Timed timed ? timed.running() : unraced(series.today(), to);
    pass.notes()
        .estimate(
            List.of(leg.job(), to),
            () ->
                Notes.file(leg.job().graph().file().path())
                    + ": "
                    + leg.job().path()
                    + " on "
                    + to.runner()
                    + " takes from "
                    + Units.ratio(ratio.low())
                    + " to "
                    + Units.ratio(ratio.high())
                    + " times as long, "
                    + (verdict instanceof RaceVerdict.Timed
                        ? "by a race"
                        : "until a race measures it"));
    job.seconds *= ratio.at(pass.end());
    job.setUp *= ratio.at(pass.end());
  }
}
