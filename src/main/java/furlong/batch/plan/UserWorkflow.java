package furlong.batch.plan;

import static java.util.Objects.requireNonNull;

import furlong.ledger.results.PastRaces;
import furlong.model.Arm;
import furlong.model.OperatingSystem;
import furlong.model.PatchedFile;
import furlong.model.Price;
import furlong.model.RaceFacts;
import furlong.model.Results;
import furlong.support.process.Environment;
import furlong.workflow.RacedJob;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A workflow of the user's own, raced at one commit. Each arm's branch holds the copies that the
 * user agreed to, so a resumed race pushes those and needs no checkout.
 *
 * @param name the workflow's name as GitHub shows it, and as {@code import} records it
 * @param system the system of the raced runners; jobs for any other are left out of the figures. It
 *     is absent where no job changes runner.
 * @param branches each arm's branch, by the arm's name
 * @param prices the prices of the runners that jobs have today
 * @param jobs how many jobs one run has, counting each leg, as far as is known before it runs
 * @param unpriced whether some jobs run at a cost that no measurement counts
 * @param edit whether the arms differ by a change to the files, and not by runner
 * @param appToken the user's word that an installation token is not an Actions {@code GITHUB_TOKEN}
 * @param racedJobs the jobs of the copies; a journal of 0.1.0 has none
 * @param fingerprint equal for races that may be pooled; absent in a journal of 0.1.0
 * @param actions the ids of the audit's actions whose patch is raced
 * @param history the usual time of each job on each runner in the imported history
 */
public record UserWorkflow(
    String path,
    String name,
    String commit,
    @Nullable OperatingSystem system,
    Map<String, Branch> branches,
    List<Price> prices,
    int jobs,
    boolean unpriced,
    boolean edit,
    boolean appToken,
    List<RacedJob> racedJobs,
    @Nullable String fingerprint,
    List<String> actions,
    List<RaceFacts.Control> history)
    implements Task, Workload {
  /** The scenario under which a whole run is measured. Each job is measured under its own name. */
  public static final String WHOLE = "workflow";

  /** GitHub's limit for one matrix. */
  private static final int MOST_LEGS = 256;

  public UserWorkflow {
    branches = Collections.unmodifiableMap(new LinkedHashMap<>(branches));
    prices = List.copyOf(prices);
    racedJobs = List.copyOf(racedJobs);
    actions = List.copyOf(actions);
    history = List.copyOf(history);
  }

  /**
   * An arm's throwaway branch.
   *
   * @param changes how the branch's files differ from those of the raced commit
   */
  public record Branch(String name, String workflowName, List<PatchedFile> changes) {
    public Branch {
      changes = List.copyOf(changes);
    }
  }

  public Branch branchOf(Arm arm) {
    return requireNonNull(branches.get(arm.name()));
  }

  @Override
  public int mostJobs() {
    return jobs + (MOST_LEGS - 1) * (int) racedJobs.stream().filter(RacedJob::legsUnknown).count();
  }

  @Override
  public String fixtureName() {
    return name;
  }

  @Override
  public String scenarioName() {
    return WHOLE;
  }

  @Override
  public List<Workload> workloads() {
    return List.of(this);
  }

  @Override
  public List<Results> earlierResults(String batch, Environment environment) throws IOException {
    return PastRaces.sameAs(batch, fingerprint, environment);
  }

  @Override
  public void keepResults(String batch, Results results, Environment environment)
      throws IOException {
    PastRaces.keep(batch, fingerprint, results, environment);
  }

  @Override
  public <T> T match(
      Function<Cells, T> cells,
      Function<UserCommand, T> command,
      Function<ComparedCommands, T> compared,
      Function<UserWorkflow, T> workflow) {
    return workflow.apply(this);
  }
}
