package furlong.audit.changes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furlong.git.Git;
import furlong.git.Snapshot;
import furlong.history.analysis.PastRun;
import furlong.workflow.Workflows;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The commits of a checkout's default branch during a history, and which side of each a run is on.
 */
final class DefaultBranch {
  /** Each takes a replay, so a long history is followed only this far back. */
  private static final int MOST_COMMITS = 100;

  /** A commit may have been made this long before it was pushed. */
  private static final Duration LONGEST_UNPUSHED = Duration.ofDays(30);

  private final Git git;
  private final String tip;
  private final String since;
  private final LongSummaryStatistics span;
  private final Map<String, Long> firstPushes = new HashMap<>();

  /** The commits that the branch has stood at, newest first, and each one's place among them. */
  private final List<String> line = new ArrayList<>();

  private final Map<String, Integer> ages = new HashMap<>();
  private final Map<String, byte[]> blobs = new HashMap<>();

  /** The tip is a commit, and there must be a run. */
  DefaultBranch(Git git, String tip, List<PastRun> runs, Predicate<PastRun> isOnIt)
      throws IOException, InterruptedException {
    this.git = git;
    this.tip = tip;
    this.span = runs.stream().mapToLong(PastRun::created).summaryStatistics();
    this.since = "--since=" + Instant.ofEpochSecond(span.getMin()).minus(LONGEST_UNPUSHED);
    runs.stream()
        .filter(run -> run.isOn("push") && isOnIt.test(run))
        .forEach(run -> firstPushes.merge(run.commit(), run.created(), Math::min));
    Map<String, String> previous = previousCommits();
    for (String commit = tip; commit != null; commit = previous.get(commit)) {
      ages.put(commit, line.size());
      line.add(commit);
    }
  }

  /**
   * Where the branch stood before each commit. That is usually the first parent, but a branch that
   * merged the default one and was then pushed to it has that history as its second. So it is the
   * parent that holds the latest push.
   */
  private Map<String, String> previousCommits() throws IOException, InterruptedException {
    Map<String, String> previous = new HashMap<>();
    Map<String, Long> latestPush = new HashMap<>();
    for (String entry :
        git.run("rev-list", "--parents", "--topo-order", "--reverse", since, tip)
            .lines()
            .toList()) {
      List<String> ids = List.of(entry.split(" "));
      long latest = -1;
      for (String parent : ids.subList(1, ids.size())) {
        if (latestPush.getOrDefault(parent, 0L) > latest) {
          latest = latestPush.getOrDefault(parent, 0L);
          previous.put(ids.get(0), parent);
        }
      }
      latestPush.put(ids.get(0), Math.max(latest, firstPushes.getOrDefault(ids.get(0), 0L)));
    }
    return previous;
  }

  /**
   * The commits to a workflow that landed between the history's first run and its last, oldest
   * first.
   */
  List<WorkflowCommit> workflowCommits() throws IOException, InterruptedException {
    List<WorkflowCommit> commits = new ArrayList<>();
    String log =
        git.run(
            "log",
            "--full-history",
            "--topo-order",
            "--no-show-signature",
            "--format=%H%x00%ct%x00%s",
            since,
            tip,
            "--",
            Snapshot.WORKFLOWS);
    for (String entry : log.lines().toList()) {
      String[] fields = entry.split("\0", 3);
      Integer age = fields.length < 3 ? null : ages.get(fields[0]);
      // The first commit of a shallow clone has no parent here, and only seems to add every file.
      if (age == null || age + 1 == line.size()) {
        continue;
      }
      long landed = firstPushes.getOrDefault(fields[0], Long.parseLong(fields[1]));
      if (landed < span.getMin() || landed > span.getMax() || commits.size() == MOST_COMMITS) {
        continue;
      }
      Map<String, String> before = files(line.get(age + 1));
      Map<String, String> after = files(fields[0]);
      if (!before.equals(after)) {
        Set<String> paths = related(before, after);
        commits.add(
            0,
            new WorkflowCommit(
                fields[0], fields[2], landed, age, read(before, paths), read(after, paths)));
      }
    }
    return commits;
  }

  /**
   * Whether a run had a commit's workflows. A pull request is merged with the branch as it then is,
   * so there the time tells.
   */
  boolean isAfter(PastRun run, WorkflowCommit commit) {
    Integer age = run.checksPullRequest() ? null : ages.get(run.commit());
    return age == null ? run.created() >= commit.landed() : age <= commit.age();
  }

  /** The id of each workflow's content, by its path. */
  private Map<String, String> files(String commit) throws IOException, InterruptedException {
    return Stream.of(
            git.run("ls-tree", "-z", "--full-tree", commit, Snapshot.WORKFLOWS).split("\0", -1))
        .map(entry -> entry.split("[ \t]", 4))
        .filter(
            entry -> entry.length == 4 && entry[1].equals("blob") && Snapshot.isWorkflow(entry[3]))
        .collect(Collectors.toMap(entry -> entry[3], entry -> entry[2]));
  }

  /**
   * The edited files, those that name them, and all that those name. Parsing no other file keeps a
   * month of commits quick.
   */
  private Set<String> related(Map<String, String> before, Map<String, String> after)
      throws IOException, InterruptedException {
    Map<String, String> texts = new TreeMap<>();
    for (Map<String, String> files : List.of(before, after)) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        texts.merge(file.getKey(), new String(blob(file.getValue()), UTF_8), String::concat);
      }
    }
    Set<String> paths =
        texts.keySet().stream()
            .filter(path -> !Objects.equals(before.get(path), after.get(path)))
            .collect(Collectors.toCollection(TreeSet::new));
    BiPredicate<String, String> calls =
        (caller, called) -> requireNonNull(texts.get(caller)).contains("/" + called);
    for (BiPredicate<String, String> joins :
        List.of(calls, (other, known) -> calls.test(known, other))) {
      for (boolean grew = true; grew; ) {
        grew =
            paths.addAll(
                texts.keySet().stream()
                    .filter(other -> paths.stream().anyMatch(known -> joins.test(other, known)))
                    .toList());
      }
    }
    return paths;
  }

  private Workflows read(Map<String, String> files, Set<String> paths)
      throws IOException, InterruptedException {
    Map<String, byte[]> texts = new HashMap<>();
    for (String path : paths) {
      if (files.containsKey(path)) {
        texts.put(path, blob(files.get(path)));
      }
    }
    // A file that could not be read then did not run then.
    return Workflows.read(texts, path -> Optional.empty(), (path, problem) -> {});
  }

  private byte[] blob(String id) throws IOException, InterruptedException {
    if (!blobs.containsKey(id)) {
      blobs.put(
          id,
          git.command("cat-file", "blob", id)
              .capture()
              .orFail("git cannot read a workflow")
              .bytes());
    }
    return requireNonNull(blobs.get(id));
  }
}
