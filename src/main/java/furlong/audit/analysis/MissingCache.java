package furlong.audit.analysis;

import furlong.workflow.Edit;
import furlong.workflow.Job;
import furlong.workflow.Leg;
import furlong.workflow.Workflows;
import furlong.workflow.yaml.Yaml;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A set-up action that could cache what its job installs, and does not. These actions fail where
 * they find no lock file or package manager, so one is named only if the repository has the file.
 * The replay checks the rest.
 *
 * @param step its place among the job's steps
 * @param inputs what turns its cache on
 * @param installs the steps that would gain
 */
record MissingCache(int step, String action, Map<String, String> inputs, List<Yaml> installs) {

  private static final Pattern REQUIREMENTS =
      Pattern.compile("(?:-r|--requirement)[ =]+([\\w./-]+)(?:\\s|$)");

  private static final List<Tool> INSTALLERS = Tool.all("installs");

  /** The job's missing cache, if it has no cache of any kind. */
  static Optional<MissingCache> of(Leg leg) {
    List<Yaml> steps = leg.job().yaml().get("steps").items();
    if (steps.stream().anyMatch(MissingCache::decidesOnCaching)) {
      return Optional.empty();
    }
    return IntStream.range(0, steps.size())
        .boxed()
        .flatMap(
            at ->
                INSTALLERS.stream()
                    .filter(installer -> installer.isItsAction(steps.get(at)))
                    .flatMap(installer -> at(at, installer, leg).stream()))
        .findFirst();
  }

  private static Optional<MissingCache> at(int at, Tool installer, Leg leg) {
    Yaml job = leg.job().yaml();
    Workflows files = leg.job().graph().workflows();
    List<Yaml> steps = job.get("steps").items();
    List<Yaml> before = steps.subList(0, at);
    List<Yaml> after = steps.subList(at + 1, steps.size());
    List<Yaml> installs =
        after.stream()
            .filter(step -> installer.command().matcher(step.get("run").text()).find())
            .toList();
    boolean checkedOut =
        before.stream()
            .anyMatch(
                step ->
                    uses(step).startsWith("actions/checkout@")
                        && step.get("with").entries().keySet().stream()
                            .noneMatch(List.of("path", "repository", "sparse-checkout")::contains));

    if (installs.stream().allMatch(step -> step.has("if"))
        || StepTexts.settings(leg).contains("NO_CACHE")
        || !checkedOut
        || cachesByDefault(steps.get(at), files)
        || installs.stream()
            .anyMatch(step -> runs(step, "\\b(cd|pushd) |--(prefix|cwd|dir|no-cache)"))) {
      return Optional.empty();
    }
    String name =
        installs.stream()
            .filter(step -> installer.inputs().containsValue("pip"))
            .map(step -> REQUIREMENTS.matcher(step.get("run").text()))
            .filter(Matcher::find)
            .map(found -> found.group(1))
            .findFirst()
            .orElse(installer.text("file"));
    // A workspace has one lock file, above the directory of its package.
    String lockfile =
        Stream.iterate(
                directory(installs.get(0), job, leg.job().file().root()),
                Objects::nonNull,
                inner -> inner.isEmpty() ? null : inner.replaceFirst("[^/]*/$", ""))
            .map(directory -> directory + name)
            .filter(files::has)
            .findFirst()
            .orElse("");
    boolean usual = lockfile.equals(installer.text("file")) || lockfile.equals("requirements.txt");
    if (!lockfile.matches("[\\w.][\\w./-]*")
        || lockfile.contains("..")
        || (!usual && !installer.inputs().containsKey("cache"))) {
      return Optional.empty();
    }
    Map<String, String> inputs = installer.inputs();
    if (!usual && !steps.get(at).get("with").has("cache-dependency-path")) {
      inputs.put("cache-dependency-path", lockfile);
    }
    return Optional.of(
        new MissingCache(at, uses(steps.get(at)).replaceFirst("@.*", ""), inputs, installs));
  }

  /**
   * There are none where Corepack comes later, and may bring another package manager than the
   * action would find.
   */
  Stream<Edit> edits(Job job) {
    boolean corepackLater =
        job.yaml().get("steps").items().stream()
            .skip(step)
            .anyMatch(later -> runs(later, "corepack"));
    return inputs.entrySet().stream()
        .filter(input -> !corepackLater)
        .map(input -> Edit.inStep(job, step, "with", input.getKey(), input.getValue()));
  }

  /**
   * Version 5 of setup-node caches for the package manager that package.json names, and later ones
   * do so for npm. An action that is pinned to a commit may be any version.
   */
  private static boolean cachesByDefault(Yaml step, Workflows files) {
    String version = uses(step).replaceFirst(".*@v?", "");
    return uses(step).startsWith("actions/setup-node@")
        && !version.matches("[1-4](\\..*)?")
        && found(
            "\"packageManager\"\\s*:\\s*(\\{[^}]*\"name\"\\s*:\\s*)?\""
                + (version.matches("5(\\..*)?|\\p{XDigit}{40}") ? "" : "npm"),
            files.read("package.json"));
  }

  /** Where a step runs: empty, or a path that ends in a slash. */
  private static String directory(Yaml step, Yaml job, Yaml workflow) {
    for (Yaml settings :
        List.of(step, job.get("defaults").get("run"), workflow.get("defaults").get("run"))) {
      if (settings.has("working-directory")) {
        return (settings.get("working-directory").text() + "/")
            .replaceAll("/+", "/")
            .replaceFirst("^\\./", "");
      }
    }
    return "";
  }

  /** A cache that somebody turned off stays off. */
  private static boolean decidesOnCaching(Yaml step) {
    return uses(step).contains("cache")
        || step.get("with").entries().keySet().stream()
            .anyMatch(input -> input.equals("cache") || input.endsWith("-cache"));
  }

  private static String uses(Yaml step) {
    return step.get("uses").text().toLowerCase(Locale.ROOT);
  }

  private static boolean runs(Yaml step, String pattern) {
    return step.has("run") && found(pattern, step.get("run").text());
  }

  private static boolean found(String pattern, String text) {
    return Pattern.compile(pattern, Pattern.MULTILINE).matcher(text).find();
  }
}
