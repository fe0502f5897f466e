package furlong.upkeep;

import furlong.batch.DriverFactory;
import furlong.machines.Machines;
import furlong.model.Arm;
import furlong.model.Price;
import furlong.suite.Fixture;
import furlong.suite.Suite;
import furlong.support.input.Problems;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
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

/** Finds what arms and fixtures still need. It changes nothing and uses no network. */
final class Doctor {
  private static final int FRESH_DAYS = 90;

  private Doctor() {}

  /** What stops something from running, and what only makes its figures less sure. */
  record Diagnosis(String subject, List<String> missing, List<String> warnings) {}

  /** This machine, then the named arms and fixtures; all of the suite's if none is named. */
  static List<Diagnosis> examine(
      Suite suite, List<String> armNames, List<String> fixtureNames, Environment environment)
      throws IOException, InterruptedException {
    boolean everything = armNames.isEmpty() && fixtureNames.isEmpty();
    List<Diagnosis> found = new ArrayList<>(List.of(machine(environment)));
    List<DriverFactory> drivers = Machines.drivers(environment);
    for (Arm arm : everything ? suite.arms().all() : suite.arms().named(armNames)) {
      found.add(
          new Diagnosis(
              "arm " + arm.name(),
              DriverFactory.serving(arm, drivers).missing(arm),
              priceWarnings(arm, environment)));
    }
    for (Fixture fixture :
        everything ? suite.fixtures() : fixtureNames.stream().map(suite::fixture).toList()) {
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
