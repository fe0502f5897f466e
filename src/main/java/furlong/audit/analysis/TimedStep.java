package furlong.audit.analysis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.workflow.Leg;
import furlong.workflow.Step;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A step of a leg's file, with its recorded times. It is equal only to itself. */
final class TimedStep {
  final JobFamily family;
  final JobSeries series;
  final Leg leg;
  final Step step;
  private final int[] recorded;

  private TimedStep(JobFamily family, JobSeries series, Leg leg, Step step) {
    this.family = family;
    this.series = series;
    this.leg = leg;
    this.step = step;
    this.recorded = series.stepsNamed(step.name());
  }

  /** The steps of each leg of a job, as far as the file and the history both have them. */
  static Stream<TimedStep> of(JobFamily family) {
    return family.series().stream()
        .filter(JobSeries::hasSteps)
        .flatMap(
            series ->
                series.definition().stream()
                    .flatMap(
                        leg ->
                            leg.steps().stream()
                                .map(step -> new TimedStep(family, series, leg, step))))
        .filter(step -> step.seconds() > 0);
  }

  /** In the runs that succeeded. */
  double seconds() {
    return series.meanSeconds(recorded);
  }

  /** The name to show. */
  String name() {
    return series.stepName(recorded[0]);
  }

  /** The mean time that some steps take together, in a leg that has any of them. */
  static double meanSeconds(List<TimedStep> steps) {
    return steps.stream().mapToDouble(step -> step.seconds() * step.series.jobs().size()).sum()
        / steps.stream()
            .map(step -> step.series)
            .distinct()
            .mapToInt(series -> series.jobs().size())
            .sum();
  }

  /** Their share of the time of their legs. */
  static double share(List<TimedStep> steps) {
    return steps.stream().mapToDouble(step -> step.seconds() * step.series.jobs().size()).sum()
        / steps.stream()
            .map(step -> step.series)
            .distinct()
            .mapToDouble(series -> series.meanSuccessSeconds() * series.jobs().size())
            .sum();
  }

  static List<JobFamily> families(List<TimedStep> steps) {
    return steps.stream().map(step -> step.family).distinct().toList();
  }

  /**
   * A proposal whose bound is a share of each step's time. If its patch has been raced, the race
   * stands in place of the bound, or drops it.
   *
   * @param ifUnraced a sentence on what the bound is
   */
  static Optional<Proposal> bounded(
      Proposal proposal,
      List<TimedStep> steps,
      ToDoubleFunction<TimedStep> share,
      String ifUnraced,
      AuditScope scope) {
    List<JobFamily> families = families(steps);
    RacedPatch raced = new RacedPatch(proposal, families, scope);
    proposal.inSteps(steps.stream().map(TimedStep::name));
    if (families.stream().anyMatch(raced::failed)) {
      return Optional.empty();
    } else if (!raced.timed().isEmpty()) {
      proposal.reason += " " + raced.sentence();
      return Optional.of(
              proposal
                  .naming(families)
                  .assuming(raced.timed().keySet().stream(), raced.on(null))
                  .restingOn(ActionBasis.RACED))
          .filter(
              found -> raced.timed().values().stream().anyMatch(race -> race.running().high() < 1));
    }
    proposal.reason += " " + ifUnraced;
    steps.stream()
        .collect(groupingBy(step -> step.series, LinkedHashMap::new, toList()))
        .forEach(
            (series, own) -> {
              int[] all =
                  own.stream()
                      .flatMapToInt(step -> Arrays.stream(step.recorded))
                      .distinct()
                      .toArray();
              double saved = share.applyAsDouble(own.get(0));
              proposal.assuming(
                  Stream.of(series), (job, end) -> job.less(saved * job.past().secondsIn(all)));
            });
    return Optional.of(
        proposal.naming(families).restingOn(ActionBasis.NEEDS_RACE).settledByItsPatch());
  }
}
