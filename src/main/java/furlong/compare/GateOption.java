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
          "Exit 1 if an arm is shown slower by more than the margin, or fails more than the baseline; 2 if anything cannot be judged.")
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
    if (gate.passes()) {
      return 0;
    }
    environment.err().println(Text.printable(report.gateVerdict()));
    report.gateReasons().forEach(reason -> environment.err().println(Text.printable(reason)));
    return gate.breaches().isEmpty() ? Action.BAD_INPUT : Action.FAILED;
  }
}
