package furlong.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.batch.plan.UserWorkflow;
import furlong.git.Snapshot;
import furlong.github.GitData;
import furlong.github.GitHubRepository;
import furlong.machines.github.Connection;
import furlong.model.Arm;
import furlong.model.PatchedFile;
import furlong.suite.Tree;
import furlong.support.input.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files that each arm's branch holds, as trees on GitHub. */
final class ArmFiles {
  private final UserWorkflow workflow;
  private final FirstRun firstRun;
  private final Map<String, String> trees = new HashMap<>();

  ArmFiles(UserWorkflow workflow, FirstRun firstRun) {
    this.workflow = workflow;
    this.firstRun = firstRun;
  }

  /** The text of each workflow that was planned for an arm, by path. */
  Map<String, String> copies(Arm arm) {
    Map<String, String> copies = new HashMap<>();
    for (PatchedFile change : workflow.branchOf(arm).changes()) {
      if (change.base64() != null && Snapshot.isWorkflow(change.path())) {
        copies.put(change.path(), new String(Base64.getDecoder().decode(change.base64()), UTF_8));
      }
    }
    return copies;
  }

  GitData.Commit base(Connection to) throws IOException, InterruptedException {
    GitHubRepository repository = to.repository();
    return repository
        .git()
        .commit(workflow.commit())
        .orElseThrow(
            () ->
                new BadInputException(
                    repository.name()
                        + " does not have commit "
                        + workflow.commit()
                        + "; push it to any branch, or choose another with --ref"));
  }

  /** The id of the arm's files. The commit that is made to learn it is never pushed. */
  String tree(Connection to, Arm arm, String branch) throws IOException, InterruptedException {
    String name = branch + (firstRun.hasDropped() ? " pruned" : "");
    String tree = trees.get(name);
    if (tree == null) {
      SortedMap<String, Tree.Entry> written = new TreeMap<>();
      List<String> deleted = new ArrayList<>();
      for (PatchedFile change : workflow.branchOf(arm).changes()) {
        if (change.base64() == null) {
          deleted.add(change.path());
        } else {
          Tree.Mode mode =
              Stream.of(Tree.Mode.values())
                  .filter(each -> each.git().equals(change.mode()))
                  .findFirst()
                  .orElse(Tree.Mode.FILE);
          written.put(
              change.path(), new Tree.Entry(mode, Base64.getDecoder().decode(change.base64())));
        }
      }
      if (firstRun.hasDropped()) {
        firstRun
            .pruned(copies(arm))
            .forEach(
                (path, text) ->
                    written.put(path, new Tree.Entry(Tree.Mode.FILE, text.getBytes(UTF_8))));
      }
      String sha =
          to.branches().commit(name, base(to), new Tree.Changes(written, deleted), "Furlong race");
      tree =
          to.repository()
              .git()
              .commit(sha)
              .orElseThrow(
                  () ->
                      new IOException(
                          "GitHub cannot find commit " + sha + ", which it has just made"))
              .tree();
      trees.put(name, tree);
    }
    return tree;
  }
}
