package furlong.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.batch.plan.UserWorkflow;
import furlong.git.Snapshot;
import furlong.machines.github.Branches;
import furlong.model.Arm;
import furlong.model.PatchedFile;
import furlong.race.copy.Copies;
import furlong.race.copy.CopyOptions;
import furlong.race.copy.Target;
import furlong.suite.Tree;
import furlong.support.input.BadInputException;
import furlong.workflow.RunsOn;
import furlong.workflow.WorkflowFile;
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
 * @param files the text of each workflow on its branch, and of each other file that the copies
 *     change, by path
 */
record RaceArm(
    Arm arm,
    @Nullable Target target,
    Copies copies,
    UserWorkflow.Branch branch,
    Map<String, String> files) {
  /**
   * Where an arm's files come from.
   *
   * @param edits how they differ from the commit's
   */
  record Source(Snapshot files, List<PatchedFile> edits) {}

  static String branchName(String batch, int number, Arm arm) {
    String name = arm.name().substring(0, Math.min(40, arm.name().length()));
    return Branches.name(batch, "race-" + number + "-" + name.toLowerCase(Locale.ROOT));
  }

  /**
   * Makes the copies. Every other workflow is deleted from the branch, since a push starts those
   * that it finds in its own commit, and reports a failure for any that is malformed.
   *
   * @param inCommit the workflows of the commit that the branch starts from
   */
  static RaceArm of(Arm arm, CopyOptions options, String path, Source source, Set<String> inCommit)
      throws IOException, InterruptedException {
    String branch = options.change().branch();

    byte[] bytes =
        source
            .files()
            .read(path)
            .orElseThrow(
                () -> new BadInputException("the edit removed " + path + "; change it in place"));
    Copies copies = new Copies(source.files(), WorkflowFile.workflow(path, bytes), options);
    Map<String, String> files = copies.files();

    List<PatchedFile> changes = new ArrayList<>(source.edits());
    changes.removeIf(
        change -> Snapshot.isWorkflow(change.path()) || files.containsKey(change.path()));
    inCommit.stream()
        .filter(other -> !files.containsKey(other))
        .forEach(other -> changes.add(new PatchedFile(other, Tree.Mode.FILE.git(), null)));
    files.forEach(
        (copy, text) ->
            changes.add(
                new PatchedFile(
                    copy,
                    Tree.Mode.FILE.git(),
                    Base64.getEncoder().encodeToString(text.getBytes(UTF_8)))));
    return new RaceArm(
        arm,
        options.target(),
        copies,
        new UserWorkflow.Branch(branch, options.change().tag(), changes),
        files);
  }

  String name() {
    return arm.name();
  }

  /** The runner that each leg has today, for the jobs that will run. */
  List<RunsOn> legs() {
    return copies.raced().stream().flatMap(job -> job.runners().stream()).toList();
  }
}
