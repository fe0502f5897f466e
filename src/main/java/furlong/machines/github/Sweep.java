package furlong.machines.github;

import static java.util.Objects.requireNonNull;

import furlong.github.Actions;
import furlong.github.GitHubRepository;
import furlong.github.Run;
import furlong.machines.scaffold.SuiteWorkflow;
import furlong.support.input.BadInputException;
import furlong.support.input.Problems;
import furlong.workflow.WorkflowFile;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds Furlong's branches and unfinished runs in a repository, with no journal to go by. */
public final class Sweep {
  private static final String BATCH = "(\\d{8}-\\d{6}-[a-z0-9]+)-";
  private static final Pattern BRANCH = Pattern.compile(Branches.PREFIX + BATCH + ".*");
  private static final Pattern TITLE = Pattern.compile(".* / .* / " + BATCH + "\\d+");
  private static final List<String> UNFINISHED =
      List.of("queued", "in_progress", "waiting", "requested", "pending");

  /** A batch that is alive starts a run at least this often, rate limits included. */
  private static final Duration QUIET = Duration.ofHours(2);

  private final GitHubRepository repository;
  private final Predicate<String> isKnown;
  private final Predicate<String> isLive;
  private final Consumer<String> say;
  private final Map<String, Boolean> abandoned = new HashMap<>();
  private List<Run> recent = List.of();

  /**
   * The two predicates tell, of a batch, whether this machine has its journal and whether this
   * machine is running it.
   */
  public Sweep(
      GitHubRepository repository,
      Predicate<String> isKnown,
      Predicate<String> isLive,
      Consumer<String> say) {
    this.repository = repository;
    this.isKnown = isKnown;
    this.isLive = isLive;
    this.say = say;
  }

  /** Cancels the runs and deletes the branches of abandoned batches, and gives a line for each. */
  public List<String> run(boolean dryRun) throws IOException, InterruptedException {
    List<String> done = new ArrayList<>();
    repository.read();
    recent = repository.actions().runsSince(repository.now().minus(QUIET)).rest();
    // A filtered listing reaches the old runs, but may lack the new ones.
    Map<Long, Run> unfinished = new TreeMap<>();
    recent.stream().filter(run -> !run.isCompleted()).forEach(run -> unfinished.put(run.id(), run));
    for (String status : UNFINISHED) {
      repository
          .actions()
          .runs(null, Map.of("status", status))
          .rest()
          .forEach(run -> unfinished.put(run.id(), run));
    }
    for (Run run : unfinished.values()) {
      Optional<String> batch = batchOf(run);
      if (batch.isPresent()
          && (isDispatchOfOurs(run) || madeBy(batch.get(), run.headSha()))
          && isAbandoned(batch.get())) {
        if (!dryRun) {
          repository.actions().cancel(run.id(), false);
        }
        done.add((dryRun ? "Would cancel " : "Cancelled ") + run.url());
      }
    }
    Problems problems = new Problems();
    for (Map.Entry<String, String> branch : repository.git().branches(Branches.PREFIX).entrySet()) {
      Optional<String> batch = batchIn(BRANCH, branch.getKey());
      if (batch.isPresent() && madeBy(batch.get(), branch.getValue()) && isAbandoned(batch.get())) {
        try {
          if (!dryRun) {
            remove(branch.getKey());
          }
          done.add(
              (dryRun ? "Would delete" : "Deleted")
                  + " branch "
                  + branch.getKey()
                  + " of "
                  + repository.name());
        } catch (BadInputException refused) {
          problems.add(requireNonNull(refused.getMessage()));
        }
      }
    }
    problems.throwIfAny();
    return done;
  }

  /**
   * Removes a branch and what it left. The branch itself goes last, because it is how a later sweep
   * would find the rest.
   */
  private void remove(String branch) throws IOException, InterruptedException {
    Actions actions = repository.actions();
    List<Long> raced =
        Stream.concat(recent.stream(), actions.runs(null, Map.of("branch", branch)).rest().stream())
            .filter(run -> branch.equals(run.branch()) && run.path().equals(WorkflowFile.RACE_COPY))
            .map(Run::id)
            .distinct()
            .toList();
    for (long run : raced) {
      actions.deleteArtifacts(run);
    }
    actions.deleteCaches(branch);
    repository.git().deleteBranch(branch);
  }

  private static Optional<String> batchOf(Run run) {
    return batchIn(BRANCH, run.branch()).or(() -> batchIn(TITLE, run.title()));
  }

  private static Optional<String> batchIn(Pattern form, @Nullable String text) {
    return Optional.ofNullable(text)
        .map(form::matcher)
        .filter(Matcher::matches)
        .map(match -> match.group(1));
  }

  private static boolean isDispatchOfOurs(Run run) {
    return run.path().startsWith(SuiteWorkflow.DIRECTORY + "bench-")
        && TITLE.matcher(run.title()).matches();
  }

  /**
   * Whether the batch made this commit. A branch's name alone proves nothing: other tools use
   * bench/ too, and people push onto branches.
   */
  private boolean madeBy(String batch, @Nullable String sha)
      throws IOException, InterruptedException {
    return sha != null
        && repository
            .git()
            .commit(sha)
            .filter(commit -> commit.message().lines().anyMatch((Branches.TRAILER + batch)::equals))
            .isPresent();
  }

  private boolean isAbandoned(String batch) throws IOException, InterruptedException {
    Boolean known = abandoned.get(batch);
    if (known == null) {
      known = !isLive.test(batch) && (isKnown.test(batch) || isQuiet(batch));
      abandoned.put(batch, known);
    }
    return known;
  }

  /** Whether a batch without a journal here has surely stopped, wherever it ran. */
  private boolean isQuiet(String batch) throws IOException, InterruptedException {
    Instant since = repository.now().minus(QUIET).truncatedTo(ChronoUnit.SECONDS);
    // A batch's id begins with its start in UTC, and sorts as that time does.
    String idThen =
        DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT)
            .format(since.atOffset(ZoneOffset.UTC));
    boolean quiet =
        batch.compareTo(idThen) < 0
            && recent.stream().noneMatch(run -> batchOf(run).equals(Optional.of(batch)));
    if (!quiet) {
      say.accept(
          "Batch "
              + batch
              + " has no journal here and was active in the last 2 hours, perhaps on another machine; it is left alone.");
    }
    return quiet;
  }
}
