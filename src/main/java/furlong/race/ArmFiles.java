package furlong.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.plan.UserWorkflow;
import furlong.git.Snapshot;
import furlong.github.GitData;
import furlong.github.GitHubRepository;
import furlong.machines.github.Connection;
import furlong.model.Arm;
import furlong.model.PatchedFile;
import furlong.race.copy.ActionsLock;
import furlong.race.copy.CacheSaving;
import furlong.race.copy.KeptLegs;
import furlong.suite.Tree;
import furlong.support.input.BadInputException;
import furlong.workflow.RacedJob;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files that each arm's branch holds, as they are after what the first runs showed. */
final class ArmFiles {
  /** The words in brackets keep GitHub from starting a run when this commit opens a branch. */
  static final String SUBJECT = "Furlong race [skip ci]";

  /** Set once GitHub has refused a copy with {@code cache-mode}, as an older server does. */
  private static final String NO_CACHE_MODE_NOTE = "race/no-cache-mode";

  private final BatchContext context;
  private final UserWorkflow workflow;
  private final FirstRun firstRun;
  private final KeptJobs keptJobs;
  private final Map<String, GitData.Commit> commits = new HashMap<>();

  ArmFiles(BatchContext context, UserWorkflow workflow, FirstRun firstRun, KeptJobs keptJobs) {
    this.context = context;
    this.workflow = workflow;
    this.firstRun = firstRun;
    this.keptJobs = keptJobs;
  }

  /** The text of each workflow that was planned for an arm, by path. */
  Map<String, String> planned(Arm arm) {
    Map<String, String> copies = new HashMap<>();
    for (PatchedFile change : workflow.branchOf(arm).changes()) {
      if (change.base64() != null && Snapshot.isWorkflow(change.path())) {
        copies.put(change.path(), new String(Base64.getDecoder().decode(change.base64()), UTF_8));
      }
    }
    return copies;
  }

  GitData.Commit base(Connection github) throws IOException, InterruptedException {
    GitHubRepository repository = github.repository();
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

  /**
   * Makes later first runs do without {@code cache-mode}, and tells whether this one had it and so
   * may have been refused for that.
   */
  boolean dropCacheMode(Attempt refused) throws IOException {
    String note = NO_CACHE_MODE_NOTE + "/" + refused.arm().name();
    if (hidingCaches(refused).isEmpty()) {
      return context.notes().get(note).equals(Optional.of(refused.key()));
    }
    context.caveat(
        "no-cache-mode",
        "WARNING: GitHub refused cache-mode, so an action that hides its cache keys may restore the default branch's entries, and favour the runner that saved them.");
    context.notes().put(note, refused.key());
    return true;
  }

  /** A commit that holds an attempt's files, and starts no run. */
  GitData.Commit commit(Connection github, Attempt attempt)
      throws IOException, InterruptedException {
    Arm arm = attempt.arm();
    Set<String> kept = keptJobs.on(arm);
    List<String> onlySaving = hidingCaches(attempt);
    String name =
        workflow.branchOf(arm).name()
            + (firstRun.hasDropped() ? " pruned" : "")
            + " keeping "
            + kept.size()
            + (onlySaving.isEmpty() ? "" : " only saving");
    GitData.Commit commit = commits.get(name);
    if (commit == null) {
      Map<String, String> copies = planned(arm);
      copies =
          kept.isEmpty()
              ? copies
              : KeptLegs.onBaseline(copies, planned(context.work().arms().get(0)), kept);
      copies = firstRun.hasDropped() ? firstRun.pruned(copies) : copies;
      copies = onlySaving.isEmpty() ? copies : CacheSaving.onlySaving(copies, onlySaving);
      String sha = github.branches().commit(name, base(github), changes(arm, copies), SUBJECT);
      commit =
          github
              .repository()
              .git()
              .commit(sha)
              .orElseThrow(
                  () ->
                      new IOException(
                          "GitHub cannot find commit " + sha + ", which it has just made"));
      commits.put(name, commit);
    }
    return commit;
  }

  /** The ids of the jobs that must restore no cache in this attempt. */
  private List<String> hidingCaches(Attempt attempt) {
    return attempt.isWarmUp()
            && context.notes().get(NO_CACHE_MODE_NOTE + "/" + attempt.arm().name()).isEmpty()
        ? workflow.racedJobs().stream().filter(RacedJob::hidesCaches).map(RacedJob::id).toList()
        : List.of();
  }

  /** The planned changes to the raced commit, with these texts for the workflows. */
  private Tree.Changes changes(Arm arm, Map<String, String> copies) {
    SortedMap<String, Tree.Entry> written = new TreeMap<>();
    List<String> deleted = new ArrayList<>();
    for (PatchedFile change : workflow.branchOf(arm).changes()) {
      if (change.base64() == null) {
        deleted.add(change.path());
        continue;
      }
      Tree.Mode mode =
          Stream.of(Tree.Mode.values())
              .filter(each -> each.git().equals(change.mode()))
              .findFirst()
              .orElse(Tree.Mode.FILE);
      byte[] content = Base64.getDecoder().decode(change.base64());
      written.put(
          change.path(),
          new Tree.Entry(
              mode,
              change.path().equals(ActionsLock.PATH)
                  ? ActionsLock.covering(content, workflow.path(), copies.keySet()).getBytes(UTF_8)
                  : content));
    }
    copies.forEach(
        (path, text) -> written.put(path, new Tree.Entry(Tree.Mode.FILE, text.getBytes(UTF_8))));
    return new Tree.Changes(written, deleted);
  }
}
