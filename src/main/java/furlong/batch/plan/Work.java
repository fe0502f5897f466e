package furlong.batch.plan;

import furlong.model.Arm;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a batch runs, and where.
 *
 * @param suite the suite's directory as an absolute path; absent for the bundled one
 * @param warm whether each workload's {@link Workload#warmUp} runs first
 * @param timeout how long an attempt's commands may take; absent for no limit
 * @param repo the GitHub repository as {@code owner/name}, where github arms take part
 * @param accountLimit how many jobs the GitHub account runs at once
 */
@RecordBuilder
public record Work(
    List<Arm> arms,
    Task task,
    @Nullable String suite,
    boolean warm,
    @Nullable Duration timeout,
    @Nullable String repo,
    int accountLimit)
    implements WorkBuilder.With {
  public static final int DEFAULT_ACCOUNT_LIMIT = 20;

  public Work {
    arms = List.copyOf(arms);
  }

  public List<Workload> workloads() {
    return task.workloads();
  }

  /**
   * The arm whose machine this arm runs on: itself, unless all arms share the first arm's machine.
   */
  public Arm hostOf(Arm arm) {
    return task.sharesOneMachine() ? arms.get(0) : arm;
  }
}
