package furlong.cli;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.support.command.Action;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class HelpTest {
  @TempDir private Path home;

  static Stream<String> commands() {
    return names(Furlong.commandLine(List.of()));
  }

  private static Stream<String> names(CommandLine command) {
    return Stream.concat(
        Stream.of(command.getCommandSpec().qualifiedName()),
        command.getSubcommands().values().stream().flatMap(HelpTest::names));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandHasHelpWithExamples(String command) {
    assertThat(
            new Cli(home)
                .run((command + " --help").substring("furlong ".length()).split(" "))
                .succeeds()
                .out())
        .contains("Usage: " + command, "Examples:\n");
  }

  @Test
  void versionAndMistakes() {
    Cli user = new Cli(home);
    assertThat(user.run("--version").succeeds().out()).startsWith("furlong ");
    user.run().refuses("Usage: furlong", "\nYour CI:\n  import ", "\nThe ledger:\n  bench ");
    user.run("comprae").refuses("unknown command \"comprae\"; did you mean \"compare\"?");
    user.run("apply").refuses("--fixture", "furlong apply --help");
  }

  @Test
  void theLaunchersTrainingRunStillWorks() throws IOException {
    assertThat(ClassArchiveTraining.rehearse(home)).doesNotContain(Action.BAD_INPUT);
  }

  @ParameterizedTest
  @MethodSource("commands")
  void noExampleIsWrappedWithoutABackslash(String command) {
    String help =
        new Cli(home).run((command + " --help").substring("furlong ".length()).split(" ")).out();

    assertThat(
            help.substring(help.indexOf("Examples:\n"))
                .lines()
                .skip(1)
                .takeWhile(line -> !line.isEmpty()))
        .allMatch(line -> line.startsWith("  "));
  }
}
