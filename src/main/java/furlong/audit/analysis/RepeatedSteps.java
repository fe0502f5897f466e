package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;
import static furlong.output.Units.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.workflow.JobName;
import furlong.workflow.Leg;
import furlong.workflow.Step;
import furlong.workflow.StepKind;
import furlong.workflow.expression.Template;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Several jobs or legs of a run each do the same build or check. */
final class RepeatedSteps implements ActionFinder {
  private static final double SHORTEST_SECONDS = 20;
  private static final List<Tool> LINTERS = Tool.all("linters");

  /** A step that stays, and those that do its work again. */
  private record Repeats(TimedStep kept, List<TimedStep> again) {}

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope
        .slowSteps(SHORTEST_SECONDS)
        .flatMap(
            steps ->
                steps.stream()
                    .filter(
                        step ->
                            step.step.isWork()
                                && (step.step.yaml().has("run")
                                    || step.step.buildScript().isPresent())
                                && !step.step.content().contains(JobName.ANY)
                                && step.series.current() == step.series)
                    .collect(groupingBy(RepeatedSteps::work, LinkedHashMap::new, toList()))
                    .values()
                    .stream())
        .map(RepeatedSteps::repeats)
        .filter(found -> !found.again().isEmpty())
        .collect(
            groupingBy(
                found -> List.of(found.kept().family, found.kept().name()),
                LinkedHashMap::new,
                toList()))
        .values()
        .stream()
        .flatMap(alike -> propose(alike, scope).stream());
  }

  /**
   * What steps that do the same work have in common. A project's build script is one build whatever
   * its options, and a linter's result is the same in every leg. A test is the same only on the
   * same tools.
   */
  private static List<Object> work(TimedStep timed) {
    Step step = timed.step;
    Leg leg = timed.leg;
    String directory =
        Stream.of(step.yaml(), leg.job().yaml().get("defaults").get("run"))
            .map(owner -> leg.scope().partly(owner.get("working-directory")).toString())
            .collect(joining());
    if (isLinter(timed)) {
      return List.of(step.content(), directory);
    }
    List<Object> place =
        List.of(
            directory,
            timed.series.today().system(),
            leg.runsOn().display().contains("arm"),
            leg.scope().partly(leg.job().yaml().get("container")).toString());
    if (step.builds()) {
      return List.of(step.buildScript().orElse(step.content()), place);
    }
    return List.of(
        step.content(),
        place,
        setting(timed),
        leg.job().yaml().get("services").content(),
        leg.steps().stream()
            .limit(leg.steps().indexOf(step))
            .map(
                earlier ->
                    List.of(
                        earlier.content(),
                        leg.scope().partly(earlier.yaml().get("with")).toString()))
            .toList());
  }

  private static boolean isLinter(TimedStep timed) {
    return !timed.step.kinds().contains(StepKind.TEST)
        && !timed.step.builds()
        && LINTERS.stream().anyMatch(tool -> tool.isWantedBy(timed.step, timed.leg));
  }

  /** The variables that a step gets, and the versions of the tools that its leg sets up. */
  private static List<String> setting(TimedStep timed) {
    Leg leg = timed.leg;
    return Stream.concat(
            Stream.of(timed.step.yaml().get("env")),
            Stream.concat(
                Stream.of(leg.job().yaml().get("env")).filter(env -> !timed.step.builds()),
                leg.steps().stream()
                    .filter(step -> step.content().matches("\\S*(setup|toolchain)\\S*"))
                    .map(step -> step.yaml().get("with"))))
        .map(values -> leg.scope().partly(values).toString())
        .toList();
  }

  private static Repeats repeats(List<TimedStep> same) {
    // The step stays in a job that waits for none of the others, and is most about it.
    TimedStep kept =
        Collections.max(
            same,
            Comparator.comparing(
                    (TimedStep step) ->
                        same.stream().noneMatch(other -> step.leg.job().waitsFor(other.leg.job())))
                .thenComparingDouble(step -> step.seconds() / step.series.meanSuccessSeconds()));
    List<TimedStep> again =
        same.stream()
            .filter(
                step ->
                    step.leg != kept.leg
                        && ranBeside(step, kept)
                        && (isLinter(step) || (!isVariant(step, same) && hasToolsOf(step, kept))))
            .toList();
    return new Repeats(kept, again);
  }

  /** One action for one step of a matrix, though it stays once for each version of a tool. */
  private static Optional<Proposal> propose(List<Repeats> alike, AuditScope scope) {
    TimedStep kept = alike.get(0).kept();
    List<TimedStep> again = alike.stream().flatMap(each -> each.again().stream()).toList();
    boolean builds = kept.step.builds();
    Proposal proposal =
        Proposal.ofPart("repeated", kept.family.workflow(), kept.name(), scope)
            .saying(
                builds
                    ? "Build once in "
                        + scope.show(kept.family)
                        + ", and hand the result to "
                        + count(again.size(), "other job")
                    : "Run \""
                        + kept.name()
                        + (alike.size() == 1 ? "\" once" : "\" " + alike.size() + " times")
                        + " in "
                        + scope.show(kept.family.workflow())
                        + ", and not "
                        + (again.size() + alike.size())
                        + " times",
                "Each takes "
                    + about(TimedStep.meanSeconds(again))
                    + " for the step \""
                    + again.get(0).name()
                    + "\", which "
                    + kept.series.name()
                    + " runs too.")
            .forTheBillAlone();
    return TimedStep.bounded(
        proposal,
        again,
        step -> 1,
        builds
            ? "The bound leaves out the time to pass the artifact, and the wait for the build."
            : "The bound is all that time.",
        scope);
  }

  /** Whether its matrix runs it with other commands, tools or variables on purpose. */
  private static boolean isVariant(TimedStep step, List<TimedStep> same) {
    return same.stream()
            .filter(other -> other.family.equals(step.family))
            .map(other -> List.of(other.step.content(), setting(other), other.leg.runsOn()))
            .distinct()
            .count()
        > 1;
  }

  /** A build with another version of a tool is there to check that version. */
  private static boolean hasToolsOf(TimedStep step, TimedStep kept) {
    Set<String> own = versions(step);
    Set<String> others = versions(kept);
    return own.isEmpty() || others.isEmpty() || !Collections.disjoint(own, others);
  }

  private static Set<String> versions(TimedStep timed) {
    return timed.leg.steps().stream()
        .flatMap(step -> step.yaml().get("with").entries().entrySet().stream())
        .filter(input -> input.getKey().matches(".*-version|toolchain"))
        .map(
            input ->
                input.getKey()
                    + Template.parse("", input.getValue().text())
                        .text(timed.leg.scope(), JobName.ANY))
        .collect(toSet());
  }

  /** Jobs for different events repeat nothing. */
  private static boolean ranBeside(TimedStep step, TimedStep kept) {
    Set<PastRun> runs = kept.series.jobs().stream().map(PastJob::run).collect(toSet());
    return 2 * step.series.jobs().stream().filter(job -> runs.contains(job.run())).count()
        >= step.series.jobs().size();
  }
}
