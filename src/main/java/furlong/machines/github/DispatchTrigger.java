package furlong.machines.github;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.Capacity;
import furlong.batch.Status;
import furlong.batch.plan.Cell;
import furlong.github.GitData;
import furlong.github.GitHubRepository;
import furlong.machines.scaffold.SuiteWorkflow;
import furlong.model.Arm;
import furlong.model.Measurement;
import furlong.suite.Fixture;
import furlong.support.input.BadInputException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a suite's cells, each attempt as one dispatch of the arm's workflow. */
final class DispatchTrigger implements RunTrigger {
  private static final String BASE_NOTE = "github/base";

  private final BatchContext context;
  private final CacheScopes scopes;
  private final CellBranches cells;
  private final UnprovenRunners runners;
  private @Nullable Base base;

  /** The commit that the whole batch builds on. */
  private record Base(String defaultBranch, GitData.Commit commit) {}

  DispatchTrigger(BatchContext context) {
    this.context = context;
    this.scopes = new CacheScopes(context);
    this.runners = new UnprovenRunners(context);
    this.cells = new CellBranches(context);
  }

  @Override
  public String check(Connection github, List<Arm> arms) throws IOException, InterruptedException {

    GitHubRepository repository = github.repository();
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
    for (Cell cell : context.work().task().cells()) {
      cells.changes(cell);
    }
    repository.rules().check(cells.branch(context.work().task().cells().get(0), 1), false);
    base = new Base(branch, commit);
    return commit.sha();
  }

  @Override
  public List<Capacity> needs(Arm arm) {
    // Beyond these limits, time in the queue would be caused by the batch itself and not by the
    // runner.
    Capacity account = new Capacity("github account", context.work().accountLimit());
    Integer own = SuiteWorkflow.runner(arm).maxInFlight();
    return own == null
        ? List.of(account)
        : List.of(account, new Capacity("github arm " + arm.name(), own));
  }

  @Override
  public boolean staysWarm(Arm arm) {
    return true;
  }

  @Override
  public boolean holdsBack(List<Attempt> round) {
    return round.stream().map(Attempt::arm).anyMatch(runners::isWaiting);
  }

  @Override
  public int writesFor(Connection github, List<Attempt> round) {
    Attempt first = round.get(0);
    return round.size()
        + (first.isWarmUp() ? 0 : 1 + cells.writesForCommit(github.branches(), first.cell()));
  }

  @Override
  public void start(Connection github, Attempt attempt) throws IOException, InterruptedException {
    Base on = requireNonNull(base);
    if (context.notes().get(BASE_NOTE).isEmpty()) {
      scopes.adoptEarlier(github.repository(), on.defaultBranch(), on.commit().sha(), fixtures());
      context.notes().put(BASE_NOTE, on.commit().sha());
    }
    Cell cell = attempt.cell();
    Map<String, String> inputs =
        Map.of(
            "fixture", cell.fixtureName(),
            "scenario", cell.scenarioName(),
            "tag", attempt.key(),
            "cache", String.valueOf(cell.scenario().usesCaches()),
            "cache_scope", scopes.scope(attempt, cell, cells.changes(cell)));
    // Only what runs on the default branch saves caches that the other branches can restore.
    Origin origin =
        attempt.isWarmUp()
            ? new Origin(SuiteWorkflow.path(attempt.arm()), on.defaultBranch(), on.commit().sha())
            : branchFor(attempt, github, on);
    github
        .watch()
        .start(
            attempt.key(),
            origin,
            () ->
                github
                    .repository()
                    .actions()
                    .dispatch(SuiteWorkflow.file(attempt.arm()), origin.branch(), inputs));
    runners.learn(attempt, github.watch().run(attempt.key()).orElseThrow());
  }

  @Override
  public Status poll(Connection github, Attempt attempt) throws IOException, InterruptedException {
    Status status = github.watch().poll(attempt, ended -> read(attempt, ended));
    Optional<FollowedRun> run = github.watch().run(attempt.key());
    if (run.isPresent()) {
      runners.learn(attempt, run.get());
    }
    return status;
  }

  private Status read(Attempt attempt, EndedRun ended) throws IOException {
    Status.Finished finished = CellRunReader.of(attempt, ended);
    Measurement measured = finished.measurements().get(0);
    if (attempt.isWarmUp() && measured.succeeded()) {
      scopes.warmed(attempt.arm(), attempt.workload().fixtureName());
    }
    runners.giveUpIfUnserved(
        attempt, ended, requireNonNullElse(measured.note(), "it was cancelled"));
    return finished;
  }

  @Override
  public void release(Connection github, Attempt attempt) throws IOException, InterruptedException {
    runners.forget(attempt);
    Optional<String> branch = github.watch().originOf(attempt.key()).map(Origin::branch);
    github.watch().release(attempt.key());
    if (branch.isPresent() && !github.watch().uses(branch.get())) {
      github.branches().delete(branch.get());
    }
  }

  private Origin branchFor(Attempt attempt, Connection github, Base on)
      throws IOException, InterruptedException {
    String commit = cells.commit(github.branches(), attempt.cell(), on.commit());
    String branch = cells.branch(attempt.cell(), attempt.round());
    Origin origin = new Origin(SuiteWorkflow.path(attempt.arm()), branch, commit);
    if (github.watch().hasTried(origin)) {
      // The run that was given up may yet show on the round's branch, and must not pass for this
      // attempt's run.
      String number = attempt.key().substring(context.id().length());
      origin = new Origin(origin.workflow(), branch + "-again" + number, commit);
    }
    github.branches().create(origin.branch(), commit);
    return origin;
  }

  private List<Fixture> fixtures() {
    return context.work().task().cells().stream().map(Cell::fixture).distinct().toList();
  }
}
