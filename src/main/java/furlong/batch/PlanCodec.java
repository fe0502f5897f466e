package furlong.batch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.batch.journal.StoredArm;
import furlong.batch.journal.StoredFixture;
import furlong.batch.journal.StoredPlan;
import furlong.batch.journal.StoredPlan.StoredDesign;
import furlong.batch.journal.StoredPlan.StoredLedger;
import furlong.batch.journal.StoredPlan.StoredSource;
import furlong.batch.journal.StoredPlan.StoredWork;
import furlong.batch.journal.StoredPrice;
import furlong.batch.journal.StoredScenario;
import furlong.batch.journal.StoredWorkload;
import furlong.batch.journal.StoredWorkload.OfCell;
import furlong.batch.journal.StoredWorkload.OfCommand;
import furlong.batch.journal.StoredWorkload.OfCompared;
import furlong.batch.journal.StoredWorkload.OfWorkflow;
import furlong.batch.journal.StoredWorkload.StoredBranch;
import furlong.batch.journal.StoredWorkload.StoredChange;
import furlong.batch.journal.StoredWorkload.StoredJob;
import furlong.batch.plan.Cell;
import furlong.batch.plan.ComparedCommands;
import furlong.batch.plan.CostLimit;
import furlong.batch.plan.Plan;
import furlong.batch.plan.UserCommand;
import furlong.batch.plan.UserWorkflow;
import furlong.batch.plan.Work;
import furlong.batch.plan.Workload;
import furlong.model.Arm;
import furlong.model.Cost;
import furlong.model.PatchedFile;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Turns a plan into the journal's records, and back. */
final class PlanCodec {
  private PlanCodec() {}

  static StoredPlan store(Plan plan) {
    Work work = plan.work();
    Plan.Ledger ledger = plan.ledger();
    Map<String, BigDecimal> limits =
        new TreeMap<>(plan.maxCost() == null ? Map.of() : plan.maxCost().amounts());
    BigDecimal dollars = limits.remove(Cost.USD);
    return new StoredPlan(
        new StoredWork(
            work.arms().stream().map(StoredArm::of).toList(),
            work.workloads().stream().map(workload -> store(workload, work.arms())).toList(),
            work.suite(),
            work.warm(),
            work.timeout(),
            work.repo(),
            work.accountLimit()),
        StoredDesign.of(plan.design()),
        plan.label(),
        StoredSource.of(plan.source()),
        plan.out(),
        ledger == null ? null : new StoredLedger(ledger.store(), ledger.context()),
        dollars,
        limits.isEmpty() ? null : limits,
        plan.notes());
  }

  private static StoredWorkload store(Workload workload, List<Arm> arms) {
    return workload.match(
        cell -> new OfCell(StoredFixture.of(cell.fixture()), StoredScenario.of(cell.scenario())),
        command ->
            new OfCommand(
                command.words(), command.directory(), command.cold(), command.withInput()),
        ab ->
            new OfCompared(
                ab.name(),
                ab.directory(),
                ab.setup(),
                ab.prepare(),
                ab.warmUps(),
                ab.showsOutput(),
                ab.timeLimit(),
                ab.gate()),
        workflow -> storeWorkflow(workflow, arms));
  }

  private static OfWorkflow storeWorkflow(UserWorkflow workflow, List<Arm> arms) {
    Map<String, StoredBranch> branches = new LinkedHashMap<>();
    for (Arm arm : arms) {
      UserWorkflow.Branch branch = requireNonNull(workflow.branches().get(arm.name()));
      List<StoredChange> patch =
          arm.variant().patch().stream()
              .map(file -> new StoredChange(file.path(), file.mode(), file.base64()))
              .toList();
      branches.put(arm.name(), new StoredBranch(branch.name(), branch.workflowName(), patch));
    }
    return new OfWorkflow(
        workflow.path(),
        workflow.name(),
        workflow.commit(),
        OfWorkflow.spell(workflow.system()),
        branches,
        workflow.prices().stream().map(StoredPrice::of).toList(),
        workflow.jobs(),
        workflow.unpriced(),
        workflow.edit(),
        workflow.appToken(),
        workflow.racedJobs().stream().map(StoredJob::of).toList(),
        workflow.fingerprint());
  }

  static Plan restore(StoredPlan plan) {
    StoredWork work = plan.work();
    StoredLedger ledger = plan.ledger();
    Map<String, BigDecimal> limits =
        new TreeMap<>(requireNonNullElse(plan.maxOtherCurrencies(), Map.of()));
    if (plan.maxUsd() != null) {
      limits.put(Cost.USD, plan.maxUsd());
    }
    return new Plan(
        new Work(
            work.arms().stream().map(arm -> arm.toArm().withPatch(patchOf(arm, work))).toList(),
            work.workloads().stream().map(PlanCodec::restore).toList(),
            work.suite(),
            work.warm(),
            work.timeout(),
            work.repo(),
            work.accountLimit()),
        plan.design().toDesign(),
        plan.label(),
        plan.source().toSource(),
        plan.out(),
        ledger == null ? null : new Plan.Ledger(ledger.store(), ledger.context()),
        limits.isEmpty() ? null : new CostLimit(limits),
        plan.notes());
  }

  private static List<PatchedFile> patchOf(StoredArm arm, StoredWork work) {
    return work.workloads().stream()
        .flatMap(
            workload ->
                workload instanceof OfWorkflow workflow
                    ? requireNonNull(workflow.branches().get(arm.name())).changes().stream()
                    : Stream.empty())
        .map(file -> new PatchedFile(file.path(), file.mode(), file.base64()))
        .toList();
  }

  private static Workload restore(StoredWorkload workload) {
    if (workload instanceof OfCell cell) {
      return new Cell(cell.fixture().toFixture(), cell.scenario().toScenario());
    }
    if (workload instanceof OfCommand command) {
      return new UserCommand(
          command.words(), command.directory(), command.cold(), command.withInput());
    }
    if (workload instanceof OfCompared ab) {
      return new ComparedCommands(
          ab.name(),
          ab.directory(),
          ab.setup(),
          ab.prepare(),
          ab.warmUps(),
          ab.showsOutput(),
          ab.timeLimit(),
          ab.gate());
    }
    return restoreWorkflow((OfWorkflow) workload);
  }

  private static UserWorkflow restoreWorkflow(OfWorkflow workflow) {
    Map<String, UserWorkflow.Branch> branches = new LinkedHashMap<>();
    workflow
        .branches()
        .forEach(
            (arm, branch) ->
                branches.put(arm, new UserWorkflow.Branch(branch.name(), branch.workflowName())));
    return new UserWorkflow(
        workflow.path(),
        workflow.name(),
        workflow.commit(),
        workflow.toSystem(),
        branches,
        workflow.prices().stream().map(StoredPrice::toPrice).toList(),
        workflow.jobs(),
        workflow.unpriced(),
        workflow.edit(),
        workflow.appToken(),
        Stream.ofNullable(workflow.racedJobs())
            .flatMap(List::stream)
            .map(StoredJob::toJob)
            .toList(),
        workflow.fingerprint());
  }
}
