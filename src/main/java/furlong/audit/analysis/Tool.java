package furlong.audit.analysis;

import furlong.model.OperatingSystem;
import furlong.workflow.Edit;
import furlong.workflow.Job;
import furlong.workflow.Leg;
import furlong.workflow.Step;
import furlong.workflow.Workflows;
import furlong.workflow.yaml.Yaml;
import furlong.workflow.yaml.YamlReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An entry of {@code tools.yml}, which explains its keys. */
record Tool(Yaml entry, Pattern command) {
  private static final Yaml DATA = YamlReader.resource(Tool.class, "tools.yml");

  static List<Tool> all(String section) {
    return DATA.get(section).items().stream()
        .map(
            entry ->
                new Tool(entry, Pattern.compile(entry.get("command").text(), Pattern.MULTILINE)))
        .toList();
  }

  String text(String key) {
    return entry.get(key).text();
  }

  /** The most of a step's time that the change could save. */
  double bound() {
    return entry.has("bound") ? Double.parseDouble(text("bound")) : 1;
  }

  /** Whether a step uses the tool, and its job has not made the change yet. */
  boolean isWantedBy(Step step, Leg leg) {
    Workflows files = leg.job().graph().workflows();
    return command.matcher(StepTexts.commands(step, files)).find()
        && (!entry.has("file") || entry.get("file").texts().stream().anyMatch(files::has))
        && (!entry.has("only") || finds("only", step, leg))
        && (!entry.has("done") || !finds("done", step, leg));
  }

  /**
   * The edit for a step of the job's own; none if the entry has none, or the job lacks what that
   * needs.
   */
  Stream<Edit> edits(Step step, Leg leg) {
    Job job = leg.job();
    List<Yaml> steps = job.yaml().get("steps").items();
    int at = steps.indexOf(step.yaml());
    if (at < 0 || (entry.has("requires") && !installs(leg))) {
      return Stream.empty();
    } else if (entry.has("cache")) {
      return Stream.of(at)
          .filter(place -> place > 0 && runsAtTheRoot(step, leg))
          .flatMap(place -> cacheStep(job).stream())
          .map(added -> Edit.stepBefore(job, at, added));
    } else if (entry.has("env")) {
      return entry.get("env").entries().entrySet().stream()
          .filter(variable -> !StepTexts.settings(leg).contains(variable.getKey()))
          .map(
              variable ->
                  Edit.inStep(job, at, "env", variable.getKey(), variable.getValue().text()));
    }
    return IntStream.rangeClosed(0, at)
        .filter(place -> isItsAction(steps.get(place)))
        .limit(1)
        .boxed()
        .flatMap(
            place ->
                inputs().entrySet().stream()
                    .map(
                        input ->
                            Edit.inStep(job, place, "with", input.getKey(), input.getValue())));
  }

  boolean isItsAction(Yaml step) {
    return entry.has("action")
        && step.get("uses").text().toLowerCase(Locale.ROOT).matches(text("action"));
  }

  Map<String, String> inputs() {
    Map<String, String> inputs = new LinkedHashMap<>();
    entry.get("with").entries().forEach((input, value) -> inputs.put(input, value.text()));
    return inputs;
  }

  /**
   * A file counts only if a command names it, since a project may list what its CI never installs.
   */
  private boolean installs(Leg leg) {
    Workflows files = leg.job().graph().workflows();
    String commands =
        leg.steps().stream()
            .map(step -> StepTexts.commands(step, files))
            .collect(Collectors.joining("\n"));
    return Stream.concat(
            Stream.of(commands, StepTexts.settings(leg)),
            entry.get("config").texts().stream()
                .filter(file -> commands.contains("-r " + file))
                .map(files::read))
        .anyMatch(Pattern.compile(text("requires")).asPredicate());
  }

  private boolean finds(String key, Step step, Leg leg) {
    Workflows files = leg.job().graph().workflows();
    return Stream.concat(
            Stream.of(StepTexts.commands(step, files), StepTexts.settings(leg)),
            entry.get("config").texts().stream().map(files::read))
        .anyMatch(Pattern.compile(text(key)).asPredicate());
  }

  /**
   * The paths of the data file hold only on Linux, outside a container, and for a project at the
   * root.
   */
  private static boolean runsAtTheRoot(Step step, Leg leg) {
    return !StepTexts.settings(leg)
            .matches("(?s).*\\b(working-directory|container|CARGO_TARGET_DIR): .*")
        && !step.content().matches("(.* )?(cd|pushd) .*")
        && leg.job().legs().stream()
            .allMatch(
                each ->
                    each.runsOn().system().orElse(OperatingSystem.LINUX) == OperatingSystem.LINUX);
  }

  /** Each job and leg has a key of its own, since they build different things. */
  private Optional<Map<String, Object>> cacheStep(Job job) {
    List<String> hashed =
        entry.get("key").texts().stream()
            .filter(job.graph().workflows()::has)
            .map(file -> "'**/" + file + "'")
            .toList();
    String prefix =
        text("name")
            + "-"
            + job.id()
            + (job.yaml().has("strategy") ? "-${{ strategy.job-index }}" : "")
            + "-${{ runner.os }}-${{ runner.arch }}-";
    Map<String, Object> with = new LinkedHashMap<>();
    with.put("path", String.join("\n", entry.get("cache").texts()) + "\n");
    with.put("key", prefix + "${{ hashFiles(" + String.join(", ", hashed) + ") }}");
    with.put("restore-keys", prefix);
    Map<String, Object> step = new LinkedHashMap<>(Map.of("uses", "actions/cache@v4"));
    step.put("with", with);
    return Optional.of(step).filter(made -> !hashed.isEmpty());
  }
}
