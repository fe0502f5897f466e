package furlong.workflow;

import furlong.workflow.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A set-up action that could cache what its job installs, and does not. These actions fail where
 * they find no lockfile or package manager, so one is named only if both are sure to be there.
 *
 * @param step its place among the job's steps
 * @param inputs what turns its cache on
 * @param installSteps the steps that would gain, as GitHub shows them
 */
public record MissingCache(
    int step, String action, Map<String, String> inputs, List<String> installSteps) {

  /**
   * One way to install.
   *
   * @param uses the versions of the action that have a cache, but not by default
   * @param strict in the command, shows that the lockfile exists
   * @param tool must be named by a step before the action; empty if the runner has it
   */
  private record Installer(
      String uses,
      String command,
      String input,
      String value,
      String lockfile,
      String strict,
      String tool) {}

  private static final String NODE = "actions/setup-node@(?!v1\\b).*";
  private static final String PYTHON = "actions/setup-python@(?!v1\\b).*";
  private static final String FROZEN = "--frozen-lockfile|--immutable";
  private static final String ANY = "";
  private static final String NEVER = "(?!)";
  private static final Pattern REQUIREMENTS =
      Pattern.compile("(?:-r|--requirement)[ =]+([\\w./-]+)(?:\\s|$)");

  private static final List<Installer> INSTALLERS =
      List.of(
          new Installer(
              NODE,
              "pnpm (install|i)\\b",
              "cache",
              "pnpm",
              "pnpm-lock.yaml",
              FROZEN,
              "pnpm|corepack"),
          new Installer(
              NODE,
              "npm (ci|clean-install|install|i)\\b(?!.* (-g|--global))",
              "cache",
              "npm",
              "package-lock.json",
              "npm (ci|clean-install)",
              ""),
          new Installer(
              NODE, "yarn( install\\b| --|[ \\t]*$)", "cache", "yarn", "yarn.lock", FROZEN, ""),
          new Installer(
              PYTHON, "poetry install\\b", "cache", "poetry", "poetry.lock", NEVER, "poetry"),
          new Installer(
              PYTHON,
              "(?<!uv )pip3? install\\b",
              "cache",
              "pip",
              "pyproject.toml",
              REQUIREMENTS.pattern(),
              ""),
          new Installer(
              "actions/setup-go@v3\\b.*", "go mod download", "cache", "true", "go.sum", NEVER, ""),
          new Installer(
              "actions/setup-java@(?!v1\\b).*",
              "mvnw? .*dependency:(go-offline|resolve)",
              "cache",
              "maven",
              "pom.xml",
              ANY,
              ""),
          new Installer(
              "ruby/setup-ruby@.*",
              "bundle install\\b",
              "bundler-cache",
              "true",
              "Gemfile",
              ANY,
              ""));

  /**
   * The job's missing cache, if it has no cache of any kind. Paths are from the checkout's root.
   */
  public static Optional<MissingCache> of(Yaml workflow, Yaml job, Predicate<String> exists) {
    List<Yaml> steps = job.get("steps").items();
    if (steps.stream().anyMatch(MissingCache::decidesOnCaching)) {
      return Optional.empty();
    }
    return IntStream.range(0, steps.size())
        .boxed()
        .flatMap(
            at ->
                INSTALLERS.stream()
                    .filter(installer -> uses(steps.get(at)).matches(installer.uses()))
                    .flatMap(installer -> at(at, installer, workflow, job, exists).stream()))
        .findFirst();
  }

  private static Optional<MissingCache> at(
      int at, Installer installer, Yaml workflow, Yaml job, Predicate<String> exists) {
    List<Yaml> steps = job.get("steps").items();
    List<Yaml> before = steps.subList(0, at);
    List<Yaml> after = steps.subList(at + 1, steps.size());
    List<Yaml> installs =
        after.stream().filter(step -> runs(step, "\\b" + installer.command())).toList();
    boolean checkedOut =
        before.stream()
            .anyMatch(
                step ->
                    uses(step).startsWith("actions/checkout@")
                        && step.get("with").entries().keySet().stream()
                            .noneMatch(List.of("path", "repository", "sparse-checkout")::contains));
    boolean hasTool =
        installer.tool().isEmpty()
            ? after.stream().noneMatch(step -> runs(step, "corepack"))
            : before.stream()
                .anyMatch(
                    step -> runs(step, installer.tool()) || found(installer.tool(), uses(step)));
    if (installs.isEmpty()
        || !checkedOut
        || !hasTool
        || installs.stream()
            .anyMatch(step -> runs(step, "\\b(cd|pushd) |--(prefix|cwd|dir|no-cache)"))) {
      return Optional.empty();
    }
    String directory = directory(installs.get(0), job, workflow);
    String lockfile =
        directory
            + installs.stream()
                .filter(step -> installer.value().equals("pip"))
                .map(step -> REQUIREMENTS.matcher(step.get("run").text()))
                .filter(Matcher::find)
                .map(found -> found.group(1))
                .findFirst()
                .orElse(installer.lockfile());
    boolean sure = installs.stream().anyMatch(step -> runs(step, installer.strict()));
    boolean usual = lockfile.equals(installer.lockfile()) || lockfile.equals("requirements.txt");
    if (!lockfile.matches("[\\w.][\\w./-]*")
        || lockfile.contains("..")
        || !(sure || exists.test(lockfile))
        || (!usual && !installer.input().equals("cache"))) {
      return Optional.empty();
    }
    Map<String, String> inputs = new LinkedHashMap<>(Map.of(installer.input(), installer.value()));
    if (!usual && !steps.get(at).get("with").has("cache-dependency-path")) {
      inputs.put("cache-dependency-path", lockfile);
    }
    return Optional.of(
        new MissingCache(
            at,
            uses(steps.get(at)).replaceFirst("@.*", ""),
            inputs,
            installs.stream().map(MissingCache::shownAs).toList()));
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

  private static String shownAs(Yaml step) {
    return step.has("name")
        ? step.get("name").text()
        : "Run " + step.get("run").text().strip().lines().findFirst().orElse("").strip();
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
