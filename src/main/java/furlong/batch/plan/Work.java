package furlong.batch.plan;

import furlong.model.Arm;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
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

  /** The lines of shell that the user typed: the task's, and the arms' own. */
  public List<String> typedCommands() {
    return Stream.concat(
            task.typedCommands().stream(),
            arms.stream().flatMap(arm -> Stream.ofNullable(arm.variant().command())))
        .toList();
  }

  /** The user's secrets, with those that the arms' variables and the commands themselves hold. */
  public Secrets secrets(Environment environment) {
    Secrets secrets = Secrets.of(environment);
    for (Arm arm : arms) {
      secrets = secrets.and(arm.variant().env());
    }
    Stream<String> ofFixtures =
        task.cells().stream()
            .map(Cell::fixture)
            .distinct()
            .flatMap(fixture -> Stream.of(fixture.install(), fixture.test()))
            .filter(Objects::nonNull);
    return secrets
        .andAssignedIn(Stream.concat(typedCommands().stream(), ofFixtures).toList())
        .butNot(
            Stream.concat(
                    arms.stream().map(Arm::name), task.cells().stream().map(Cell::fixtureName))
                .toList());
  }
}
