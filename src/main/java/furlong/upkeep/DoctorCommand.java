package furlong.upkeep;

import furlong.batch.DriverFactory;
import furlong.machines.Machines;
import furlong.model.Arm;
import furlong.model.Price;
import furlong.suite.Fixture;
import furlong.suite.Suite;
import furlong.suite.SuiteOption;
import furlong.support.command.Action;
import furlong.support.input.Problems;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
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

  private static final int FRESH_DAYS = 90;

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

  /** What stops something from running, and what only makes its figures less sure. */
  private record Diagnosis(String subject, List<String> missing, List<String> warnings) {}

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    List<Diagnosis> found = examine(suiteOption.load(environment), environment);
    print(found, environment);
    return namesNothing() || found.stream().allMatch(each -> each.missing().isEmpty()) ? 0 : FAILED;
  }

  private static void print(List<Diagnosis> found, Environment environment) {
    for (Diagnosis each : found) {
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

  private boolean namesNothing() {
    return armNames.isEmpty() && fixtureNames.isEmpty();
  }

  /**
   * Examines this machine, then the named arms and fixtures, or all of the suite's if none is
   * named.
   */
  private List<Diagnosis> examine(Suite suite, Environment environment)
      throws IOException, InterruptedException {
    List<Diagnosis> found = new ArrayList<>(List.of(machine(environment)));
    List<DriverFactory> drivers = Machines.drivers(environment);
    for (Arm arm : namesNothing() ? suite.arms().all() : suite.arms().named(armNames)) {
      found.add(
          new Diagnosis(
              "arm " + arm.name(),
              DriverFactory.serving(arm, drivers).missing(arm),
              priceWarnings(arm, environment)));
    }
    for (Fixture fixture :
        namesNothing() ? suite.fixtures() : fixtureNames.stream().map(suite::fixture).toList()) {
      Optional<String> noFiles = suite.sourceProblem(fixture);
      List<String> missing =
          Stream.concat(noFiles.stream(), fixture.missingPrograms(environment).stream()).toList();
      found.add(
          new Diagnosis(
              "fixture " + fixture.name(),
              missing,
              suite.isAtHand(fixture) || noFiles.isPresent()
                  ? List.of()
                  : List.of("not fetched yet; its first use needs git and the network")));
    }
    return found;
  }

  private static Diagnosis machine(Environment environment) {
    Problems problems = new Problems();
    Stream.of("git", "bash")
        .filter(program -> environment.find(program).isEmpty())
        .forEach(program -> problems.add(program + " is not on PATH; install it"));
    Map<String, Path> directories =
        new TreeMap<>(
            Map.of(
                "XDG_STATE_HOME",
                environment.stateDirectory(),
                "XDG_CACHE_HOME",
                environment.cacheDirectory()));
    directories.forEach(
        (variable, directory) -> {
          if (!Disk.canWriteIn(directory)) {
            problems.add(
                "cannot write in " + directory + "; change its permissions, or set " + variable);
          }
        });
    return new Diagnosis("this machine", problems.all(), List.of());
  }

  private static List<String> priceWarnings(Arm arm, Environment environment) {
    Price price = arm.price();
    if (price == null) {
      return arm.paid()
          ? List.of("no price, so its cost will be unknown; add one to pricing.toml")
          : List.of();
    }
    long age =
        LocalDate.ofInstant(environment.pacer().now(), ZoneOffset.UTC).toEpochDay()
            - price.asOf().toEpochDay();
    return age > FRESH_DAYS
        ? List.of(
            "its price is "
                + age
                + " days old; check "
                + price.source()
                + " and add a new table to pricing.toml")
        : List.of();
  }
}
