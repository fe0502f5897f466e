package furlong.driver.github.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.driver.github.Branches;
import furlong.engine.UserWorkflow;
import furlong.git.Snapshot;
import furlong.github.workflow.Copier;
import furlong.github.workflow.Push;
import furlong.github.workflow.RunsOn;
import furlong.github.workflow.Selection;
import furlong.github.workflow.Target;
import furlong.github.workflow.WorkflowFile;
import furlong.github.workflow.WorkflowInspector;
import furlong.github.workflow.yaml.Yaml;
import furlong.model.Arm;
import furlong.suite.Tree;
import furlong.support.input.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One arm of a race, with its copies.
 *
 * @param target absent where jobs keep their runners
 * @param copies the text of each workflow on its branch, by path
 */
record RaceArm(
    Arm arm,
    @Nullable Target target,
    Selection selection,
    UserWorkflow.Branch branch,
    Map<String, String> copies) {
  /**
   * Where an arm's files come from.
   *
   * @param edits how they differ from the commit's
   */
  record Source(Snapshot files, List<UserWorkflow.Change> edits) {}

  /**
   * Makes the copies. Every other workflow is deleted from the branch, since a push starts those
   * that it finds in its own commit, and reports a failure for any that is malformed.
   *
   * @param inCommit the workflows of the commit that the branch starts from
   */
  static RaceArm of(
      RaceRequest request, int number, Arm arm, String path, Source source, List<String> inCommit)
      throws IOException, InterruptedException {
    String label =
        "race-"
            + number
            + "-"
            + arm.name().substring(0, Math.min(40, arm.name().length())).toLowerCase(Locale.ROOT);
    String branch = Branches.name(request.batch(), label);
    String name = "furlong-" + branch.substring(branch.indexOf('/') + 1);
    byte[] bytes =
        source
            .files()
            .read(path)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "the --edit command removed " + path + "; change it in place"));
    WorkflowFile file = WorkflowFile.workflow(path, bytes);
    checkInputs(file);
    Selection selection =
        new Selection(
            WorkflowInspector.survey(source.files(), file, new Push(request.repository(), branch)),
            request.jobs());
    Target target = request.arms().isEmpty() ? null : Target.of(arm);
    Map<String, String> copies =
        new Copier(selection, target, arm.env(), request.keepPermissions()).copyFor(branch, name);

    List<UserWorkflow.Change> changes = new ArrayList<>(source.edits());
    changes.removeIf(change -> Snapshot.isWorkflow(change.path()));
    inCommit.stream()
        .filter(other -> !copies.containsKey(other))
        .forEach(other -> changes.add(new UserWorkflow.Change(other, Tree.Mode.FILE.git(), null)));
    copies.forEach(
        (copy, text) ->
            changes.add(
                new UserWorkflow.Change(
                    copy,
                    Tree.Mode.FILE.git(),
                    Base64.getEncoder().encodeToString(text.getBytes(UTF_8)))));
    return new RaceArm(
        arm, target, selection, new UserWorkflow.Branch(branch, name, changes), copies);
  }

  /**
   * A workflow that always gets inputs would do something else without them, and a push gives none.
   */
  private static void checkInputs(WorkflowFile file) {
    Map<String, Yaml> events = file.events();
    if (!Set.of("workflow_dispatch", "workflow_call").containsAll(events.keySet())) {
      return;
    }
    for (Yaml trigger : events.values()) {
      trigger
          .get("inputs")
          .entries()
          .forEach(
              (name, input) -> {
                if (input.get("required").text().equalsIgnoreCase("true")
                    || !input.get("default").text().matches("(?i)|false")) {
                  throw new BadInputException(
                      file.where(input)
                          + ": the workflow relies on its input \""
                          + name
                          + "\", and the push that starts a race gives none; race a workflow that calls this one");
                }
              });
    }
  }

  /** The runner that each leg has today, for the jobs that will run. */
  List<RunsOn> legs() {
    return selection.running().stream().flatMap(job -> job.runners().stream()).toList();
  }

  /** Whether a leg is compared, and not left on a runner of another operating system. */
  boolean races(RunsOn leg) {
    return target == null || leg.fits(target.system());
  }
}
