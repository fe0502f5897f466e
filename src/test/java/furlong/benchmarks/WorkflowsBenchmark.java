package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.OutsideData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How {@code race} fares on other people's workflows, given no option but {@code --arms}. */
public final class WorkflowsBenchmark {
  private static final String LIST = "workflows.tsv";
  private static final double RACED_SHARE = 28.0 / 30;

  /** Kept apart from the product's own list, so that this is a second opinion. */
  private static final Pattern POWER =
      Pattern.compile(
          "(?im)^ {4}(environment|snapshot):|^ *(permissions: write-all|(?!cache-mode)[\\w-]+: write|secrets: inherit|push: true)$"
              + "|(\\$\\{\\{[^}\\n]*|if: .*)\\bsecrets[.\\[](?!GITHUB_TOKEN)"
              + "|uses: (codecov|coverallsapp)/|uses: \\S*(pypi-publish|gh-release|gh-pages|deploy-pages)"
              + "|^(?![ -]*(name:|#|echo)|.*dry-run).*\\b((npm|pnpm|yarn|cargo|uv|pkg-pr-new|gradlew) publish|(docker|git) push|twine upload|mvn deploy|run deploy)(\\s|$)");

  private WorkflowsBenchmark() {}

  private record Row(
      String repository, String commit, String workflow, List<String> race, List<String> never) {
    static Row of(String line) {
      String[] columns = line.split("\t", -1);
      return new Row(columns[0], columns[1], columns[2], ids(columns[3]), ids(columns[4]));
    }

    private static List<String> ids(String column) {
      return column.isEmpty() ? List.of() : List.of(column.split(",", -1));
    }

    String[] dryRun() {
      return new String[] {
        "race", workflow, "--arms", "ubuntu-24.04-arm", "--dry-run", "--format", "json"
      };
    }
  }

  /**
   * The argument is a directory with a clone at {@code OWNER/NAME} for each row of the list. A list
   * in that directory takes the place of the usual one.
   */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Scorecard card = new Scorecard();
    Path clones = Path.of(arguments.length > 0 ? arguments[0] : "").toAbsolutePath();
    Optional<Path> list =
        Optional.of(clones.resolve(LIST))
            .filter(Files::exists)
            .or(() -> OutsideData.find("reference/" + LIST, card, "nothing is measured"));
    if (arguments.length == 0) {
      card.note("No directory of clones was given, so nothing is measured.");
    } else if (list.isPresent()) {
      Path home = Files.createTempDirectory("furlong-workflows");
      try {
        List<Row> rows =
            Files.readAllLines(list.get()).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(Row::of)
                .toList();
        measure(rows, clones, home, card);
      } finally {
        Disk.remove(home);
      }
    }
    card.finish();
  }

  private static void measure(List<Row> rows, Path clones, Path home, Scorecard card)
      throws IOException, InterruptedException {
    int raced = 0;
    List<String> powers = new ArrayList<>();
    List<String> findings = new ArrayList<>();
    Row largest = rows.get(0);
    int mostText = 0;
    for (Row row : rows) {
      Cli user = new Cli(home).in(clones.resolve(row.repository()));
      if (!Files.isDirectory(clones.resolve(row.repository()))
          || !user.git("rev-parse", "HEAD").startsWith(row.commit())) {
        card.note(
            "%s: no clone at commit %s, so it counts as not raced", row.repository(), row.commit());
        continue;
      }
      Cli.Result result = user.run(row.dryRun());
      if (result.code() != 0) {
        card.note("%s: refused: %s", row.repository(), result.err().lines().findFirst().orElse(""));
        continue;
      }
      JsonNode plan = result.json();
      Predicate<String> runs =
          id ->
              plan.path("jobs")
                  .valueStream()
                  .anyMatch(job -> (job.asText() + "/").startsWith(id + "/"));
      if (row.race().stream().allMatch(runs)) {
        raced++;
      } else {
        card.note("%s: does not race all of %s", row.repository(), row.race());
      }
      row.never().stream()
          .filter(runs)
          .forEach(id -> powers.add(row.repository() + ": races " + id));
      for (JsonNode copy : plan.path("copies")) {
        copy.path("workflows")
            .forEach(
                text ->
                    POWER
                        .matcher(text.asText())
                        .results()
                        .forEach(
                            found -> powers.add(row.repository() + ": " + found.group().strip())));
        newFindings(user, copy).forEach(finding -> findings.add(row.repository() + ": " + finding));
      }
      if (result.out().length() > mostText) {
        mostText = result.out().length();
        largest = row;
      }
    }
    Stream.concat(powers.stream(), findings.stream())
        .distinct()
        .forEach(line -> card.note("%s", line));
    card.atLeast(
        "workflows of " + rows.size() + " whose named jobs are raced",
        raced,
        Math.round(RACED_SHARE * rows.size()));
    card.atMost("signs that a copy can publish", powers.size(), 0);
    card.atMost(
        "findings of actionlint and of GitHub's parser that the original lacks",
        findings.size(),
        0);
    Cli user = new Cli(home).in(clones.resolve(largest.repository()));
    String[] plan =
        Stream.concat(Stream.of(Stopwatch.FURLONG), Stream.of(largest.dryRun()))
            .toArray(String[]::new);
    double extra =
        Stopwatch.median(5, Stopwatch.Exits.ZERO, user, plan).seconds()
            - Stopwatch.median(5, Stopwatch.Exits.ZERO, user, Stopwatch.FURLONG, "--version")
                .seconds();
    card.atMost(
        "seconds more than --version for the largest plan, " + largest.repository(), extra, 2);
  }

  /** Lints the commit's workflows, and then what the arm's branch would hold. */
  private static Set<String> newFindings(Cli user, JsonNode copy) throws IOException {
    Path directory = Files.createTempDirectory(user.home(), "branch");
    Cli branch = new Cli(directory);
    branch.git("init", "--quiet");
    for (String path :
        user.git("ls-tree", "-r", "--name-only", "HEAD")
            .lines()
            .filter(
                each ->
                    each.matches(
                        "\\.github/(workflows/[^/]*|actionlint)\\.ya?ml|(.*/)?action\\.ya?ml"))
            .toList()) {
      branch.write(path, user.exec("git", "show", "HEAD:" + path).out());
    }
    Set<String> before = lint(branch);
    for (JsonNode path : copy.path("deleted")) {
      Files.delete(branch.path(path.asText()));
    }
    copy.path("workflows")
        .properties()
        .forEach(file -> branch.write(file.getKey(), file.getValue().asText()));
    Set<String> after = lint(branch);
    after.removeAll(before);
    return after;
  }

  /** The messages, less the places and the lists of known keys that they quote. */
  private static Set<String> lint(Cli branch) {
    Stream<String> linter =
        branch
            .exec("actionlint", "-format", "{{json .}}")
            .json()
            .valueStream()
            .map(finding -> finding.path("message").asText());
    Stream<String> parser =
        branch
            .exec("sh", "-c", "check-workflows $(ls .github/workflows/*.y*ml)")
            .out()
            .lines()
            .map(finding -> finding.replaceFirst("^.*?\\(Line: \\d+, Col: \\d+\\): ", ""));
    return Stream.concat(linter, parser)
        .map(message -> message.replaceAll("\\{.*\\}|line:\\d+,col:\\d+", ""))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
