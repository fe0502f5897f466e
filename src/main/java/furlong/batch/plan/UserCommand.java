package furlong.batch.plan;

import furlong.model.Arm;
import furlong.model.CommandId;
import furlong.support.process.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A command in the user's checkout. Its output passes through.
 *
 * @param directory where the user ran Furlong, as an absolute path
 * @param cold true for {@code --cold}, false for {@code --warm}, absent for neither
 * @param withInput whether it reads Furlong's stdin, which only a single attempt can
 */
public record UserCommand(
    List<String> words, String directory, @Nullable Boolean cold, boolean withInput)
    implements Task, Workload {
  public UserCommand {
    words = List.copyOf(words);
  }

  @Override
  public String fixtureName() {
    return Words.join(words);
  }

  @Override
  public String scenarioName() {
    return cold == null ? "command" : cold ? "cold" : "warm";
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
    return List.of(Words.join(words));
  }

  @Override
  public CommandId ledgerCommand(Arm arm, List<Arm> allArms) {
    return CommandId.ofWords(words);
  }

  @Override
  public <T> T match(
      Function<Cells, T> cells,
      Function<UserCommand, T> command,
      Function<ComparedCommands, T> compared,
      Function<UserWorkflow, T> workflow) {
    return command.apply(this);
  }

  @Override
  public boolean showsOutput() {
    return true;
  }
}
