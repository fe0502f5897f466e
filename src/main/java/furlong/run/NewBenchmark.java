package furlong.run;

import furlong.model.Arm;
import furlong.suite.Arms;
import furlong.suite.Fixture;
import furlong.suite.Suite;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A benchmark repository that was just written.
 *
 * @param arms those that the user named; empty for the suite's own
 */
record NewBenchmark(Path root, List<Fixture> fixtures, List<Arm> arms) {
  static NewBenchmark create(
      Suite source,
      List<String> fixtureNames,
      List<String> armNames,
      Path directory,
      Environment environment)
      throws IOException, InterruptedException {

    List<Fixture> fixtures = source.toRace(fixtureNames);
    List<Arm> arms = source.arms().named(armNames);
    for (Arm arm : arms) {
      if (arm.machine().runsOn().isEmpty()) {
        throw new BadInputException(
            "arm \""
                + arm.name()
                + "\" is not a GitHub runner, and needs no workflow; leave it out of --arms");
      }
    }
    if (arms.isEmpty() && source.arms().withWorkflows().isEmpty()) {
      throw new BadInputException(
          "the suite's pricing.toml has no default runner; name some with --arms");
    }
    Path root = environment.resolve(directory).normalize();
    BenchmarkRepository.create(
        root, source, fixtures, arms.isEmpty() ? declared(source.arms()) : arms, environment);
    return new NewBenchmark(root, fixtures, arms);
  }

  /** The github arms of the suite's own arms.toml. */
  private static List<Arm> declared(Arms arms) {
    return arms.withWorkflows().stream().filter(arm -> !arms.defaults().contains(arm)).toList();
  }
}
