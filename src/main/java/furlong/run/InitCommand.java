package furlong.run;

import furlong.model.Arm;
import furlong.suite.Arms;
import furlong.suite.Fixture;
import furlong.suite.Suite;
import furlong.suite.SuiteOption;
import furlong.support.command.Action;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a benchmark repository. */
@Command(
    name = "init",
    description =
        "Write a benchmark repository that is ready to push to GitHub: fixtures, suite files and workflows.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong init bench --fixture sample",
      "  furlong init bench --fixture go-small,node-small --arms depot-ubuntu-24.04"
    })
public final class InitCommand implements Action {
  @Parameters(paramLabel = "DIR", description = "A directory that is new or empty.")
  private Path directory;

  @Option(
      names = {"--fixture", "--fixtures"},
      split = ",",
      paramLabel = "F",
      description =
          "The fixtures to vendor; upstream ones are fetched. Default: all that are not adversarial.")
  private List<String> fixtureNames = new ArrayList<>();

  @Option(
      names = {"--arms", "--arm"},
      split = ",",
      paramLabel = "ARM",
      description = "Runners that get a workflow beside the default ones.")
  private List<String> armNames = new ArrayList<>();

  @Mixin private SuiteOption suiteOption;

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    Suite source = suiteOption.load(environment);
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

    String chosen =
        arms.isEmpty()
            ? ""
            : " --arms " + Words.quote(String.join(",", arms.stream().map(Arm::name).toList()));
    environment
        .out()
        .println(
            String.join(
                "\n",
                "Wrote and committed a benchmark repository in " + directory + ". Next:",
                "",
                "  cd " + Words.quote(directory.toString()),
                "  gh repo create "
                    + Words.quote(String.valueOf(root.getFileName()))
                    + " --private --source . --push",
                "  furlong run --fixture "
                    + Words.quote(fixtures.get(0).name())
                    + " --scenario baseline"
                    + chosen,
                "  furlong run --warm --repeats 3" + chosen + " --out results.json",
                "",
                "Runs in a private repository are billed. A vendor's runners need its app installed on the repository."));
    return 0;
  }

  /** The github arms of the suite's own arms.toml. */
  private static List<Arm> declared(Arms arms) {
    return arms.withWorkflows().stream().filter(arm -> !arms.defaults().contains(arm)).toList();
  }
}
