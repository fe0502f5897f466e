package furlong.batch.plan;

import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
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
 */
public record ComparedCommands(
    String name,
    String directory,
    @Nullable String setup,
    Map<String, String> prepare,
    int warmUps,
    boolean showsOutput,
    @Nullable Duration timeLimit,
    boolean gate)
    implements Workload {
  public ComparedCommands {
    prepare = Map.copyOf(prepare);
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
  public <T> T match(
      Function<Cell, T> cell,
      Function<UserCommand, T> command,
      Function<ComparedCommands, T> compared,
      Function<UserWorkflow, T> workflow) {
    return compared.apply(this);
  }
}
