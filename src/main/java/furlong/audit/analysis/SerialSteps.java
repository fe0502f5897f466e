package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;

import furlong.history.analysis.JobFamily;
import furlong.output.Units;
import furlong.workflow.Edit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A long step uses one of its runner's cores. */
final class SerialSteps implements ActionFinder {
  private static final double SHORTEST_SECONDS = 60;

  /** A runner of unknown size is taken to be as large as GitHub's smallest usual one. */
  private static final int USUAL_CORES = 2;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    List<Tool> tools = Tool.all("cores");
    return scope
        .slowSteps(SHORTEST_SECONDS)
        .flatMap(steps -> tools.stream().flatMap(tool -> find(tool, steps, scope).stream()));
  }

  private static Optional<Proposal> find(Tool tool, List<TimedStep> all, AuditScope scope) {
    List<TimedStep> steps =
        all.stream()
            .filter(
                step ->
                    step.step.isWork() && cores(step) > 1 && tool.isWantedBy(step.step, step.leg))
            .toList();
    if (steps.isEmpty()) {
      return Optional.empty();
    }
    List<JobFamily> families = TimedStep.families(steps);
    List<List<Edit>> edits =
        steps.stream().map(step -> tool.edits(step.step, step.leg).toList()).distinct().toList();
    Proposal proposal =
        Proposal.ofPart("serial", families.get(0).workflow(), tool.text("name"), scope)
            .saying(
                "Use the runner's other cores in "
                    + scope.show(families)
                    + ", with "
                    + tool.text("what"),
                "The step \""
                    + steps.get(0).name()
                    + "\" takes "
                    + about(steps.get(0).seconds())
                    + ", and nothing in the files tells it to use more than one of "
                    + cores(steps.get(0))
                    + " vCPUs.")
            .editing(
                edits.contains(List.of()) ? Stream.empty() : edits.stream().flatMap(List::stream));
    return TimedStep.bounded(
        proposal,
        steps,
        step -> Math.min(tool.bound(), 1 - 1.0 / cores(step)),
        tool.bound() < 1
            ? "The bound is " + Units.percent(tool.bound()) + " of its time."
            : "The bound shares its time evenly among them.",
        scope);
  }

  private static int cores(TimedStep step) {
    int known = step.series.today().vcpus();
    return known == 0 ? USUAL_CORES : known;
  }
}
