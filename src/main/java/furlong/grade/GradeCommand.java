package furlong.grade;

import furlong.output.ReportOptions;
import furlong.suite.SuiteOption;
import furlong.support.command.Action;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "grade",
    description =
        "Score a test selector, on your repository or the adversarial cases: can its green be trusted?",
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong grade --here --install 'npm ci' --full 'npx jest' \\",
      "      --command 'npx jest --changedSince {base}'",
      "  furlong grade --selector vitest-changed",
      "  furlong grade --selector go-test-cache --fixture adv-go --out grid.html",
      "  furlong grade --results acme.json --json"
    })
public final class GradeCommand implements Action {
  @Option(
      names = "--selector",
      split = ",",
      paramLabel = "NAME",
      description = "The selectors to run.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--selectors",
      paramLabel = "FILE",
      description =
          "More selectors, beside the selectors.toml of the suite, the config directory and the current directory.")
  private @Nullable Path selectorsFile;

  @Option(
      names = "--results",
      paramLabel = "FILE",
      description = "Score what a hosted selector did with the diffs of `apply`. May be repeated.")
  private List<Path> resultsFiles = new ArrayList<>();

  @Mixin private HereOptions here = new HereOptions();
  @Mixin private SuiteOption suiteOption = new SuiteOption();
  @Mixin private CaseOptions options = new CaseOptions();
  @Mixin private ReportOptions report = new ReportOptions();

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    report.check(environment);
    GradeReport grades = here.chosen ? gradeHere(environment) : gradeCorpus(environment);
    options.output(report).write(grades, environment);
    return grades.exitCode();
  }

  private GradeReport gradeCorpus(Environment environment)
      throws IOException, InterruptedException {
    here.refuseAny();
    return new CorpusGrading(suiteOption.load(environment), names, selectorsFile, resultsFiles)
        .grade(environment, options.fixtures, options.scenarios, options.settings());
  }

  private GradeReport gradeHere(Environment environment) throws IOException, InterruptedException {
    if (!(resultsFiles.isEmpty() && options.fixtures.isEmpty() && options.scenarios.isEmpty())) {
      throw new BadInputException(
          "--results, --fixture and --scenario are for a suite's cases; with --here, choose cases by --files");
    }
    return here.commands(names, selectorsFile, options.timeout)
        .grade(environment, suiteOption.location(environment), here.sample(), options.settings());
  }
}
