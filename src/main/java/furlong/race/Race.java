package furlong.race;

import static java.util.Objects.requireNonNull;

import furlong.batch.plan.UserWorkflow;
import furlong.git.EditedCopy;
import furlong.git.Snapshot;
import furlong.history.analysis.RaceEvidence;
import furlong.ledger.Ledger;
import furlong.model.Arm;
import furlong.model.Machine;
import furlong.model.OperatingSystem;
import furlong.model.PatchedFile;
import furlong.model.Price;
import furlong.race.copy.CopyOptions;
import furlong.race.copy.OtherWorkflows;
import furlong.race.copy.ProposedChange;
import furlong.race.copy.SurveyedJob;
import furlong.race.copy.Target;
import furlong.suite.Arms;
import furlong.support.process.Environment;
import furlong.workflow.JobRole;
import furlong.workflow.RacedJob;
import furlong.workflow.RunsOn;
import furlong.workflow.WorkflowFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** A race that is ready to be shown and run. Preparing one changes nothing. */
final class Race {
  private final RaceRequest request;
  private final RacedCommit raced;
  private final List<RaceArm> raceArms;
  private final String fileDigest;
  private final Arms known;
  private final @Nullable OperatingSystem system;
  private final RaceDescription description;

  private Race(
      RaceRequest request,
      RacedCommit raced,
      List<RaceArm> raceArms,
      Arms known,
      String fileDigest,
      boolean uncommitted) {
    this.fileDigest = fileDigest;
    this.request = request;
    this.raced = raced;
    this.raceArms = raceArms;
    this.known = known;
    this.system =
        raceArms.stream()
            .map(RaceArm::target)
            .filter(Objects::nonNull)
            .map(Target::system)
            .findFirst()
            .orElse(null);
    this.description = new RaceDescription(request, raced.shortCommit(), raceArms, uncommitted);
  }

  /**
   * What one arm's branch holds.
   *
   * @param workflows the text of each by path, and of each other file that the copies change
   * @param edited the other files that {@code --edit} wrote
   */
  record Copy(
      String arm,
      String branch,
      Map<String, String> workflows,
      List<String> edited,
      List<String> deleted) {}

  /**
   * Makes the copies, or refuses with the reason.
   *
   * @param batch the id that the branches are named after
   * @param dryRun whether to go on without the remote workflows that cannot be fetched
   */
  static Race prepare(
      String batch, RaceRequest request, Arms known, boolean dryRun, Environment environment)
      throws IOException, InterruptedException {
    List<Arm> runners = RaceRunners.of(request, known);
    RacedCommit raced = RacedCommit.at(environment, request.ref());
    String path = raced.workflow(request.workflow(), environment);
    Map<String, byte[]> workflows = raced.snapshot().workflowFiles();
    String parent = raced.checkout().parent(raced.commit());
    String defaultBranch = raced.checkout().defaultBranch().orElse("main");
    List<Target> targets =
        runners.stream().flatMap(arm -> RaceRunners.target(arm).stream()).toList();
    OperatingSystem system = targets.stream().map(Target::system).findFirst().orElse(null);
    RemoteWorkflows remote = new RemoteWorkflows(environment, dryRun);
    RacedChange edit = request.change();
    List<RaceArm> raceArms = new ArrayList<>();
    for (int i = 0; i < (edit == null ? runners.size() : 2); i++) {
      Arm runner = runners.get(edit == null ? i : 0);
      Arm arm =
          edit == null
              ? runner
              : new Arm(
                  i == 0 ? RaceEvidence.UNCHANGED : edit.arm(),
                  runner.machine(),
                  runner.variant(),
                  runner.price());
      CopyOptions options =
          new CopyOptions(
              new ProposedChange(
                  request.repository(),
                  defaultBranch,
                  RaceArm.branchName(batch, i + 1, arm),
                  parent,
                  raced.commit()),
              RaceRunners.target(runner).orElse(null),
              targets,
              runners.contains(RaceRunners.TODAY),
              system,
              arm.variant().env(),
              request.jobs(),
              request.keepPermissions(),
              request.secrets(),
              request.inputs(),
              remote);
      if (edit == null || i == 0) {
        raceArms.add(
            RaceArm.of(
                arm,
                options,
                path,
                new RaceArm.Source(raced.snapshot(), List.of()),
                workflows.keySet()));
      } else {
        try (EditedCopy copy = new EditedCopy(raced.checkout(), raced.commit())) {
          Snapshot edited = edit.maker().makeIn(copy);
          raceArms.add(
              RaceArm.of(
                  arm,
                  options,
                  path,
                  new RaceArm.Source(edited, copy.changes(edited)),
                  workflows.keySet()));
        }
      }
    }
    if (edit != null) {
      ArmContents.checkEdit(path, raceArms.get(0), raceArms.get(1));
    }
    OtherWorkflows.check(
        workflows,
        "in commit " + raced.shortCommit(),
        raceArms.stream().map(RaceArm::branch).toList());
    return new Race(
        request,
        raced,
        raceArms,
        known,
        DigestUtils.sha256Hex(raced.snapshot().read(path).orElseThrow()),
        request.ref().equals("HEAD") && raced.checkout().differs(path, raced.commit()));
  }

  /**
   * The batch's arms. An arm that moves no job takes the jobs' runner as its machine, if they share
   * one. Its price is the dearest of their runners', so that a spending limit holds, although each
   * job is billed at its own.
   */
  List<Arm> arms() {
    return raceArms.stream()
        .map(raceArm -> raceArm.target() != null ? raceArm.arm() : asToday(raceArm))
        .toList();
  }

  private Arm asToday(RaceArm raceArm) {
    List<RunsOn> runners = raceArm.legs().stream().distinct().toList();
    List<Price> prices =
        runners.stream().flatMap(runner -> price(runner.labels()).stream()).toList();
    boolean priced =
        prices.size() == runners.size()
            && prices.stream().map(Price::currency).distinct().count() == 1;
    List<String> labels = runners.size() == 1 ? runners.get(0).labels() : List.of();
    return new Arm(
        raceArm.name(),
        labels.isEmpty() ? raceArm.arm().machine() : new Machine.GitHub(labels, null, null),
        raceArm.arm().variant(),
        priced ? Collections.max(prices, Comparator.comparing(Price::perHour)) : null);
  }

  UserWorkflow workload(RaceEstimator history) {
    RacedChange change = request.change();
    WorkflowFile file = raceArms.get(0).copies().file();
    Map<String, UserWorkflow.Branch> branches = new LinkedHashMap<>();
    raceArms.forEach(raceArm -> branches.put(raceArm.name(), raceArm.branch()));
    List<RunsOn> legs =
        raceArms.stream().flatMap(raceArm -> raceArm.legs().stream()).distinct().toList();
    // Where only the run can tell a job's runner, it may be any that has a price.
    Stream<List<String>> others =
        legs.contains(new RunsOn(null))
            ? known.prices().runnerLabels().stream().map(List::of)
            : Stream.of();
    return new UserWorkflow(
        file.path(),
        file.name(),
        raced.commit(),
        system,
        branches,
        Stream.concat(legs.stream().map(RunsOn::labels), others)
            .flatMap(labels -> price(labels).stream())
            .distinct()
            .toList(),
        raceArms.stream()
            .mapToInt(raceArm -> Math.max(1, raceArm.legs().size()))
            .max()
            .orElseThrow(),
        description.raced().stream().anyMatch(SurveyedJob::mayBeForeign) || keepsUnpricedJobs(),
        change != null,
        request.appToken(),
        described(description.raced()),
        ArmContents.fingerprint(fileDigest, raceArms),
        change == null ? List.of() : change.actions(),
        history.usualTimes());
  }

  /** Whether an arm keeps a job on a runner whose cost cannot be added to the arm's own. */
  private boolean keepsUnpricedJobs() {
    return raceArms.stream()
        .anyMatch(
            raceArm ->
                raceArm.copies().keptRunners().stream()
                    .anyMatch(
                        runner ->
                            !price(runner.labels())
                                .map(Price::currency)
                                .equals(
                                    Optional.ofNullable(raceArm.arm().price())
                                        .map(Price::currency))));
  }

  /**
   * The jobs as the batch stores them. Those with the most important role, usually the tests, are
   * the race's main work.
   */
  private List<RacedJob> described(List<SurveyedJob> jobs) {
    JobRole main =
        jobs.stream().map(SurveyedJob::role).min(Comparator.naturalOrder()).orElseThrow();
    return jobs.stream()
        .map(
            job ->
                new RacedJob(
                    job.id(),
                    job.names(),
                    job.role() == main,
                    job.secrets().stream()
                        .filter(secret -> !request.secrets().contains(secret))
                        .toList(),
                    job.computed(),
                    job.role() == JobRole.PLUMBING,
                    !job.caches().hiddenIn().isEmpty()))
        .toList();
  }

  /** Reads what the imported history says of the raced jobs. */
  RaceEstimator history(Ledger ledger) throws IOException, InterruptedException {
    WorkflowFile file = raceArms.get(0).copies().file();
    List<RacedJob> all = described(raceArms.get(0).copies().all());
    Set<String> raced = Set.copyOf(jobs());
    RaceEstimator estimator =
        new RaceEstimator(
            run ->
                (request.repository() == null
                        || run.repository().equalsIgnoreCase(request.repository()))
                    && (run.workflowPath().isEmpty()
                        ? run.workflow().equals(file.name())
                        : run.workflowPath().equals(file.path())),
            job ->
                RacedJob.named(all, job.name())
                        .filter(found -> raced.contains(found.id()))
                        .isPresent()
                    && (system == null
                        || OperatingSystem.of(job.labels()).orElse(system) == system));
    ledger.read(estimator);
    return estimator;
  }

  /**
   * The likely cost.
   *
   * @param rounds the most that will run, the unmeasured one included
   */
  RaceCost cost(RaceEstimator history, long rounds) {
    return RaceCost.of(
        history.finish(raceArms.stream().map(this::prices).toList()).orElse(null),
        raceArms.stream()
            .flatMap(raceArm -> raceArm.legs().stream().map(RunsOn::labels).map(prices(raceArm)))
            .toList(),
        rounds);
  }

  /** What a job that has these labels today costs on an arm. */
  private Function<List<String>, Optional<Price>> prices(RaceArm raceArm) {
    return raceArm.target() == null
        ? this::price
        : labels -> Optional.ofNullable(raceArm.arm().price());
  }

  List<Copy> copies() {
    return raceArms.stream()
        .map(
            raceArm -> {
              Map<Boolean, List<String>> others =
                  raceArm.branch().changes().stream()
                      .filter(change -> !raceArm.files().containsKey(change.path()))
                      .collect(
                          Collectors.partitioningBy(
                              change -> change.base64() == null,
                              Collectors.mapping(PatchedFile::path, Collectors.toList())));
              return new Copy(
                  raceArm.name(),
                  raceArm.branch().name(),
                  raceArm.files(),
                  requireNonNull(others.get(false)),
                  requireNonNull(others.get(true)));
            })
        .toList();
  }

  /** The ids of the jobs that will run. */
  List<String> jobs() {
    return description.raced().stream().map(SurveyedJob::id).toList();
  }

  /** Why each job that is left out will not run, by id. */
  Map<String, String> leftOut() {
    Map<String, String> reasons = new LinkedHashMap<>();
    raceArms.get(0).copies().leftOut().forEach((id, why) -> reasons.put(id, why.text()));
    return reasons;
  }

  RaceDescription description() {
    return description;
  }

  private Optional<Price> price(List<String> labels) {
    return labels.size() == 1
        ? known.prices().runner(labels.get(0), known.today())
        : Optional.empty();
  }
}
