package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;

import furlong.history.analysis.JobFamily;
import furlong.output.Units;
import furlong.workflow.Edit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A large share of a job installs or builds what a cache could have kept. */
final class Uncached implements ActionFinder {
  private static final double LARGE_SHARE = 0.15;

  /** Restoring a cache takes some seconds too. */
  private static final double SHORTEST_SECONDS = 20;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    List<Tool> builds = Tool.all("builds");
    return Stream.concat(
        scope
            .jobs()
            .flatMap(
                family ->
                    family
                        .definition()
                        .flatMap(MissingCache::of)
                        .flatMap(cache -> ofInstall(family, cache, scope))
                        .stream()),
        scope
            .slowSteps(SHORTEST_SECONDS)
            .flatMap(
                steps -> builds.stream().flatMap(tool -> ofBuild(tool, steps, scope).stream())));
  }

  private static Optional<Proposal> ofInstall(
      JobFamily family, MissingCache cache, AuditScope scope) {
    List<TimedStep> steps =
        TimedStep.of(family).filter(step -> cache.installs().contains(step.step.yaml())).toList();
    if (steps.isEmpty()
        || TimedStep.meanSeconds(steps) < SHORTEST_SECONDS
        || TimedStep.share(steps) < LARGE_SHARE) {
      return Optional.empty();
    }
    Proposal proposal =
        Proposal.ofJob("uncached", family.workflow(), family.name(), scope)
            .saying(
                "Turn on the cache of " + cache.action() + " in " + scope.show(family),
                "Installing takes " + timeAndShare(steps))
            .editing(cache.edits(steps.get(0).leg.job()))
            .doubting(publishing(steps));
    return TimedStep.bounded(
        proposal, steps, step -> 1, "A cache saves only the part that is downloading.", scope);
  }

  private static Optional<Proposal> ofBuild(Tool tool, List<TimedStep> all, AuditScope scope) {
    List<TimedStep> uncached =
        all.stream().filter(step -> tool.isWantedBy(step.step, step.leg)).toList();
    List<TimedStep> safe =
        uncached.stream().filter(step -> step.leg.publishes().isEmpty()).toList();
    List<TimedStep> steps = safe.isEmpty() ? uncached : safe;
    if (steps.isEmpty() || TimedStep.share(steps) < LARGE_SHARE) {
      return Optional.empty();
    }
    List<JobFamily> families = TimedStep.families(steps);
    double bound = tool.bound();
    // A cache is restored once, before the first step that gains from it.
    List<List<Edit>> edits =
        families.stream()
            .map(
                family ->
                    TimedStep.of(family)
                        .filter(step -> tool.isWantedBy(step.step, step.leg))
                        .limit(1)
                        .flatMap(step -> tool.edits(step.step, step.leg))
                        .filter(edit -> !scope.isTaken(edit))
                        .toList())
            .toList();
    Proposal proposal =
        Proposal.ofPart("uncached", families.get(0).workflow(), tool.text("name"), scope)
            .saying(
                "Cache " + tool.text("what") + " in " + scope.show(families),
                "The steps that would gain take " + timeAndShare(steps))
            .editing(
                edits.contains(List.of()) ? Stream.empty() : edits.stream().flatMap(List::stream))
            .doubting(publishing(steps));
    return TimedStep.bounded(
        proposal,
        steps,
        step -> bound,
        "The bound is " + Units.percent(bound) + " of that.",
        scope);
  }

  private static String timeAndShare(List<TimedStep> steps) {
    return about(TimedStep.meanSeconds(steps))
        + ", which is "
        + Math.round(100 * TimedStep.share(steps))
        + "% of the job.";
  }

  /** What is released should not be built from a cache that another run could have written. */
  private static Optional<String> publishing(List<TimedStep> steps) {
    return steps.stream()
        .flatMap(step -> step.leg.publishes().stream())
        .findFirst()
        .map(why -> why + ", so it should not use a cache");
  }
}
