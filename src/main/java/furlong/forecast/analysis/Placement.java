package furlong.forecast.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.forecast.analysis.Forecast.Basis;
import furlong.history.analysis.Costs;
import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceEvidence;
import furlong.history.analysis.RaceVerdict;
import furlong.history.analysis.RaceVerdict.End;
import furlong.history.analysis.Spend;
import furlong.history.analysis.Tariff;
import furlong.replay.Assumption;
import furlong.replay.Prediction;
import furlong.replay.Replayed;
import furlong.replay.RunnerMove;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One job on one runner, its own or another, and what its runs would come to there.
 *
 * @param job on the runner that it has now
 * @param series its runs on that runner, and on any that it had before
 * @param figures at each end of its range
 */
record Placement(
    JobSeries job,
    List<JobSeries> series,
    String runner,
    Tariff tariff,
    Basis basis,
    RaceVerdict.@Nullable Timed measured,
    Map<End, Figures> figures) {
  /** What its runs come to at one end of its range. */
  record Figures(Costs costs, BigDecimal monthFailed, double monthWaitingSeconds) {
    static Figures of(List<Replayed.JobUsage> usages, PastWorkflow workflow) {
      return new Figures(
          usages.stream().map(Replayed.JobUsage::costs).reduce(Costs.NONE, Costs::plus),
          usages.stream()
              .map(usage -> usage.fruitless().month().cost())
              .reduce(BigDecimal.ZERO, BigDecimal::add),
          usages.stream().mapToDouble(Replayed.JobUsage::waitingSeconds).sum()
              * workflow.toMonth());
    }
  }

  /** Each job on the runner that it has now. */
  static List<Placement> today(History history) {
    return history
        .series()
        .collect(groupingBy(JobSeries::current, LinkedHashMap::new, toList()))
        .entrySet()
        .stream()
        .map(
            each -> {
              JobSeries job = each.getKey();
              Figures figures =
                  Figures.of(List.of(Replayed.JobUsage.asItRan(each.getValue())), job.workflow());
              return new Placement(
                  job,
                  each.getValue(),
                  Forecast.runnerOf(job),
                  job.today(),
                  Basis.KEPT,
                  null,
                  atEachEnd(end -> figures));
            })
        .toList();
  }

  /**
   * This job on another runner, if a race or that runner's likeness lets it move. It is not priced
   * yet.
   */
  Placement moveTo(String name, Tariff target, RaceEvidence races) {
    if (target.runner().equals(tariff.runner()) || job.workflow().isGitHubsOwn()) {
      return this;
    }
    RaceVerdict verdict = races.ofMove(job, target).orElse(null);
    if (verdict instanceof RaceVerdict.Timed timed) {
      return new Placement(job, series, name, target, Basis.MEASURED, timed, Map.of());
    } else if (verdict != null) {
      return new Placement(job, series, runner, tariff, Basis.FAILED_THERE, null, figures);
    }
    return tariff.isLike(target)
        ? new Placement(job, series, name, target, Basis.SAME_SPEED_ASSUMED, null, Map.of())
        : this;
  }

  /** What a replay is to take for the runs of a job that moves. */
  Assumption assumption() {
    RaceVerdict.Ratio unraced = RunnerMove.unraced(job.today(), tariff);
    return (run, end) ->
        measured != null ? run.raced(measured, tariff, end) : run.on(tariff, unraced.at(end));
  }

  /** The same placement, with the figures that a replay found if the job moves. */
  Placement pricedBy(Prediction prediction) {
    return !basis.moves()
        ? this
        : new Placement(
            job,
            series,
            runner,
            tariff,
            basis,
            measured,
            atEachEnd(
                end ->
                    Figures.of(
                        series.stream().map(prediction.at(end)::usage).toList(), job.workflow())));
  }

  boolean isPriced() {
    return tariff.price() != null;
  }

  long runs() {
    return series.stream().mapToLong(each -> each.jobs().size()).sum();
  }

  Figures at(End end) {
    return requireNonNull(figures.get(end));
  }

  Spend month(End end) {
    return at(end).costs().month();
  }

  private static Map<End, Figures> atEachEnd(Function<End, Figures> figures) {
    return Stream.of(End.values()).collect(Collectors.toMap(end -> end, figures));
  }
}
