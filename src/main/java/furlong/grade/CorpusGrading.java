package furlong.grade;

import furlong.suite.Selector;
import furlong.suite.Selectors;
import furlong.suite.Suite;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Progress;
import furlong.support.process.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Grades selectors on a suite's adversarial cases.
 *
 * @param names the selectors to run
 * @param resultsFiles the records of selectors that ran elsewhere
 */
record CorpusGrading(
    Suite suite, List<String> names, @Nullable Path selectorsFile, List<Path> resultsFiles) {

  /** Empty lists choose every fixture and every case. */
  GradeReport grade(
      Environment environment,
      List<String> fixtures,
      List<String> scenarios,
      CaseWorkspaces.Settings settings)
      throws IOException, InterruptedException {
    List<Case> chosen = ScenarioCase.select(suite, fixtures, scenarios);
    Map<Selector, List<Case>> live = new LinkedHashMap<>();
    for (Selector selector : selectors(environment)) {
      live.put(selector, covered(chosen, selector.name(), selector.fixtures()));
    }
    Map<HostedResults, List<Case>> recorded = new LinkedHashMap<>();
    for (Path file : resultsFiles) {
      HostedResults hosted = HostedResults.read(environment.resolve(file), file.toString(), suite);
      recorded.put(hosted, covered(chosen, hosted.selector(), hosted.fixtures()));
    }
    int steps =
        Stream.concat(live.values().stream(), recorded.values().stream())
            .mapToInt(List::size)
            .sum();

    List<Grade<Case>> grades = new ArrayList<>();
    try (CaseWorkspaces workspaces = new CaseWorkspaces(environment, settings);
        Progress progress = new Progress(environment, "grade", steps)) {
      Grader grader = new Grader(workspaces, progress);
      for (Map.Entry<Selector, List<Case>> each : live.entrySet()) {
        GradeCommandLine start =
            new GradeCommandLine(environment).option("--selector", each.getKey().name());
        grades.add(grader.grade(each.getKey(), each.getValue(), again(start)));
      }
      for (Map.Entry<HostedResults, List<Case>> each : recorded.entrySet()) {
        GradeCommandLine start =
            new GradeCommandLine(environment).path("--results", Path.of(each.getKey().file()));
        grades.add(grader.grade(each.getKey(), each.getValue(), again(start)));
      }
    }
    return new CorpusReport(grades);
  }

  private List<Selector> selectors(Environment environment) throws IOException {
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

  /**
   * The chosen cases of these fixtures. Having none is an error, since the selector would pass
   * without being tried.
   */
  private static List<Case> covered(List<Case> chosen, String selector, List<String> fixtures) {
    List<Case> cases =
        chosen.stream().filter(each -> fixtures.contains(each.fixture().name())).toList();
    if (cases.isEmpty()) {
      throw new BadInputException(
          "selector \""
              + selector
              + "\" covers none of the chosen cases; "
              + (fixtures.isEmpty()
                  ? "add --here, or give it \"fixtures\""
                  : "choose cases of " + String.join(", ", fixtures)));
    }
    return cases;
  }

  /** Completes a command line so that it grades the same selector on one case. */
  private Function<Case, String> again(GradeCommandLine start) {
    String command = start.path("--selectors", selectorsFile).suite(suite.location()).toString();
    return each ->
        command
            + " "
            + Words.join(List.of("--fixture", each.fixture().name(), "--scenario", each.name()));
  }
}
