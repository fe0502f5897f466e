package furlong.batch.plan;

import static java.util.Objects.requireNonNull;

import furlong.model.Arm;
import furlong.model.CommandId;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The commands of the arms' own variants, on one machine. Only the command itself is timed.
 *
 * @param name the commands, without any secret
 * @param directory where the user ran Furlong, as an absolute path
 * @param setup runs once for each arm, before its first run
 * @param prepare by arm: what runs before each of its runs
 * @param warmUps how many unmeasured runs each arm makes first
 * @param timeLimit after this long, no round beyond the usual number begins
 * @param gate whether {@code --fail-if} gives the exit code
 * @param figures absent if none is to be read
 * @param acceptedCodes the exit codes besides 0 with which a command passes
 * @param samplesMemory whether the memory of a command's processes is added up while it runs
 * @param resultCachesOff whether build tools are kept from replaying results
 */
@RecordBuilder
public record ComparedCommands(
    String name,
    String directory,
    @Nullable String setup,
    Map<String, String> prepare,
    int warmUps,
    boolean showsOutput,
    @Nullable Duration timeLimit,
    boolean gate,
    @Nullable FigureSearch figures,
    List<Integer> acceptedCodes,
    boolean samplesMemory,
    boolean resultCachesOff)
    implements Task, Workload, ComparedCommandsBuilder.With {
  /** How long a batch goes on beyond the usual rounds, unless the user limits the rounds. */
  private static final Duration TIME_LIMIT = Duration.ofMinutes(1);

  private static final Pattern GO_BENCHMARKS = Pattern.compile("\\bgo test\\b.*\\s'?--?bench\\b");

  public ComparedCommands {
    prepare = Map.copyOf(prepare);
    acceptedCodes = List.copyOf(acceptedCodes);
  }

  public static boolean runsGoBenchmarks(String line) {
    return GO_BENCHMARKS.matcher(line).find();
  }

  /**
   * A package's benchmarks share the error rate, so each of them needs more rounds than a command.
   */
  public static Duration timeLimitOf(List<String> lines) {
    return TIME_LIMIT.multipliedBy(
        lines.stream().anyMatch(ComparedCommands::runsGoBenchmarks) ? 2 : 1);
  }

  @Override
  public String fixtureName() {
    return name;
  }

  @Override
  public String scenarioName() {
    return "command";
  }

  @Override
  public List<Workload> workloads() {
    return List.of(this);
  }

  @Override
  public Optional<String> userDirectory() {
    return Optional.of(directory);
  }

  @Override
  public List<String> typedCommands() {
    return Stream.concat(Stream.ofNullable(setup), prepare.values().stream()).toList();
  }

  /** Variants of one command are filed apart, so that no summary or trend pools them. */
  @Override
  public CommandId ledgerCommand(Arm arm, List<Arm> allArms) {
    String line = requireNonNull(arm.variant().command());
    boolean shared =
        allArms.stream().filter(other -> line.equals(other.variant().command())).count() > 1;
    return CommandId.ofText(shared ? line + " # " + arm.name() : line);
  }

  @Override
  public boolean sharesOneMachine() {
    return true;
  }

  @Override
  public boolean keepsSetUp() {
    return true;
  }

  /** To time a rebuild, {@code --setup} or {@code --prepare} may edit a source file. */
  @Override
  public boolean mayEditSources() {
    return !typedCommands().isEmpty();
  }

  @Override
  public Optional<Task> continued() {
    return Optional.of(withTimeLimit(TIME_LIMIT));
  }

  @Override
  public boolean hasShortAttempts() {
    return true;
  }

  @Override
  public <T> T match(
      Function<Cells, T> cells,
      Function<UserCommand, T> command,
      Function<ComparedCommands, T> compared,
      Function<UserWorkflow, T> workflow) {
    return compared.apply(this);
  }
}
