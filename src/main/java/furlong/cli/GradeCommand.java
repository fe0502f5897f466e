package furlong.cli;

import furlong.corpus.Case;
import furlong.corpus.CaseWorkspaces;
import furlong.corpus.Grader;
import furlong.corpus.HostedResults;
import furlong.corpus.Selector;
import furlong.corpus.Selectors;
import furlong.report.GradeReport;
import furlong.suite.Suite;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "grade",
    description = "Score a test selector on the adversarial cases: can its green be trusted?",
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong grade --selector vitest-changed",
      "  furlong grade --selector go-test-cache,control-leaf --fixture adv-go --out grid.html",
      "  furlong grade --results acme.json --json"
    })
final class GradeCommand implements Action {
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

  @Mixin private SuiteOption suiteOption = new SuiteOption();
  @Mixin private CaseOptions options = new CaseOptions();
  @Mixin private ReportOptions report = new ReportOptions();

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    report.check(environment);
    Suite suite = suiteOption.load(environment);
    List<Case> chosen = Case.select(suite, options.fixtures, options.scenarios);
    Map<Selector, List<Case>> live = new LinkedHashMap<>();
    for (Selector selector : selectors(suite, environment)) {
      live.put(selector, within(chosen, selector.name(), selector.fixtures()));
    }
    Map<HostedResults, List<Case>> recorded = new LinkedHashMap<>();
    for (Path file : resultsFiles) {
      HostedResults hosted = HostedResults.read(environment.resolve(file), file.toString(), suite);
      recorded.put(hosted, within(chosen, hosted.selector(), hosted.fixtures()));
    }
    int steps =
        Stream.concat(live.values().stream(), recorded.values().stream())
            .mapToInt(List::size)
            .sum();

    List<GradeReport.Graded> grades = new ArrayList<>();
    try (CaseWorkspaces workshop = new CaseWorkspaces(environment, suite, options.settings())) {
      try (Progress progress = new Progress(environment, "grade", steps)) {
        Grader grader = new Grader(workshop, progress);
        for (Map.Entry<Selector, List<Case>> each : live.entrySet()) {
          grades.add(
              new GradeReport.Graded(
                  grader.grade(each.getKey(), each.getValue()),
                  command(suite, "--selector", each.getKey().name())));
        }
        for (Map.Entry<HostedResults, List<Case>> each : recorded.entrySet()) {
          grades.add(
              new GradeReport.Graded(
                  grader.grade(each.getKey(), each.getValue()),
                  command(suite, "--results", each.getKey().file())));
        }
      }
      options.output(report).write(new GradeReport(grades), environment);
    }
    return grades.stream().allMatch(each -> each.grade().acceptable()) ? 0 : FAILED;
  }

  private List<Selector> selectors(Suite suite, Environment environment) throws IOException {
    if (names.isEmpty() && !resultsFiles.isEmpty()) {
      return List.of();
    }
    Selectors known = Selectors.load(suite, environment, selectorsFile);
    if (names.isEmpty()) {
      String choices =
          known.names().isEmpty()
              ? "one of your own in selectors.toml"
              : String.join(", ", known.names());
      throw new BadInputException(
          "nothing to grade; give --results FILE, or --selector with " + choices);
    }
    return names.stream().map(known::named).toList();
  }

  /** The chosen cases of these fixtures. With none, there would be a pass for nothing. */
  private static List<Case> within(List<Case> chosen, String selector, List<String> fixtures) {
    List<Case> cases =
        chosen.stream().filter(each -> fixtures.contains(each.fixture().name())).toList();
    if (cases.isEmpty()) {
      throw new BadInputException(
          "selector \""
              + selector
              + "\" covers none of the chosen cases; choose cases of "
              + String.join(", ", fixtures));
    }
    return cases;
  }

  /** The words that grade one selector again, from the same directory. */
  private List<String> command(Suite suite, String option, String value) {
    List<String> words = new ArrayList<>(List.of("furlong", "grade", option, value));
    if (selectorsFile != null) {
      words.addAll(List.of("--selectors", selectorsFile.toString()));
    }
    if (!suite.location().bundled() && !suite.location().prefix().isEmpty()) {
      words.addAll(List.of("--suite", suite.location().prefix()));
    }
    return words;
  }
}
