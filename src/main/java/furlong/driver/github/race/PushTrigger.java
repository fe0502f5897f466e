package furlong.driver.github.race;

import static java.util.Objects.requireNonNull;

import furlong.driver.github.Connection;
import furlong.driver.github.EndedRun;
import furlong.driver.github.Origin;
import furlong.driver.github.RunTrigger;
import furlong.engine.Attempt;
import furlong.engine.BatchContext;
import furlong.engine.Capacity;
import furlong.engine.Status;
import furlong.engine.UserWorkflow;
import furlong.github.api.GitData;
import furlong.github.api.GitHubRepository;
import furlong.github.workflow.OtherWorkflows;
import furlong.model.Arm;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.PatchedFile;
import furlong.suite.Tree;
import furlong.support.input.BadInputException;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Runs a race. An arm keeps one branch throughout, because caches belong to a branch; each attempt
 * pushes a new commit of the same files to it, and knows its run by that commit.
 */
public final class PushTrigger implements RunTrigger {
  private static final int WRITES_PER_PUSH = 2;

  /** One run that never shows may be an outage. */
  private static final int MOST_SILENT_PUSHES = 2;

  private static final Tree.Changes NO_CHANGES =
      new Tree.Changes(Collections.emptySortedMap(), List.of());

  private final BatchContext context;
  private final UserWorkflow workflow;
  private final RunCaveats caveats;
  private final RunLeftovers leftovers;
  private final Map<String, String> trees = new HashMap<>();
  private final Map<String, Integer> silentPushes = new HashMap<>();
  private final Map<String, Integer> jobsPerRun = new HashMap<>();
  private boolean isPublic;

  public PushTrigger(BatchContext context, UserWorkflow workflow) {
    this.context = context;
    this.caveats = new RunCaveats(context.notes());
    this.leftovers = new RunLeftovers(context);
    this.workflow = workflow;
  }

  /** It writes no note: that would leave a batch to resume before the user has agreed to it. */
  @Override
  public String check(Connection to, List<Arm> arms) throws IOException, InterruptedException {
    GitHubRepository repository = to.repository();
    if (repository.access().isInstallationToken() && !workflow.appToken()) {
      throw new BadInputException(
          "the token looks like an Actions GITHUB_TOKEN, whose pushes trigger no workflow; set GH_TOKEN to a personal access token, or add --app-token if it is a GitHub App's own");
    }
    GitHubRepository.Facts facts = repository.checkWritable(true);
    isPublic = !facts.isPrivate();
    base(to);
    for (UserWorkflow.Branch branch : workflow.branches().values()) {
      repository.rules().check(branch.name(), true);
    }
    OtherWorkflows.check(
            OtherWorkflows.workflowsOn(repository.git(), facts.defaultBranch()),
            "on " + facts.defaultBranch(),
            workflow.branches().values())
        .forEach(context.say());
    return workflow.commit();
  }

  @Override
  public boolean staysWarm(Arm arm) {
    return leftovers.hasCaches(branchOf(arm).name());
  }

  /** Runs of one branch would share its caches while they fill them. */
  @Override
  public List<Capacity> needs(Arm arm) {
    return List.of(new Capacity(branchOf(arm).name(), 1));
  }

  @Override
  public int writesFor(Connection to, List<Attempt> round) {
    return WRITES_PER_PUSH * round.size();
  }

  @Override
  public void start(Connection to, Attempt attempt) throws IOException, InterruptedException {
    String branch = branchOf(attempt.arm()).name();
    if (isPublic) {
      caveats.publicRepository();
    }
    // The tip is read, not remembered, since a push may have worked although its answer was lost.
    Optional<String> tip = to.repository().git().head(branch);
    GitData.Commit parent =
        new GitData.Commit(tip.orElse(workflow.commit()), tree(to, attempt.arm()), "");
    String sha =
        to.branches()
            .commit(attempt.key(), parent, NO_CHANGES, "Furlong race, attempt " + attempt.key());
    leftovers.expectCaches(branch);
    to.watch()
        .start(
            attempt.key(),
            new Origin(UserWorkflow.COPY, branch, sha),
            () -> {
              if (tip.isPresent()) {
                to.branches().move(branch, sha);
              } else {
                to.branches().create(branch, sha);
              }
              return Optional.empty();
            });
  }

  @Override
  public Status poll(Connection to, Attempt attempt) throws IOException, InterruptedException {
    String arm = attempt.arm().name();
    Status status = to.watch().poll(attempt, ended -> read(attempt, ended));
    if (status instanceof Status.Lost
        && silentPushes.merge(arm, 1, Integer::sum) >= MOST_SILENT_PUSHES) {
      throw new BadInputException(
          "pushes to "
              + branchOf(attempt.arm()).name()
              + " start no run; check that Actions is enabled for the repository, and that the token is not an Actions GITHUB_TOKEN");
    }
    return status;
  }

  private Status read(Attempt attempt, EndedRun ended) throws IOException {
    Arm arm = attempt.arm();
    silentPushes.remove(arm.name());
    leftovers.expectArtifacts(ended.run().id());
    if (ended.outcome() == Outcome.SUCCESS) {
      jobsPerRun.put(arm.name(), ended.jobs().size());
    }
    RacedRun run = new RacedRun(workflow, attempt, ended);
    if (!attempt.isWarmUp()) {
      caveats.learn(arm, run);
    } else if (ended.gotNoRunner()) {
      giveUp(arm, run.finished().measurements().get(0));
    }
    return run.finished();
  }

  /** Where nothing would be left to compare, the race stops instead, and can be resumed. */
  private void giveUp(Arm arm, Measurement first) throws IOException {
    String why = first.note() + (first.url() == null ? "" : "; see " + first.url());
    List<Arm> arms = context.work().arms();
    if (arm.equals(arms.get(0))
        || arms.stream().filter(each -> !context.hasGivenUp(each)).count() <= 2) {
      throw new BadInputException(
          "no job ran on arm " + arm.name() + ", so more rounds would measure nothing: " + why);
    }
    context.caveat(
        "unserved/" + arm.name(),
        "Arm " + arm.name() + " is given up, since its first run never got a runner: " + why);
    context.giveUp(arm);
  }

  @Override
  public Optional<BigDecimal> accruedUsd(Connection to, Attempt attempt) {
    int mostJobs = jobsPerRun.getOrDefault(attempt.arm().name(), workflow.mostJobs());
    return to.watch()
        .run(attempt.key())
        .map(
            run ->
                new RaceBill(workflow, attempt.arm())
                    .accrued(run.watchJobs(), mostJobs, to.repository().now()));
  }

  @Override
  public void release(Connection to, Attempt attempt) throws IOException, InterruptedException {
    to.watch().release(attempt.key());
    leftovers.deleteArtifacts(to);
  }

  @Override
  public boolean hasLeftovers() {
    return leftovers.exist();
  }

  @Override
  public void removeLeftovers(Connection to) throws IOException, InterruptedException {
    leftovers.deleteAll(to);
  }

  private UserWorkflow.Branch branchOf(Arm arm) {
    return requireNonNull(workflow.branches().get(arm.name()));
  }

  private GitData.Commit base(Connection to) throws IOException, InterruptedException {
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
  private String tree(Connection to, Arm arm) throws IOException, InterruptedException {
    UserWorkflow.Branch branch = branchOf(arm);
    String tree = trees.get(branch.name());
    if (tree == null) {
      SortedMap<String, Tree.Entry> written = new TreeMap<>();
      List<String> deleted = new ArrayList<>();
      for (PatchedFile change : arm.variant().patch()) {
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
      String sha =
          to.branches()
              .commit(branch.name(), base(to), new Tree.Changes(written, deleted), "Furlong race");
      tree =
          to.repository()
              .git()
              .commit(sha)
              .orElseThrow(
                  () ->
                      new IOException(
                          "GitHub cannot find commit " + sha + ", which it has just made"))
              .tree();
      trees.put(branch.name(), tree);
    }
    return tree;
  }
}
