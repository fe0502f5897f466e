package furlong.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Writes the man pages and shell completions for the package, from the same model that {@code
 * --help} uses.
 */
public final class Manuals {
  private Manuals() {}

  /** The one argument is the package's {@code share} directory. */
  public static void main(String[] args) throws IOException {
    Path share = Path.of(args[0]);
    CommandLine furlong = Furlong.commandLine(List.of());
    // The completion script sets itself up for bash and for zsh alike.
    Files.writeString(
        Files.createDirectories(share.resolve("bash-completion/completions")).resolve("furlong"),
        AutoComplete.bash("furlong", furlong));
    writePages(furlong, Files.createDirectories(share.resolve("man/man1")));
  }

  private static void writePages(CommandLine command, Path directory) throws IOException {
    Files.writeString(
        directory.resolve(command.getCommandSpec().qualifiedName("-") + ".1"), page(command));
    for (CommandLine subcommand : command.getSubcommands().values()) {
      writePages(subcommand, directory);
    }
  }

  private static String page(CommandLine command) {
    CommandSpec spec = command.getCommandSpec();
    String name = spec.qualifiedName("-");
    List<String> roff = new ArrayList<>();
    roff.add(".TH " + name.toUpperCase(Locale.ROOT) + " 1 \"\" Furlong \"Furlong Manual\"");
    roff.addAll(
        List.of(".SH NAME", text(name) + " \\- " + text(spec.usageMessage().description()[0])));
    roff.addAll(
        List.of(
            ".SH SYNOPSIS",
            ".nf",
            text(command.getHelp().synopsis(0).replaceAll("\033\\[[0-9;]*m", "").strip()),
            ".fi"));
    roff.addAll(List.of(".SH DESCRIPTION", text(spec.usageMessage().description()), ".SH OPTIONS"));
    for (ArgSpec argument : spec.args()) {
      String names =
          argument instanceof OptionSpec option ? String.join(", ", option.names()) + " " : "";
      if (!argument.hidden()) {
        roff.addAll(
            List.of(
                ".TP",
                "\\fB"
                    + text(names)
                    + "\\fI"
                    + (argument.arity().max() > 0 ? text(argument.paramLabel()) : "")
                    + "\\fR",
                text(argument.description())));
      }
    }
    if (!spec.subcommands().isEmpty()) {
      roff.add(".SH COMMANDS");
      spec.subcommands().values().stream()
          .map(CommandLine::getCommandSpec)
          .forEach(
              sub ->
                  roff.addAll(
                      List.of(
                          ".TP",
                          "\\fB" + text(sub.qualifiedName("-")) + "\\fR(1)",
                          text(sub.usageMessage().description()[0]))));
    }
    roff.addAll(List.of(".SH EXAMPLES", ".nf", text(spec.usageMessage().footer()), ".fi"));
    return String.join("\n", roff) + "\n";
  }

  /** Turns picocli's text into roff's. */
  private static String text(String... lines) {
    return String.join("\n", lines)
        .replace("%n", "\n")
        .replace("%%", "%")
        .replace("\\", "\\e")
        .replace("-", "\\-")
        .replaceAll("(?m)^([.'])", "\\\\&$1");
  }
}
