package furlong.compare;

import furlong.compare.analysis.Gate;
import furlong.compare.report.ComparisonReport;
import furlong.output.Text;
import furlong.support.command.Action;
import furlong.support.process.Environment;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --fail-if} option of a comparison. */
public final class GateOption {
  /** What the gate can fail on. */
  enum Condition {
    SLOWER
  }

  @Option(
      names = "--fail-if",
      paramLabel = "slower",
      description =
          "Exit 1 if an arm is shown slower by more than the margin, or fails where the baseline passes; 2 if nothing compares.")
  private @Nullable Condition failIf;

  public boolean isOn() {
    return failIf != null;
  }

  /** Says why the gate failed, if it did, and gives the exit code. */
  public static int verdict(ComparisonReport report, Environment environment) {
    if (!report.gated()) {
      return 0;
    }
    Gate gate = report.analysis().gate();
    if (gate.breaches().isEmpty() && gate.compared() > 0) {
      return 0;
    }
    environment.err().println(report.gateVerdict());
    report.breaches().forEach(breach -> environment.err().println(Text.printable(breach)));
    return gate.breaches().isEmpty() ? Action.BAD_INPUT : Action.FAILED;
  }
}
