package furlong.grade;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import furlong.suite.Fixture;
import furlong.suite.Suite;
import furlong.suite.TestReport;
import furlong.support.input.BadInputException;
import furlong.support.input.Json;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The file that says what a selector which we cannot start did with each case. */
final class HostedResults {
  private static final String SCHEMA = "furlong-selector-results/1";
  private static final long MOST_BYTES = 64L << 20;
  private static final List<String> TOP_KEYS = List.of("schema", "selector", "version", "cases");
  private static final List<String> CASE_KEYS =
      List.of("fixture", "scenario", "exitCode", "ran", "failed", "report", "root");

  private final String file;
  private final Path directory;
  private final String selector;
  private final @Nullable String version;
  private final Set<String> fixtures = new LinkedHashSet<>();
  private final Map<String, JsonNode> entries = new HashMap<>();

  private HostedResults(String file, Path directory, JsonNode top) {
    this.file = file;
    this.directory = directory;
    this.selector = top.path("selector").asText();
    this.version = top.hasNonNull("version") ? top.path("version").asText() : null;
  }

  /** Reads the file, and refuses it with all that is wrong in it. */
  static HostedResults read(Path file, String shownAs, Suite suite) throws IOException {
    JsonNode top = parse(file, shownAs);
    HostedResults results =
        new HostedResults(shownAs, requireNonNull(file.toRealPath().getParent()), top);
    Problems problems = new Problems();
    Consumer<String> problem = what -> problems.add(shownAs, what);
    checkKeys(top, TOP_KEYS, problem);
    if (top.has("schema") && !top.path("schema").asText().equals(SCHEMA)) {
      problem.accept("\"schema\" must be \"" + SCHEMA + "\"");
    }
    if (!top.path("selector").isTextual() || results.selector.isBlank()) {
      problem.accept("\"selector\" must be the selector's name");
    }
    if (!top.path("cases").isArray() || top.path("cases").isEmpty()) {
      problem.accept("\"cases\" must be a list with an item for each case");
      problems.throwIfAny();
    }
    int number = 0;
    for (JsonNode entry : top.path("cases")) {
      String where = shownAs + ": case " + ++number;
      results.add(entry, suite, what -> problems.add(where, what));
    }
    problems.throwIfAny();
    return results;
  }

  private static JsonNode parse(Path file, String shownAs) throws IOException {
    if (Files.isDirectory(file) || Files.size(file) > MOST_BYTES) {
      throw new BadInputException(shownAs + ": --results takes a JSON file of at most 64 MiB");
    }
    try {
      return Json.MAPPER
          .reader()
          .with(
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
              DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
          .readTree(Files.readAllBytes(file));
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw new BadInputException(
          shownAs
              + (at == null ? "" : ":" + at.getLineNr())
              + ": not valid JSON: "
              + e.getOriginalMessage(),
          e);
    }
  }

  private void add(JsonNode entry, Suite suite, Consumer<String> problem) {
    checkKeys(entry, CASE_KEYS, problem);
    try {
      Fixture fixture = suite.fixture(entry.path("fixture").asText());
      String id =
          fixture.name() + "/" + suite.scenario(fixture, entry.path("scenario").asText()).name();
      fixtures.add(fixture.name());
      if (entries.put(id, entry) != null) {
        problem.accept(id + " is listed twice; keep one");
      }
    } catch (BadInputException unknown) {
      problem.accept(String.valueOf(unknown.getMessage()));
    }
    if (!entry.path("exitCode").isInt()) {
      problem.accept("\"exitCode\" must be a whole number: 0 for a green job, 1 for a red one");
    }
    Stream.of("ran", "failed")
        .filter(
            key ->
                entry.has(key)
                    && !(entry.path(key).isArray()
                        && entry.path(key).valueStream().allMatch(JsonNode::isTextual)))
        .forEach(key -> problem.accept("\"" + key + "\" must be a list of units' names"));
    Stream.of("report", "root")
        .filter(key -> entry.has(key) && !entry.path(key).isTextual())
        .forEach(key -> problem.accept("\"" + key + "\" must be a path"));
    if (entry.has("report") && (entry.has("ran") || entry.has("failed"))) {
      problem.accept("give either \"report\", or \"ran\" and \"failed\"");
    } else if (entry.has("failed") && !entry.has("ran")) {
      problem.accept("\"failed\" needs \"ran\", the list of all the units that ran");
    }
  }

  private static void checkKeys(JsonNode object, List<String> known, Consumer<String> problem) {
    object
        .propertyStream()
        .map(Map.Entry::getKey)
        .filter(key -> !known.contains(key))
        .forEach(key -> problem.accept(Names.unknown("key", key, known)));
  }

  /** The file, as the user named it. */
  String file() {
    return file;
  }

  String selector() {
    return selector;
  }

  @Nullable String version() {
    return version;
  }

  /** The fixtures that the file has any result for. */
  List<String> fixtures() {
    return List.copyOf(fixtures);
  }

  /** The inventory runs only for a fixture whose {@code baseline} the file does not list. */
  Candidate asCandidate(TestInventory inventory) {
    return new Candidate() {
      @Override
      public Set<String> units(Case each) throws IOException, InterruptedException {
        Case baseline = each.unchanged();
        entry(each);
        if (!entries.containsKey(baseline.id())) {
          return inventory.units(each);
        }
        SelectorRun whole = runOn(baseline);
        if (!whole.green() || whole.units() == null || whole.units().all().isEmpty()) {
          throw new CaseException(
              requireNonNullElse(
                  whole.unreadable(),
                  "the entry for " + baseline.id() + " must be green and name every unit"));
        }
        Set<String> units = whole.units().all();
        TestResults own = runOn(each).units();
        if (own == null || !own.ran().contains(requireNonNullElse(each.claim().breaks(), ""))) {
          TestInventory.checkBreaks(each, units);
        }
        return units;
      }

      @Override
      public SelectorRun runOn(Case each) throws IOException {
        int code = entry(each).path("exitCode").asInt();
        Optional<String> crash = SelectorRun.crash(code);
        if (crash.isPresent()) {
          throw new CaseException("the job " + crash.get());
        }
        try {
          return new SelectorRun(code, unitsOf(each).orElse(null), null, null);
        } catch (CaseException malformed) {
          return new SelectorRun(code, null, malformed.reason(), null);
        }
      }
    };
  }

  private JsonNode entry(Case each) {
    JsonNode entry = entries.get(each.id());
    if (entry == null) {
      throw new CaseException(
          "the results have no entry for this case; add one, or choose cases with --scenario");
    }
    return entry;
  }

  private Optional<TestResults> unitsOf(Case each) throws IOException {
    JsonNode entry = entry(each);
    if (entry.has("report")) {
      TestReport own = each.fixture().report();
      String path = entry.path("report").asText().replaceFirst("^(\\./)+", "");
      TestReport report =
          new TestReport(own == null ? TestReport.Format.JUNIT : own.format(), path);
      Optional<TestResults> units =
          new ReportFiles(directory, report)
              .read(entry.path("root").asText(".").replaceFirst("/+$", ""));
      if (units.isEmpty()) {
        throw new CaseException(
            "its \"report\" matches no file; give a path within the directory of the results");
      }
      return units;
    }
    TestResults units = TestResults.none();
    entry.path("ran").forEach(unit -> units.add(unit.asText(), false));
    entry.path("failed").forEach(unit -> units.add(unit.asText(), true));
    return entry.has("ran") ? Optional.of(units) : Optional.empty();
  }
}
