package furlong.driver.github;

import static java.util.Objects.requireNonNull;

import furlong.engine.Attempt;
import furlong.engine.BatchContext;
import furlong.engine.Capacity;
import furlong.engine.Cell;
import furlong.engine.Driver;
import furlong.engine.Status;
import furlong.engine.Workload;
import furlong.github.api.GitData;
import furlong.github.api.GitHubRepository;
import furlong.github.api.RateLimits;
import furlong.github.scaffold.SuiteWorkflow;
import furlong.model.Arm;
import furlong.suite.Fixture;
import furlong.support.input.BadInputException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs cells on GitHub Actions runners, each attempt as one dispatch of the arm's workflow. */
public final class GitHubDriver implements Driver {
  private static final String BASE_NOTE = "github/base";

  /** A shorter wait for the write budget passes for ordinary pacing. */
  private static final Duration WORTH_TELLING = Duration.ofSeconds(30);

  private final BatchContext context;
  private final CacheScopes scopes;
  private @Nullable Session session;
  private @Nullable Base base;
  private @Nullable Duration toldUntil;

  /** What needs a token. A batch that never reached GitHub is cleaned up without one. */
  private record Session(
      GitHubRepository repository, Branches branches, CellBranches cells, RunWatch watch) {}

  /** The commit that the whole batch builds on. */
  private record Base(String defaultBranch, GitData.Commit commit) {}

  public GitHubDriver(BatchContext context) {
    this.context = context;
    this.scopes = new CacheScopes(context);
  }

  @Override
  public Optional<String> check(List<Arm> arms) throws IOException, InterruptedException {
    if (!context.work().workloads().stream().allMatch(Cell.class::isInstance)) {
      throw new BadInputException(
          "arm \""
              + arms.get(0).name()
              + "\" is a GitHub runner, which cannot run a command in your checkout; use a local, SSH or cloud arm, or `furlong race`");
    }
    GitHubRepository repository = session().repository();
    String branch = repository.checkWritable(false).defaultBranch();
    String where = repository.name() + "@" + branch;
    // A resumed batch stays on its commit, however the branch has moved.
    Optional<String> sha = context.notes().get(BASE_NOTE);
    if (sha.isEmpty()) {
      sha = repository.git().head(branch);
    }
    GitData.Commit commit =
        repository
            .git()
            .commit(
                sha.orElseThrow(
                    () -> new BadInputException(where + " is empty; push the suite to it")))
            .orElseThrow(
                () ->
                    new BadInputException(
                        where + " has lost this batch's commit; start a new batch"));
    Preflight.check(
        repository.git().files(commit.tree()), where, context.suite().get(), fixtures(), arms);
    for (Workload cell : context.work().workloads()) {
      session().cells().changes((Cell) cell);
    }
    base = new Base(branch, commit);
    return Optional.of(commit.sha());
  }

  @Override
  public List<Capacity> needs(Arm arm) {
    // Beyond these limits, time in the queue would measure us and not the runner.
    Capacity account = new Capacity("github account", context.work().accountLimit());
    Integer own = SuiteWorkflow.runner(arm).maxInFlight();
    return own == null
        ? List.of(account)
        : List.of(account, new Capacity("github arm " + arm.name(), own));
  }

  @Override
  public Duration readyIn(List<Attempt> round) {
    Session open = requireNonNull(session);
    Attempt first = round.get(0);
    int forBranch = first.isWarmUp() ? 0 : 1 + open.cells().writesForCommit(cell(first));
    Duration wait = open.repository().readyIn(round.size() + forBranch);
    Duration now = context.environment().pacer().ticks();
    if (wait.compareTo(WORTH_TELLING) > 0 && (toldUntil == null || now.compareTo(toldUntil) > 0)) {
      context
          .say()
          .accept(
              "Waiting "
                  + RateLimits.inWords(wait)
                  + " for GitHub's rate limit before the next round");
      toldUntil = now.plus(wait);
    }
    return wait;
  }

  @Override
  public void start(Attempt attempt) throws IOException, InterruptedException {
    Session open = session();
    Base on = requireNonNull(base);
    if (context.notes().get(BASE_NOTE).isEmpty()) {
      scopes.adoptEarlier(open.repository(), on.defaultBranch(), on.commit().sha(), fixtures());
      context.notes().put(BASE_NOTE, on.commit().sha());
    }
    Cell cell = cell(attempt);
    Map<String, String> inputs =
        Map.of(
            "fixture", cell.fixtureName(),
            "scenario", cell.scenarioName(),
            "tag", attempt.key(),
            "cache", String.valueOf(cell.scenario().usesCaches()),
            "cache_scope", scopes.scope(attempt, cell, open.cells().changes(cell)));
    // Only what runs on the default branch saves caches that the other branches can restore.
    Origin origin =
        attempt.isWarmUp()
            ? new Origin(SuiteWorkflow.path(attempt.arm()), on.defaultBranch(), on.commit().sha())
            : branchFor(attempt, open, on);
    open.watch()
        .start(
            attempt.key(),
            origin,
            () ->
                open.repository()
                    .actions()
                    .dispatch(SuiteWorkflow.file(attempt.arm()), origin.branch(), inputs));
  }

  @Override
  public boolean find(Attempt attempt) throws IOException, InterruptedException {
    return hasReachedGitHub() && session().watch().find(attempt.key());
  }

  @Override
  public Status poll(Attempt attempt) throws IOException, InterruptedException {
    Status status = session().watch().poll(attempt, ended -> CellRunReader.of(attempt, ended));
    if (attempt.isWarmUp()
        && status instanceof Status.Finished finished
        && finished.measurements().get(0).succeeded()) {
      scopes.warmed(attempt.arm(), attempt.workload().fixtureName());
    }
    return status;
  }

  @Override
  public void cancel(Attempt attempt) throws IOException, InterruptedException {
    session().watch().cancel(attempt.key());
  }

  @Override
  public void release(Attempt attempt) throws IOException, InterruptedException {
    if (hasReachedGitHub()) {
      Session open = session();
      Optional<String> branch = open.watch().originOf(attempt.key()).map(Origin::branch);
      open.watch().release(attempt.key());
      if (branch.isPresent() && !open.watch().uses(branch.get())) {
        open.branches().delete(branch.get());
      }
    }
  }

  @Override
  public void close() throws IOException, InterruptedException {
    if (hasReachedGitHub()) {
      try {
        session().watch().close();
      } finally {
        session().branches().deleteAll();
      }
    }
  }

  private Origin branchFor(Attempt attempt, Session open, Base on)
      throws IOException, InterruptedException {
    String commit = open.cells().commit(cell(attempt), on.commit());
    String branch = open.cells().branch(cell(attempt), attempt.round());
    Origin origin = new Origin(SuiteWorkflow.path(attempt.arm()), branch, commit);
    if (open.watch().hasTried(origin)) {
      // The run that was given up may yet show on the round's branch, and must not pass for this.
      String number = attempt.key().substring(context.id().length());
      origin = new Origin(origin.workflow(), branch + "-again" + number, commit);
    }
    open.branches().create(origin.branch(), commit);
    return origin;
  }

  private boolean hasReachedGitHub() {
    return RunWatch.anyIn(context.notes()) || Branches.anyIn(context.notes());
  }

  private List<Fixture> fixtures() {
    return context.work().workloads().stream()
        .map(cell -> ((Cell) cell).fixture())
        .distinct()
        .toList();
  }

  private static Cell cell(Attempt attempt) {
    return (Cell) attempt.workload();
  }

  private Session session() throws IOException, InterruptedException {
    if (session == null) {
      GitHubRepository repository =
          GitHubRepository.open(
              context.environment(), requireNonNull(context.work().repo()), context.say());
      Branches branches = new Branches(repository, context);
      session =
          new Session(
              repository,
              branches,
              new CellBranches(context, branches),
              new RunWatch(repository, context, "workflow_dispatch"));
    }
    return session;
  }
}
