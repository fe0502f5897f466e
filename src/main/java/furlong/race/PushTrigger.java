package furlong.race;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.Capacity;
import furlong.batch.Status;
import furlong.batch.plan.UserWorkflow;
import furlong.github.GitData;
import furlong.github.GitHubRepository;
import furlong.machines.github.Branches;
import furlong.machines.github.Connection;
import furlong.machines.github.EndedRun;
import furlong.machines.github.Origin;
import furlong.machines.github.RunTrigger;
import furlong.model.Arm;
import furlong.model.Cost;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Price;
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

  /** The race stops after this many pushes in a row start no run. A single one may be an outage. */
  private static final int MOST_SILENT_PUSHES = 2;

  /** Followed by an arm's name, this note says that the arm's first run must be made again. */
  private static final String AGAIN_NOTE = "race/again/";

  private static final String SUBJECT = "Furlong race, attempt ";
  private static final Duration WHILE_BASELINE_RUNS = Duration.ofSeconds(10);

  private static final Tree.Changes NO_CHANGES =
      new Tree.Changes(Collections.emptySortedMap(), List.of());

  private final BatchContext context;
  private final UserWorkflow workflow;
  private final RunCaveats caveats;
  private final RunLeftovers leftovers;
  private final FirstRun firstRun;
  private final RecordedFacts facts;
  private final KeptJobs keptJobs;
  private final ArmFiles files;
  private final Map<String, Integer> silentPushes = new HashMap<>();
  private final Map<String, Integer> jobsPerRun = new HashMap<>();

  PushTrigger(BatchContext context, UserWorkflow workflow) {
    this.context = context;
    this.caveats = new RunCaveats(context.notes());
    this.leftovers = new RunLeftovers(context);
    this.firstRun = new FirstRun(context, workflow);
    this.facts = new RecordedFacts(context.notes(), workflow);
    this.keptJobs = new KeptJobs(context, workflow, facts);
    this.files = new ArmFiles(context, workflow, firstRun, keptJobs);
    this.workflow = workflow;
  }

  /**
   * The check writes no note, since that would leave a batch to resume before the user has agreed
   * to it.
   */
  @Override
  public String check(Connection github, List<Arm> arms) throws IOException, InterruptedException {
    GitHubRepository repository = github.repository();
    if (repository.access().isInstallationToken() && !workflow.appToken()) {
      throw new BadInputException(
          "the token looks like an Actions GITHUB_TOKEN, whose pushes trigger no workflow; set GH_TOKEN to a personal access token, or add --app-token if it is a GitHub App's own");
    }
    String defaultBranch = repository.checkWritable(true).defaultBranch();

    files.base(github);
    for (UserWorkflow.Branch branch : workflow.branches().values()) {
      repository
          .rules()
          .check(
              branch.name(),
              true,
              Branches.message(ArmFiles.SUBJECT, context.id()),
              Branches.message(SUBJECT + context.id() + "-1", context.id()));
    }
    OtherWorkflows.check(
            OtherWorkflows.workflowsOn(repository.git(), defaultBranch),
            "on " + defaultBranch,
            workflow.branches().values())
        .forEach(context.say());
    return workflow.commit();
  }

  @Override
  public boolean staysWarm(Arm arm) {
    return leftovers.hasCaches(branchOf(arm).name()) && !needsAnotherWarmUp(arm);
  }

  @Override
  public boolean needsAnotherWarmUp(Arm arm) {
    return context.notes().get(AGAIN_NOTE + arm.name()).isPresent() && !context.hasGivenUp(arm);
  }

  /**
   * An arm has one run at a time, since two would share the branch's caches while they fill them.
   */
  @Override
  public List<Capacity> needs(Arm arm) {
    return List.of(new Capacity(branchOf(arm).name(), 1));
  }

  @Override
  public int writesFor(Connection github, List<Attempt> round) {
    return WRITES_PER_PUSH * round.size();
  }

  @Override
  public void start(Connection github, Attempt attempt) throws IOException, InterruptedException {
    String branch = branchOf(attempt.arm()).name();
    // The tip is read, not remembered, since a push may have worked although its answer was lost.
    Optional<String> tip = github.repository().git().head(branch);
    GitData.Commit content = files.commit(github, attempt);
    if (tip.isEmpty()) {
      open(github, branch, content.sha());
    }
    String sha =
        github
            .branches()
            .commit(
                attempt.key(),
                new GitData.Commit(tip.orElse(content.sha()), content.tree(), ""),
                NO_CHANGES,
                SUBJECT + attempt.key());
    leftovers.expectCaches(branch);
    github
        .watch()
        .start(
            attempt.key(),
            new Origin(WorkflowFile.RACE_COPY, branch, sha),
            () -> {
              github.branches().move(branch, sha);
              return Optional.empty();
            });
  }

  /**
   * Makes an arm's branch without starting a run. GitHub tells of classic protection only for a
   * branch that exists, and only its admins what that forbids, so a protected branch is deleted
   * once as a test.
   */
  private static void open(Connection github, String branch, String sha)
      throws IOException, InterruptedException {
    github.branches().create(branch, sha);
    if (github.repository().rules().isProtected(branch)) {
      try {
        github.branches().delete(branch);
      } catch (BadInputException refused) {
        throw new BadInputException(
            "a branch protection rule keeps Furlong from deleting "
                + branch
                + ", so no run was started; exclude bench/* from it under Settings > Branches",
            refused);
      }
      github.branches().create(branch, sha);
    }
  }

  @Override
  public Status poll(Connection github, Attempt attempt) throws IOException, InterruptedException {
    String arm = attempt.arm().name();
    if (context.hasGivenUp(attempt.arm())) {
      github.watch().cancel(attempt.key());
      return new Status.Finished(
          attempt.measurement().outcome(Outcome.CANCELLED).note("the race is stopped").build());
    }
    Status status = github.watch().poll(attempt, ended -> read(github, attempt, ended));
    if (status instanceof Status.Lost
        && silentPushes.merge(arm, 1, Integer::sum) >= MOST_SILENT_PUSHES) {
      throw new BadInputException(
          "pushes to "
              + branchOf(attempt.arm()).name()
              + " start no run; check that Actions is enabled for the repository, and that the token is not an Actions GITHUB_TOKEN");
    }
    return status;
  }

  private Status read(Connection github, Attempt attempt, EndedRun ended) throws IOException {
    Arm arm = attempt.arm();
    silentPushes.remove(arm.name());
    leftovers.expectArtifacts(ended.run().id());
    if (ended.run().isPublic()) {
      caveats.publicRepository();
    }
    if (ended.outcome() == Outcome.SUCCESS) {
      jobsPerRun.put(arm.name(), ended.jobs().size());
    }
    facts.begin();
    RacedRun run =
        new RacedRun(bill(arm), attempt, ended, job -> attempt.isWarmUp() && firstRun.excuses(job));
    if (!attempt.isWarmUp()) {
      caveats.learn(arm, run);
      return run.finished(keptJobs.uncompared(arm, run, bill(arm)));
    }
    if (!arm.equals(baseline())
        && !ended.gotNoRunner()
        && !run.failed().isEmpty()
        && !firstRun.isJudged()
        && github.watch().uses(branchOf(baseline()).name())) {
      // A failure says something of this arm only if the baseline's first run does not share it.
      return new Status.Running(WHILE_BASELINE_RUNS);
    }
    if (readFirstRun(attempt, ended, run)) {
      context.notes().put(AGAIN_NOTE + arm.name(), "");
    } else if (needsAnotherWarmUp(arm)) {
      context.notes().remove(AGAIN_NOTE + arm.name());
    }
    return run.finished(List.of());
  }

  /** Acts on what an arm's first run showed, and tells whether the arm must make it again. */
  private boolean readFirstRun(Attempt attempt, EndedRun ended, RacedRun run) throws IOException {
    Arm arm = attempt.arm();
    if (ended.gotNoRunner()) {
      if (ended.jobs().isEmpty() && files.dropCacheMode(attempt)) {
        return true;
      }
      giveUp(arm, run.whole());
      return false;
    } else if (arm.equals(baseline())) {
      facts.baselineRanFirst(run);
      if (!firstRun.isJudged()) {
        firstRun.judge(arm, run, files.planned(arm));
      }
      return false;
    }
    boolean kept = !run.failed().isEmpty() && keptJobs.keepFailed(attempt, run, files.planned(arm));
    if (keptJobs.leaveNothing(arm, run)) {
      stop(arm, "none of the work can move to it");
    } else if (kept && !currency(arm).equals(currency(baseline()))) {
      stop(
          arm,
          "a run on both runners would have costs in two currencies; name the jobs that can move with --job");
    } else if (!kept && !run.failed().isEmpty()) {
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
    return kept;
  }

  /** Pays for no round of an arm, nor of any other if that leaves nothing to compare. */
  private void stop(Arm arm, String why) throws IOException {
    context.caveat("stopped/" + arm.name(), "Arm " + arm.name() + " is given up: " + why + ".");
    for (Arm each : armsLeft() > 2 ? List.of(arm) : context.work().arms()) {
      context.giveUp(each);
    }
  }

  private long armsLeft() {
    return context.work().arms().stream().filter(arm -> !context.hasGivenUp(arm)).count();
  }

  /** An arm without a price has no costs to mix, and counts as priced in dollars. */
  private static String currency(Arm arm) {
    Price price = arm.price();
    return price == null ? Cost.USD : price.currency();
  }

  private RaceBill bill(Arm arm) {
    return new RaceBill(workflow, arm, baseline());
  }

  private Arm baseline() {
    return context.work().arms().get(0);
  }

  /**
   * Gives up an arm that got no runner. If nothing would be left to compare, the race stops
   * instead, and can be resumed.
   */
  private void giveUp(Arm arm, Measurement first) throws IOException {
    String why = first.note() + (first.url() == null ? "" : "; see " + first.url());
    if (arm.equals(baseline()) || armsLeft() <= 2) {
      throw new BadInputException(
          "no job ran on arm " + arm.name() + ", so more rounds would measure nothing: " + why);
    }
    context.caveat(
        "unserved/" + arm.name(),
        "Arm " + arm.name() + " is given up, since its first run never got a runner: " + why);
    context.giveUp(arm);
  }

  @Override
  public Optional<BigDecimal> accruedCost(Connection github, Attempt attempt) {
    int mostJobs = jobsPerRun.getOrDefault(attempt.arm().name(), workflow.mostJobs());
    return github
        .watch()
        .run(attempt.key())
        .map(
            run ->
                bill(attempt.arm()).accrued(run.watchJobs(), mostJobs, github.repository().now()));
  }

  @Override
  public void release(Connection github, Attempt attempt) throws IOException, InterruptedException {
    github.watch().release(attempt.key());
    leftovers.deleteArtifacts(github);
  }

  @Override
  public boolean hasLeftovers() {
    return leftovers.exist();
  }

  @Override
  public void removeLeftovers(Connection github) throws IOException, InterruptedException {
    leftovers.deleteAll(github);
  }

  private UserWorkflow.Branch branchOf(Arm arm) {
    return workflow.branchOf(arm);
  }
}
