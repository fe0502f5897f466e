package furlong.batch.plan;

import furlong.model.Arm;
import furlong.model.CommandId;
import furlong.model.Results;
import furlong.support.process.Environment;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a batch runs: a suite's cells, one command, commands to compare, or a workflow. The batch
 * and its drivers ask a task for the facts below, and never which kind it is. Only the code that
 * chooses a driver's steps tells the kinds apart, with {@link #match}.
 */
public sealed interface Task permits Cells, UserCommand, ComparedCommands, UserWorkflow {
  /** What the attempts run. Every task but a suite's cells is its own single workload. */
  List<Workload> workloads();

  /** The cells whose fixtures a machine must be able to run. */
  default List<Cell> cells() {
    return List.of();
  }

  /** Where the user ran Furlong, as an absolute path, if the task runs on the files there. */
  default Optional<String> userDirectory() {
    return Optional.empty();
  }

  /** The lines of bash that the user typed, apart from the arms' own commands. */
  default List<String> typedCommands() {
    return List.of();
  }

  /** The command that a ledger files this arm's measurements under. */
  default CommandId ledgerCommand(Arm arm, List<Arm> allArms) {
    return CommandId.NONE;
  }

  /** True for {@code --cold}, false for {@code --warm}, and absent for neither. */
  default @Nullable Boolean cold() {
    return null;
  }

  /** Whether the output of the attempts goes to the user's terminal. */
  default boolean showsOutput() {
    return false;
  }

  /** Whether the task reads Furlong's stdin, which only a batch of one attempt can. */
  default boolean withInput() {
    return false;
  }

  /** Whether all arms run on the first arm's machine. */
  default boolean sharesOneMachine() {
    return false;
  }

  /** Whether an arm's files and daemons stay on the machine until the batch ends, and no longer. */
  default boolean keepsSetUp() {
    return false;
  }

  /** Whether Furlong was told to run commands that may edit the checkout's tracked files. */
  default boolean mayEditSources() {
    return false;
  }

  /** Whether there may be hundreds of short attempts, too many for a line and a log each. */
  default boolean hasShortAttempts() {
    return false;
  }

  /** After this long, no round beyond the usual number begins; absent for no limit. */
  default @Nullable Duration timeLimit() {
    return null;
  }

  /** The task with which a finished batch can run more rounds; empty if it cannot. */
  default Optional<Task> continued() {
    return Optional.empty();
  }

  /** Whether {@code --fail-if} gives the exit code. */
  default boolean gate() {
    return false;
  }

  /** The results of other batches of the same task, which this batch may be pooled with. */
  default List<Results> earlierResults(String batch, Environment environment) throws IOException {
    return List.of();
  }

  /** Keeps a batch's results where {@link #earlierResults} finds them. */
  default void keepResults(String batch, Results results, Environment environment)
      throws IOException {}

  /**
   * An exhaustive switch, which Java 17 lacks: a new kind fails to compile wherever it is missed.
   */
  <T> T match(
      Function<Cells, T> cells,
      Function<UserCommand, T> command,
      Function<ComparedCommands, T> compared,
      Function<UserWorkflow, T> workflow);
}
