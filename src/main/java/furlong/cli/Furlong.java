package furlong.cli;

import static picocli.CommandLine.Model.UsageMessageSpec.SECTION_KEY_COMMAND_LIST;

import furlong.bench.BenchCheck;
import furlong.bench.BenchCommand;
import furlong.bench.BenchRecord;
import furlong.bench.BenchReport;
import furlong.bench.BenchRun;
import furlong.support.command.Action;
import furlong.support.command.Errors;
import furlong.support.command.Release;
import furlong.support.input.Names;
import furlong.support.process.Environment;
import furlong.upkeep.CleanCommand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The whole program as one call. This class has no lambdas, because with one here Java 17 leaves
 * picocli's largest class out of the launcher's class archive.
 */
@Command(
    name = "furlong",
    description = "Tells you, with evidence, how to make your CI faster and cheaper.",
    commandListHeading = "",
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong import && furlong audit",
      "  furlong race ci.yml --arms ubuntu-24.04-arm",
      "  furlong ab 'pytest' 'pytest -n 2'",
      "  furlong demo",
      "",
      "Exit codes: 0 done; 1 an attempt, a case or a policy failed; 2 bad usage or input."
    })
public final class Furlong {
  private static final List<Class<?>> BENCH_COMMANDS =
      List.of(BenchRun.class, BenchRecord.class, BenchReport.class, BenchCheck.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Furlong() {}

  /** Runs one command line and gives its exit code. */
  public static int run(List<String> arguments, Environment environment) {
    int code;
    try {
      code = execute(arguments, environment);
    } catch (ParameterException e) {
      environment.err().println(usage(e));
      code = Action.BAD_INPUT;
    } catch (InterruptedException e) {
      code = Action.INTERRUPTED;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      if (Thread.interrupted()) {
        code = Action.INTERRUPTED;
      } else {
        Errors.print(e, environment);
        code = Action.BAD_INPUT;
      }
    }
    environment.out().flush();
    return code;
  }

  private static int execute(List<String> arguments, Environment environment)
      throws IOException, InterruptedException {
    ParseResult parsed = commandLine(arguments).parseArgs(arguments.toArray(new String[0]));
    List<CommandLine> chain = parsed.asCommandLineList();
    CommandLine last = chain.get(chain.size() - 1);
    if (parsed.isVersionHelpRequested()) {
      environment.out().println("furlong " + Release.version());
      return 0;
    }
    for (CommandLine command : chain) {
      if (command.isUsageHelpRequested()) {
        environment.out().print(last.getUsageMessage(Ansi.OFF));
        return 0;
      }
    }
    if (last.getCommand() instanceof Action action) {
      CleanCommand.warnOfOpenLeases(environment);
      return action.run(environment);
    }
    environment.err().print(last.getUsageMessage(Ansi.OFF));
    return Action.BAD_INPUT;
  }

  /** Building a command's model is much of the start-up, so only the one that is named is built. */
  static CommandLine commandLine(List<String> arguments) {
    CommandLine commandLine = new CommandLine(new Furlong());
    List<Class<?>> commands = new ArrayList<>();
    for (CommandGroup group : CommandGroup.ALL) {
      commands.addAll(group.commands());
    }
    commandLine.getHelpSectionMap().put(SECTION_KEY_COMMAND_LIST, new CommandGroup.Listing());
    for (Class<?> command : named(commands, arguments, 0)) {
      CommandLine subcommand = new CommandLine(command);
      if (command == BenchCommand.class) {
        for (Class<?> inner : named(BENCH_COMMANDS, arguments, 1)) {
          subcommand.addSubcommand(inner);
        }
      }
      commandLine.addSubcommand(subcommand);
    }
    // A word such as @scope/package belongs to the user's command; it names no file of arguments.
    return commandLine
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true);
  }

  /** The command that the argument at this place names; all of them if it names none. */
  private static List<Class<?>> named(List<Class<?>> commands, List<String> arguments, int place) {
    String word = place < arguments.size() ? arguments.get(place) : "";
    if (place == 0 && word.equals("--version")) {
      return List.of();
    }
    for (Class<?> command : commands) {
      if (command.getAnnotation(Command.class).name().equals(word)) {
        return List.of(command);
      }
    }
    return commands;
  }

  private static String usage(ParameterException e) {
    CommandSpec command = e.getCommandLine().getCommandSpec();
    String message = e.getMessage();
    if (e instanceof UnmatchedArgumentException unmatched && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().get(0);
      if (unmatched.isUnknownOption()) {
        message =
            Names.unknown("option", word.replaceFirst("=.*", ""), command.optionsMap().keySet());
      } else if (!command.subcommands().isEmpty()) {
        message = Names.unknown("command", word, command.subcommands().keySet());
      }
    }
    return "furlong: " + message + "\nSee: " + command.qualifiedName() + " --help";
  }
}
