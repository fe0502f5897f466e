package furlong.forecast.analysis;

import furlong.forecast.analysis.Forecast.Basis;
import furlong.history.analysis.Costs;
import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceEvidence;
import furlong.history.analysis.RaceVerdict;
import furlong.history.analysis.RaceVerdict.End;
import furlong.history.analysis.ReplayedJob;
import furlong.history.analysis.Spend;
import furlong.history.analysis.Tariff;
import furlong.history.analysis.Waiver;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One job on one runner, its own or another, and what its runs would come to there. */
final class Placement {
  /** Real runners of one size differ too much for an unraced one to get a narrower range. */
  private static final RaceVerdict.Ratio UNRACED = new RaceVerdict.Ratio(0.5, 1, 2);

  final JobSeries job;
  final JobRuns runs;
  final String runner;
  final Tariff tariff;
  final Basis basis;
  final RaceVerdict.@Nullable Timed measured;

  private final Map<End, Costs> costs = new EnumMap<>(End.class);

  private Placement(
      JobSeries job,
      JobRuns runs,
      String runner,
      Tariff tariff,
      Basis basis,
      RaceVerdict.@Nullable Timed measured) {
    this.job = job;
    this.runs = runs;
    this.runner = runner;
    this.tariff = tariff;
    this.basis = basis;
    this.measured = measured;
  }

  /** Each job on the runner that it has now, with its runs on those that it had before. */
  static List<Placement> today(History history) {
    Map<JobSeries, JobRuns> runs = new LinkedHashMap<>();
    history
        .series()
        .forEach(
            series -> runs.computeIfAbsent(series.current(), unseen -> new JobRuns()).add(series));
    return runs.entrySet().stream()
        .map(
            each -> {
              JobSeries job = each.getKey();
              return new Placement(
                  job, each.getValue(), Forecast.runnerOf(job), job.tariff(), Basis.KEPT, null);
            })
        .toList();
  }

  /** This job on another runner, if a race or that runner's likeness lets it move. */
  Placement moveTo(String name, Tariff target, RaceEvidence races) {
    if (target.runner().equals(tariff.runner()) || isGitHubsOwn()) {
      return this;
    }
    RaceVerdict verdict = races.ofMove(job, target).orElse(null);
    if (verdict instanceof RaceVerdict.Timed timed) {
      return new Placement(job, runs, name, target, Basis.MEASURED, timed);
    } else if (verdict != null) {
      return new Placement(job, runs, runner, tariff, Basis.FAILED_THERE, null);
    }
    return tariff.isLike(target)
        ? new Placement(job, runs, name, target, Basis.SAME_SPEED_ASSUMED, null)
        : this;
  }

  /** Such a workflow, as Dependabot's, has no file in which to name a runner. */
  private boolean isGitHubsOwn() {
    PastWorkflow workflow = job.workflow();
    return workflow.path().startsWith("dynamic/")
        || Waiver.of(workflow.name(), workflow.path(), null) != null;
  }

  ReplayedJob replay(ReplayedJob run, End end) {
    if (measured != null) {
      return measured.apply(run, tariff, end);
    }
    return basis.moves() ? run.on(tariff, UNRACED.at(end)) : run;
  }

  boolean isPriced() {
    return tariff.price() != null;
  }

  Costs costs(End end) {
    return costs.computeIfAbsent(
        basis.moves() ? end : End.MIDDLE, at -> runs.costs(run -> replay(run, at)));
  }

  Spend month(End end) {
    return costs(end).month();
  }

  BigDecimal monthFailed() {
    return runs.fruitlessCosts(run -> replay(run, End.MIDDLE)).month().cost();
  }

  double monthWaitingSeconds(End end) {
    double seconds =
        measured != null
            ? (runs.queueSeconds() + runs.runningSeconds()) * measured.waiting().at(end)
            : runs.queueSeconds() + runs.runningSeconds() * (basis.moves() ? UNRACED.at(end) : 1);
    return seconds * job.workflow().toMonth();
  }
}
