package furlong.race;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.Capacity;
import furlong.batch.Status;
import furlong.batch.plan.UserWorkflow;
import furlong.github.GitData;
import furlong.github.GitHubRepository;
import furlong.machines.github.Connection;
import furlong.machines.github.EndedRun;
import furlong.machines.github.Origin;
import furlong.machines.github.RunTrigger;
import furlong.model.Arm;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.race.copy.OtherWorkflows;
import furlong.suite.Tree;
import furlong.support.input.BadInputException;
import furlong.workflow.WorkflowFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Runs a race. An arm keeps one branch throughout, because caches belong to a branch; each attempt
 * pushes a new commit of the same files to it, and knows its run by that commit.
 */
final class PushTrigger implements RunTrigger {
  private static final int WRITES_PER_PUSH = 2;

  /** One run that never shows may be an outage. */
  private static final int MOST_SILENT_PUSHES = 2;

  private static final Duration WHILE_BASELINE_RUNS = Duration.ofSeconds(10);

  private static final Tree.Changes NO_CHANGES =
      new Tree.Changes(Collections.emptySortedMap(), List.of());

  private final BatchContext context;
  private final UserWorkflow workflow;
  private final RunCaveats caveats;
  private final RunLeftovers leftovers;
  private final FirstRun firstRun;
  private final ArmFiles files;
  private final Map<String, Integer> silentPushes = new HashMap<>();
  private final Map<String, Integer> jobsPerRun = new HashMap<>();

  PushTrigger(BatchContext context, UserWorkflow workflow) {
    this.context = context;
    this.caveats = new RunCaveats(context.notes());
    this.leftovers = new RunLeftovers(context);
    this.firstRun = new FirstRun(context, workflow);
    this.files = new ArmFiles(workflow, firstRun);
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

    files.base(to);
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
    // The tip is read, not remembered, since a push may have worked although its answer was lost.
    Optional<String> tip = to.repository().git().head(branch);
    GitData.Commit parent =
        new GitData.Commit(
            tip.orElse(workflow.commit()), files.tree(to, attempt.arm(), branch), "");
    String sha =
        to.branches()
            .commit(attempt.key(), parent, NO_CHANGES, "Furlong race, attempt " + attempt.key());
    leftovers.expectCaches(branch);
    to.watch()
        .start(
            attempt.key(),
            new Origin(WorkflowFile.RACE_COPY, branch, sha),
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
    if (context.hasGivenUp(attempt.arm())) {
      to.watch().cancel(attempt.key());
      return new Status.Finished(
          attempt.measurement().outcome(Outcome.CANCELLED).note("the race is stopped").build());
    }
    Status status = to.watch().poll(attempt, ended -> read(to, attempt, ended));
    if (status instanceof Status.Lost
        && silentPushes.merge(arm, 1, Integer::sum) >= MOST_SILENT_PUSHES) {
      throw new BadInputException(
          "pushes to "
              + branchOf(attempt.arm()).name()
              + " start no run; check that Actions is enabled for the repository, and that the token is not an Actions GITHUB_TOKEN");
    }
    return status;
  }

  private Status read(Connection to, Attempt attempt, EndedRun ended) throws IOException {
    Arm arm = attempt.arm();
    silentPushes.remove(arm.name());
    leftovers.expectArtifacts(ended.run().id());
    if (ended.run().isPublic()) {
      caveats.publicRepository();
    }
    if (ended.outcome() == Outcome.SUCCESS) {
      jobsPerRun.put(arm.name(), ended.jobs().size());
    }
    RacedRun run =
        new RacedRun(workflow, attempt, ended, job -> attempt.isWarmUp() && firstRun.excuses(job));
    if (!attempt.isWarmUp()) {
      caveats.learn(arm, run);
    } else if (ended.gotNoRunner()) {
      giveUp(arm, run.whole());
    } else if (arm.equals(baseline()) && !firstRun.isJudged()) {
      firstRun.judge(arm, run, files.copies(arm));
    } else if (!run.failed().isEmpty()) {
      if (!firstRun.isJudged() && to.watch().uses(branchOf(baseline()).name())) {
        // The failure counts against this arm only if the baseline's run does not share it.
        return new Status.Running(WHILE_BASELINE_RUNS);
      }
      context.caveat(
          "first-run/" + arm.name(),
          "The unmeasured first run failed on "
              + arm.name()
              + ": "
              + run.whole().note()
              + " ("
              + ended.run().url()
              + ").");
    }
    return run.finished();
  }

  private Arm baseline() {
    return context.work().arms().get(0);
  }

  /** Where nothing would be left to compare, the race stops instead, and can be resumed. */
  private void giveUp(Arm arm, Measurement first) throws IOException {
    String why = first.note() + (first.url() == null ? "" : "; see " + first.url());
    List<Arm> arms = context.work().arms();
    if (arm.equals(baseline())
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
  public Optional<BigDecimal> accruedCost(Connection to, Attempt attempt) {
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
    return workflow.branchOf(arm);
  }
}
