package furlong.audit.analysis;

import static furlong.output.Units.count;

import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import furlong.output.Units;
import furlong.replay.Loss;
import furlong.workflow.Edit;
import furlong.workflow.FilterPatterns;
import furlong.workflow.JobRole;
import furlong.workflow.Leg;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A workflow built and tested code that it had passed before: on a schedule, or for a change to
 * docs alone.
 */
final class UnchangedInputs implements ActionFinder {
  private static final int FEWEST_RUNS = 3;
  private static final List<String> DOCS = List.of("**.md", "docs/**");

  /** A workflow that mentions one of these may read the docs. */
  private static final Pattern READS_DOCS =
      Pattern.compile(
          "(?i)\\bdocs?\\b|doctest|markdown|mkdocs|mdbook|sphinx|spell|typos|prettier|pre-commit|\\.md\\b");

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope
        .workflows()
        .filter(
            workflow ->
                workflow
                    .graph()
                    .legs()
                    .map(Leg::role)
                    .anyMatch(role -> role == JobRole.TESTS || role == JobRole.BUILDS))
        .flatMap(
            workflow ->
                Stream.of(ofSchedule(workflow, scope), ofDocs(workflow, scope))
                    .flatMap(Optional::stream));
  }

  private static Optional<Proposal> ofSchedule(PastWorkflow workflow, AuditScope scope) {
    List<PastRun> scheduled =
        workflow.runs().stream()
            .filter(run -> run.isOn("schedule") && !run.commit().isEmpty())
            .toList();
    Set<String> passed = new HashSet<>();
    List<PastRun> again = new ArrayList<>();
    for (PastRun run : scheduled) {
      if (passed.contains(run.commit())) {
        again.add(run);
      } else if (run.passed() || run.jobs().stream().allMatch(PastJob::succeeded)) {
        passed.add(run.commit());
      }
    }
    return Optional.of(again)
        .filter(
            runs ->
                runs.size() >= FEWEST_RUNS
                    && workflow.graph().file().events().containsKey("schedule"))
        .map(
            runs ->
                Proposal.ofPart("unchanged", workflow, "schedule", scope)
                    .saying(
                        "Skip the scheduled run of "
                            + scope.show(workflow)
                            + " when the commit has not changed",
                        Units.count(runs.size())
                            + " of "
                            + count(scheduled.size(), "scheduled run")
                            + " were of a commit that an earlier one had passed. Keep them if they are there to try new dependencies.")
                    .sparing(runs.stream().flatMap(run -> run.jobs().stream()).toList())
                    .restingOn(ActionBasis.NEEDS_RACE));
  }

  private static Optional<Proposal> ofDocs(PastWorkflow workflow, AuditScope scope) {
    WorkflowFile file = workflow.graph().file();
    Yaml on = file.root().get("on");
    List<String> events =
        Stream.of("pull_request", "push")
            .filter(
                event ->
                    file.events().containsKey(event)
                        && !on.get(event).has("paths")
                        && !on.get(event).has("paths-ignore"))
            .toList();
    if (workflow.isInferred()
        || events.isEmpty()
        || workflow
            .graph()
            .legs()
            .anyMatch(
                leg ->
                    leg.publishes().isPresent()
                        || leg.steps().stream()
                            .anyMatch(
                                step ->
                                    READS_DOCS
                                        .matcher(
                                            StepTexts.commands(step, workflow.graph().workflows()))
                                        .find()))) {
      return Optional.empty();
    }
    List<PastRun> runs =
        workflow.runs().stream()
            .filter(run -> events.stream().anyMatch(run::isOn))
            .filter(
                run ->
                    scope
                        .replay()
                        .changedFiles(run)
                        .filter(
                            paths ->
                                !paths.isEmpty()
                                    && paths.stream()
                                        .allMatch(
                                            path -> FilterPatterns.match(DOCS, path, file.path())))
                        .isPresent())
            .toList();
    Map<String, Object> filtered = new LinkedHashMap<>();
    on.texts()
        .forEach(
            event ->
                filtered.put(
                    event, events.contains(event) ? Map.of("paths-ignore", Edit.list(DOCS)) : ""));
    return Optional.of(runs)
        .filter(found -> found.size() >= FEWEST_RUNS)
        .map(
            found ->
                Proposal.ofPart("unchanged", workflow, "docs", scope)
                    .saying(
                        "Skip " + scope.show(workflow) + " for a change to docs alone",
                        count(found.size(), "run")
                            + " were for changes to "
                            + String.join(" or ", DOCS)
                            + " alone, which no step seems to read. A required check that a path filter skips never reports, so skip such a job with its if.")
                    .editing(
                        on instanceof Yaml.Mapping
                            ? events.stream()
                                .map(
                                    event ->
                                        Edit.set(
                                            file,
                                            List.of("on", event, "paths-ignore"),
                                            Edit.list(DOCS),
                                            ""))
                            : Stream.of(Edit.set(file, List.of("on"), filtered, "")))
                    .givingUp(Loss.Kind.UNTESTED));
  }
}
