package furlong.replay;

import static java.util.Objects.requireNonNull;

import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.RaceVerdict.Ratio;
import furlong.model.Outcome;
import furlong.workflow.Leg;
import furlong.workflow.Step;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the steps that an edit touches do to the time and the outcome of a job. */
final class StepTimes {
  /** The seconds of a step that only prepares or reports, where no job has had such a step. */
  private static final Ratio SHORT_STEP = new Ratio(1, 5, 60);

  private static final double SET_UP_JOB_SECONDS = 3;

  private final Pass pass;
  private final Mapping mapping;
  private final Function<Leg, @Nullable RecordedAttempt> attemptOf;

  StepTimes(Pass pass, Mapping mapping, Function<Leg, @Nullable RecordedAttempt> attemptOf) {
    this.pass = pass;
    this.mapping = mapping;
    this.attemptOf = attemptOf;
  }

  /** Brings a job up to date with the steps that the edit removes, adds, limits or tolerates. */
  void change(ReplayedJob job, Leg old, Leg leg) {
    StepDiff diff = mapping.diff(old, leg);
    JobSeries series = job.series;
    if (series == null || !job.runs || !job.billed) {
      return;
    }
    for (Step step : diff.changed()) {
      pass.notes()
          .assume(
              step.where(),
              () ->
                  step.where()
                      + ": the step "
                      + Notes.of(step)
                      + " has changed, and is taken to last and to check as before");
    }
    for (Step step : diff.removed()) {
      int[] steps = series.stepsNamed(step.name());
      if (steps.length == 0 && step.isWork()) {
        pass.notes()
            .unknown(
                step.where(),
                () ->
                    Notes.of(leg)
                        + " loses the step "
                        + Notes.of(step)
                        + ", whose time was not recorded");
      }
      double seconds =
          Math.min(
              job.seconds,
              job.past == null ? series.meanSeconds(steps) : job.past.secondsIn(steps));
      job.seconds -= seconds;
      job.setUp =
          Math.min(job.seconds, step.isWork() ? job.setUp : Math.max(0, job.setUp - seconds));
      job.outcome = job.past != null && job.past.failedIn(steps) ? Outcome.SUCCESS : job.outcome;
    }
    for (Step step : diff.tolerated()) {
      job.outcome =
          job.past != null && job.past.failedIn(series.stepsNamed(step.name()))
              ? Outcome.SUCCESS
              : job.outcome;
    }
    for (Map.Entry<Step, Duration> limited : diff.limited()) {
      double beyond =
          (job.past == null ? 0 : job.past.secondsIn(series.stepsNamed(limited.getKey().name())))
              - limited.getValue().toSeconds();
      if (beyond > 0) {
        job.seconds -= Math.min(job.seconds, beyond);
        job.outcome = Outcome.FAILURE;
        job.stop = ReplayedJob.Stop.TIME_LIMIT;
      }
    }
    if (!diff.added().isEmpty() && job.outcome != Outcome.CANCELLED) {
      mapping.donationsTo(leg).forEach(donation -> add(donation, job, leg));
    }
  }

  private void add(Mapping.Donation donation, ReplayedJob job, Leg leg) {
    Step step = donation.step();
    Leg donor = donation.donor();
    JobSeries series = donor == null ? null : pass.graphs().historyOf(donor).orElse(null);
    int[] steps =
        series == null ? new int[0] : series.stepsNamed(requireNonNull(donation.original()).name());
    RecordedAttempt attempt = donor == null || !donation.moved() ? null : attemptOf.apply(donor);
    PastJob past =
        attempt == null
            ? null
            : attempt.of(requireNonNull(donor)).stream().findFirst().orElse(null);
    double seconds = 0;
    if (past != null && steps.length > 0) {
      int[] own = past.series().stepsNamed(requireNonNull(donation.original()).name());
      seconds = past.secondsIn(own);
      job.outcome = past.failedIn(own) && !step.continuesOnError() ? Outcome.FAILURE : job.outcome;
      job.covers = Stream.concat(job.covers.stream(), Stream.of(past)).toList();
    } else if (series != null && steps.length > 0) {
      pass.notes()
          .estimate(
              step.where(),
              () ->
                  step.where()
                      + ": the new step "
                      + Notes.of(step)
                      + " is taken to last as long as in "
                      + series.name());
      seconds = LegTimes.USUAL.at(pass.end()) * series.meanSeconds(steps);
    } else if (step.isWork()) {
      pass.notes()
          .unknown(
              step.where(),
              () ->
                  Notes.file(leg.job().file().path())
                      + ": the new step "
                      + Notes.of(step)
                      + " has no history");
    } else {
      pass.notes()
          .estimate(
              step.where(),
              () ->
                  step.where()
                      + ": the new step "
                      + Notes.of(step)
                      + " only prepares or reports, and is taken to last up to a minute");
      seconds = SHORT_STEP.at(pass.end());
    }
    job.seconds += seconds;
    job.setUp += step.isWork() ? 0 : seconds;
  }

  /**
   * A new job is the sum of its steps. Where steps were not recorded, it is like the job that has
   * them.
   */
  ReplayedJob newJob(Leg leg) {
    List<Mapping.Donation> donations = mapping.donationsTo(leg);
    Leg model =
        donations.stream()
            .sorted(Comparator.comparing(each -> !each.step().isWork()))
            .flatMap(each -> Stream.ofNullable(each.donor()))
            .findFirst()
            .orElse(null);
    JobSeries series = model == null ? null : pass.graphs().historyOf(model).orElse(null);
    boolean copy =
        series != null
            && !series.hasSteps()
            && donations.stream().allMatch(each -> !each.step().isWork() || each.donor() != null);
    ReplayedJob job =
        ReplayedJob.estimated(
            series,
            SET_UP_JOB_SECONDS,
            copy ? LegTimes.USUAL.at(pass.end()) * requireNonNull(series).meanSuccessSeconds() : 0);
    pass.notes()
        .estimate(
            leg,
            () ->
                Notes.of(leg)
                    + " is new, and is taken to be "
                    + (copy ? "like " + requireNonNull(series).name() : "the sum of its steps"));
    if (!copy) {
      donations.forEach(donation -> add(donation, job, leg));
    }
    RunnerMove.apply(job, model, leg, pass);
    return job;
  }
}
