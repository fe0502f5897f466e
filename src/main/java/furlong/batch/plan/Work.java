package furlong.batch.plan;

import furlong.model.Arm;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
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
    List<Workload> workloads,
    @Nullable String suite,
    boolean warm,
    @Nullable Duration timeout,
    @Nullable String repo,
    int accountLimit)
    implements WorkBuilder.With {
  public static final int DEFAULT_ACCOUNT_LIMIT = 20;

  public Work {
    arms = List.copyOf(arms);
    workloads = List.copyOf(workloads);
  }

  /** The cells of a suite that it runs, if any. */
  public List<Cell> cells() {
    return workloads.stream()
        .flatMap(
            workload ->
                workload.<Stream<Cell>>match(
                    Stream::of,
                    command -> Stream.empty(),
                    compared -> Stream.empty(),
                    workflow -> Stream.empty()))
        .toList();
  }

  /** The user's command, which is then the only workload. */
  public Optional<UserCommand> command() {
    return workloads
        .get(0)
        .match(
            cell -> Optional.empty(),
            Optional::of,
            compared -> Optional.empty(),
            workflow -> Optional.empty());
  }

  /** The arms' own commands, which are then the only workload. */
  public Optional<ComparedCommands> compared() {
    return workloads
        .get(0)
        .match(
            cell -> Optional.empty(),
            command -> Optional.empty(),
            Optional::of,
            workflow -> Optional.empty());
  }

  /** The user's workflow, which is then the only workload. */
  public Optional<UserWorkflow> workflow() {
    return workloads
        .get(0)
        .match(
            cell -> Optional.empty(),
            command -> Optional.empty(),
            compared -> Optional.empty(),
            Optional::of);
  }

  /** The arm whose machine this one runs on: its own, unless all share the first's. */
  public Arm hostOf(Arm arm) {
    return compared().isPresent() ? arms.get(0) : arm;
  }
}
