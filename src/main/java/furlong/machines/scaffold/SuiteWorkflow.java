package furlong.machines.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furlong.github.JobTimes;
import furlong.model.Arm;
import furlong.model.Machine;
import furlong.suite.Fixture;
import furlong.suite.Suite;
import furlong.suite.Toolchain;
import furlong.support.process.Words;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** Renders the workflow that runs a suite's fixtures on one runner. */
public final class SuiteWorkflow {
  public static final String DIRECTORY = ".github/workflows/";
  static final String HEADER = "# Written by `furlong workflows --write`. Edit the suite instead.";
  public static final Duration JOB_LIMIT = Duration.ofMinutes(60);

  private static final DumpSettings QUOTED =
      DumpSettings.builder()
          .setDefaultScalarStyle(ScalarStyle.DOUBLE_QUOTED)
          .setSplitLines(false)
          .build();

  private SuiteWorkflow() {}

  /** Where a fixture is in the repository, with the final slash. */
  public static String directory(Fixture fixture) {
    return "fixtures/" + fixture.name() + "/";
  }

  public static boolean hasCaches(Fixture fixture) {
    return fixture.toolchain() != Toolchain.NONE;
  }

  /**
   * The files in the cache key of a setup action that saves on every miss. The other actions save
   * only in a warm-up.
   */
  public static List<String> keyFiles(Toolchain toolchain) {
    return switch (toolchain) {
      case GO -> List.of("go.mod", "go.sum");
      case NODE_PNPM -> List.of("pnpm-lock.yaml");
      case PYTHON_PIP -> List.of("pyproject.toml", "requirements.txt");
      case JAVA_MAVEN -> List.of("pom.xml");
      case RUST, PYTHON_UV, NONE -> List.of();
    };
  }

  public static String file(Arm arm) {
    return "bench-" + arm.name() + ".yml";
  }

  public static String path(Arm arm) {
    return DIRECTORY + file(arm);
  }

  /** The fixtures that workflows offer. The adversarial ones test selectors, not runners. */
  static List<Fixture> fixtures(Suite suite) {
    return suite.fixtures().stream().filter(fixture -> !suite.isAdversarial(fixture)).toList();
  }

  public static Machine.GitHub runner(Arm arm) {
    return arm.machine().runsOn().orElseThrow();
  }

  public static String render(Suite suite, Arm arm) throws IOException {
    List<Fixture> fixtures = fixtures(suite);
    String steps =
        toolchains(fixtures)
            + command(JobTimes.INSTALL, arm, fixtures, Fixture::install)
            + command(JobTimes.TEST, arm, fixtures, Fixture::test);
    return fill(
        "workflow",
        Map.of(
            "header", HEADER,
            "name", text("bench-" + arm.name()),
            "fixtures", list(fixtures.stream().map(Fixture::name).toList()),
            "runsOn", runsOn(runner(arm)),
            "timeout", String.valueOf(JOB_LIMIT.toMinutes()),
            "steps", steps.stripTrailing()));
  }

  /** A file that lies beside this class. */
  public static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(SuiteWorkflow.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** A YAML list on one line. */
  static String list(List<String> values) {
    return values.stream().map(SuiteWorkflow::text).collect(Collectors.joining(", ", "[", "]"));
  }

  private static String runsOn(Machine.GitHub runner) {
    List<String> labels = runner.labels();
    String group = runner.group();
    if (group != null) {
      return "{ group: "
          + text(group)
          + (labels.isEmpty() ? "" : ", labels: " + list(labels))
          + " }";
    }
    return labels.size() == 1 ? text(labels.get(0)) : list(labels);
  }

  private static String toolchains(List<Fixture> fixtures) throws IOException {
    List<Fixture> cached = fixtures.stream().filter(SuiteWorkflow::hasCaches).toList();
    StringBuilder steps = new StringBuilder();
    if (!cached.isEmpty()) {
      steps.append(fill("cache-key", Map.of("applies", applies(cached))));
    }
    for (Toolchain toolchain : cached.stream().map(Fixture::toolchain).distinct().toList()) {
      Stream<String> keyFiles =
          Stream.concat(
              Stream.of(".furlong-cache-key"),
              keyFiles(toolchain).stream()
                  .map(file -> "fixtures/${{ inputs.fixture }}/**/" + file));
      steps.append(
          fill(
              toolchain.key(),
              Map.of(
                  "applies",
                      applies(cached.stream().filter(one -> one.toolchain() == toolchain).toList()),
                  "keyFiles", lines(12, keyFiles))));
    }
    return steps.toString();
  }

  /** Each command is a variable's value, so the step's own script holds none of the user's text. */
  private static String command(
      String name, Arm arm, List<Fixture> fixtures, Function<Fixture, @Nullable String> commandOf)
      throws IOException {
    List<Fixture> having = fixtures.stream().filter(one -> commandOf.apply(one) != null).toList();
    List<String> variables = new ArrayList<>();
    List<String> cases = new ArrayList<>();
    for (Fixture fixture : having) {
      String variable = "FURLONG_COMMAND_" + (variables.size() + 1);
      variables.add(variable + ": " + text(requireNonNull(commandOf.apply(fixture))));
      cases.add(Words.quote(fixture.name()) + ") script=$" + variable + " ;;");
    }
    cases.add("*) exit 2 ;;");
    arm.variant()
        .env()
        .forEach((variable, value) -> variables.add(text(variable) + ": " + text(value)));
    return having.isEmpty()
        ? ""
        : fill(
            "command",
            Map.of(
                "name",
                name,
                // A test step that was skipped would pass, so it runs for any fixture.
                "applies",
                having.equals(fixtures) ? "success()" : applies(having),
                "variables",
                lines(10, variables.stream()),
                "cases",
                lines(12, cases.stream())));
  }

  /**
   * The condition that the run is for one of these fixtures. Their names need no escaping, because
   * a name holds no quotation mark.
   */
  private static String applies(List<Fixture> fixtures) {
    return fixtures.stream()
        .map(fixture -> "inputs.fixture == '" + fixture.name() + "'")
        .collect(Collectors.joining(" || ", "(", ")"));
  }

  /** A value that YAML and GitHub's expressions both leave as it is. */
  private static String text(String value) {
    return new Dump(QUOTED).dumpToString(value.replace("${{", "${{ '$' }}{{")).strip();
  }

  private static String lines(int indent, Stream<String> lines) {
    return lines.map(line -> " ".repeat(indent) + line).collect(Collectors.joining("\n"));
  }

  private static String fill(String template, Map<String, String> values) throws IOException {
    return new StringSubstitutor(values, "@{", "}", '\0')
        .setDisableSubstitutionInValues(true)
        .replace(resource(template + ".yml"));
  }
}
