package furlong.upkeep;

import furlong.suite.SuiteOption;
import furlong.support.command.Action;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Says what is ready, and what to do about the rest. */
@Command(
    name = "doctor",
    description = {
      "Say what each arm and fixture still needs: programs, credentials, fresh prices. It changes nothing and uses no network.",
      "It exits 1 only if something that you name is not ready."
    },
    footerHeading = "%nExamples:%n",
    footer = {"  furlong doctor", "  furlong doctor --arms aws,box --fixture go-small"})
public final class DoctorCommand implements Action {

  @Option(
      names = {"--arms", "--arm"},
      split = ",",
      paramLabel = "ARM",
      description = "Only these arms.")
  private List<String> armNames = new ArrayList<>();

  @Option(
      names = {"--fixture", "--fixtures"},
      split = ",",
      paramLabel = "F",
      description = "Only these fixtures.")
  private List<String> fixtureNames = new ArrayList<>();

  @Mixin private SuiteOption suiteOption;

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    List<Doctor.Diagnosis> found =
        Doctor.examine(suiteOption.load(environment), armNames, fixtureNames, environment);
    print(found, environment);
    boolean everything = armNames.isEmpty() && fixtureNames.isEmpty();
    return everything || found.stream().allMatch(each -> each.missing().isEmpty()) ? 0 : FAILED;
  }

  private static void print(List<Doctor.Diagnosis> found, Environment environment) {
    for (Doctor.Diagnosis each : found) {
      environment
          .out()
          .println((each.missing().isEmpty() ? "ready      " : "NOT READY  ") + each.subject());
      Stream.concat(
              each.missing().stream(), each.warnings().stream().map(warning -> "note: " + warning))
          .forEach(
              line ->
                  environment.out().println("             " + Secrets.redact(line, environment)));
    }
  }
}
