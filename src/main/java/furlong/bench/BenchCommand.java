package furlong.bench;

import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/**
 * The commands of the timing ledger, which are those of {@code crabbox bench}. {@link Furlong} adds
 * them.
 */
@Command(
    name = "bench",
    description = "Keep timings in a ledger, report on them, and gate CI on them.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong bench run --providers local,aws --repeats 5 -- pnpm test",
      "  furlong bench report --since 7d",
      "  furlong bench check --since 24h --max-p95-runner-total 5m"
    })
public final class BenchCommand {
  private BenchCommand() {}

  /**
   * As in crabbox, the options end at the first word of the user's command, with or without {@code
   * --}.
   */
  static final class CommandLast implements IParameterPreprocessor {
    @Override
    public boolean preprocess(
        Stack<String> arguments, CommandSpec command, ArgSpec argument, Map<String, Object> info) {
      command.parser().stopAtPositional(true);
      return false;
    }
  }
}
