package furlong.race.copy;

import com.fasterxml.jackson.databind.node.BooleanNode;
import furlong.workflow.KnownSteps;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/**
 * Gives the caches of one list of steps keys that only one arm of one batch has. A run may restore
 * the default branch's entries. With the original keys, today's runner would hit an old entry and
 * never save, while another arm would miss and save the raced commit's own build, or be handed
 * files of the wrong architecture.
 *
 * <p>Where legs share a key, the first to finish saves it, and chance may pick another leg on each
 * arm. That leg would then start warm in every round of one arm only. So a cache whose contents
 * depend on the leg, such as Go's compiled packages, gets a key for each leg. One that a lock file
 * determines stays shared, since its copies would push real runs' caches out.
 */
final class CacheKeys {
  /**
   * A set-up action takes no key, but hashes the files that it is told to. This file is added to
   * those, and holds the arm's tag.
   */
  static final String KEY_FILE = ".github/furlong-cache-key.yml";

  /** Tells the legs of a run apart. It works in a composite action too, whichever job uses that. */
  private static final String LEG = "${{ github.job }}-${{ strategy.job-index }}";

  private static final String LEG_FILE = ".github/furlong-cache-keys/%s.yml";
  private static final Yaml KNOWN = KnownSteps.section("caches");
  private static final Yaml PER_LEG = KNOWN.get("per-leg");
  private static final Pattern COMPILED = Pattern.compile(PER_LEG.get("paths").text());
  private static final String PATHS = "cache-dependency-path";
  private static final String OWN_CRATES = "cache-workspace-crates";

  /** One line of an input, in which an expression may span line ends. */
  private static final Pattern LINE = Pattern.compile("(?=\\S)(?:\\$\\{\\{(?s:.*?)\\}\\}|.)++");

  /** A key that a restoring step reports has its prefix already. */
  private static final Pattern REPORTED_KEY =
      Pattern.compile("outputs\\.cache-(primary|matched)-key");

  private static final Pattern LAYER_CACHE =
      Pattern.compile("type=gha\\b(?:\\$\\{\\{.*?\\}\\}|[^\\s\"'])*+");

  private static final Pattern REGISTRY_CACHE =
      Pattern.compile(
          " --cache-from[= ](?!\\S*type=(gha|local))(?:\\$\\{\\{.*?\\}\\}|[^\\s;&|)])++");

  private final WorkflowFile file;
  private final String tag;
  private final Set<String> withoutArchitecture = new LinkedHashSet<>();
  private final Set<String> unknownActions = new LinkedHashSet<>();
  private final Set<String> hashingActions = new LinkedHashSet<>();
  private boolean restoresByKey;
  private boolean hashesLegFile;
  private boolean checksOutOtherFiles;

  CacheKeys(WorkflowFile file, String tag) {
    this.file = file;
    this.tag = tag;
  }

  /** A file for each of a job's legs, by path, which gives a set-up action's key the leg's name. */
  static Map<String, String> legFiles(SurveyedJob job) {
    Map<String, String> files = new TreeMap<>();
    for (int index = 0; index < job.runners().size(); index++) {
      String leg = job.id().substring(job.id().lastIndexOf('/') + 1) + "-" + index;
      files.put(LEG_FILE.formatted(leg), "key: " + leg + "\n");
    }
    return files;
  }

  boolean hashesLegFile() {
    return hashesLegFile;
  }

  /** The places of the caches that x64 and Arm runners would share after a real move. */
  Set<String> withoutArchitecture() {
    return withoutArchitecture;
  }

  /**
   * The remote actions that may have a cache which keeps its key, as a set-up action does where the
   * key file is not checked out.
   */
  List<String> unknownActions() {
    return Stream.concat(
            unknownActions.stream(), checksOutOtherFiles ? hashingActions.stream() : Stream.of())
        .toList();
  }

  /**
   * Whether a step restores by a key of the user's, as one does to take over another job's files.
   */
  boolean restoresByKey() {
    return restoresByKey;
  }

  /** Takes on what was found in a composite action that one of the steps uses. */
  void include(CacheKeys action) {
    withoutArchitecture.addAll(action.withoutArchitecture);
    unknownActions.addAll(action.unknownActions);
    hashingActions.addAll(action.hashingActions);
    restoresByKey |= action.restoresByKey;
    hashesLegFile |= action.hashesLegFile;
  }

  /** A settled step, with the arm's tag in the key of any cache that it has. */
  Yaml.Mapping own(Yaml.Mapping step) {
    String action = KnownSteps.action(step);
    String uses = step.get("uses").text().strip();
    if (step.get("run") instanceof Yaml.Scalar script) {
      return step.with(
          "run", script.with(scoped(REGISTRY_CACHE.matcher(script.text()).replaceAll(""))));
    } else if (uses.isEmpty() || WorkflowFile.ownPath(uses).isPresent()) {
      return step;
    }
    checksOutOtherFiles |=
        action.endsWith("/checkout")
            && Stream.of("ref", "repository", "sparse-checkout").anyMatch(step.get("with")::has);
    if (uses.matches(KNOWN.get("same-key").text()) && isCaching(step)) {
      withoutArchitecture.add(file.where(step));
    }
    Optional<Yaml> inputs = entry(KNOWN.get("keyed"), action);
    Optional<Yaml> offSwitch = entry(KNOWN.get("results"), action);
    if (inputs.isPresent()) {
      return forEachLeg(withoutOwnBuild(keyed(step, inputs.get().texts())));
    } else if (action.matches(KNOWN.get("hashed").text())) {
      return isCaching(step) ? hashed(step) : step;
    } else if (offSwitch.isPresent()) {
      return withInput(step, offSwitch.get().text(), Scope.toYaml(BooleanNode.TRUE));
    }
    if (step.get("with").has("cache")
        || KNOWN.get("none").texts().stream().noneMatch(action::matches)) {
      unknownActions.add(action);
    }
    return entry(KNOWN.get("variables"), action)
        .filter(variable -> !(step.get("env") instanceof Yaml.Scalar))
        .map(
            variable ->
                step.with(
                    "env",
                    Yaml.Mapping.from(step.get("env")).with(variable.text(), Yaml.of(prefix()))))
        .orElseGet(() -> withOwnLayers(step));
  }

  /** Jobs that stay on x64 share the arm's branch with those that move, and must not share keys. */
  private String prefix() {
    return tag + "-${{ runner.arch }}-";
  }

  private Yaml.Mapping keyed(Yaml.Mapping step, List<String> inputs) {
    Yaml with = step.get("with");
    if (!with.has(inputs.get(0))) {
      return withInput(step, inputs.get(0), Yaml.of(tag));
    }
    boolean wholeKey = inputs.get(0).equals("key");
    restoresByKey |= wholeKey && !KnownSteps.action(step).endsWith("/save");
    Yaml.Mapping keyed = step;
    for (String input : inputs) {
      if (with.get(input) instanceof Yaml.Scalar keys && !isReported(keys)) {
        if (wholeKey
            && LINE.matcher(keys.text())
                .results()
                .anyMatch(key -> !key.group().contains("runner.arch"))) {
          withoutArchitecture.add(file.where(step));
        }
        String prefix = Matcher.quoteReplacement(wholeKey ? prefix() : tag + "-");
        keyed =
            withInput(keyed, input, keys.with(LINE.matcher(keys.text()).replaceAll(prefix + "$0")));
      }
    }
    return keyed;
  }

  /** rust-cache can keep the project's own crates, which would spare every round its build. */
  private static Yaml.Mapping withoutOwnBuild(Yaml.Mapping step) {
    return step.get("with").has(OWN_CRATES)
        ? withInput(step, OWN_CRATES, Scope.toYaml(BooleanNode.FALSE))
        : step;
  }

  /**
   * A step whose cache of compiled code has the leg in its key. The key without the leg is tried
   * next, since a job may be meant to take another's files over.
   */
  private static Yaml.Mapping forEachLeg(Yaml.Mapping step) {
    Yaml with = step.get("with");
    String action = KnownSteps.action(step);
    Optional<String> input = entry(PER_LEG.get("inputs"), action).map(Yaml::text);
    if (input.isPresent() && !with.has("shared-key")) {
      return withInput(
          step, input.get(), Yaml.of(with.get(input.get()).text().strip() + "-" + LEG));
    } else if (action.endsWith("/cache") && COMPILED.matcher(with.get("path").text()).find()) {
      String shared = with.get("key").text().strip();
      String fallbacks = (shared + "\n" + with.get("restore-keys").text()).strip();
      return withInput(
          withInput(step, "key", Yaml.of(shared + "-" + LEG)),
          "restore-keys",
          new Yaml.Scalar(fallbacks, ScalarStyle.LITERAL, 0));
    }
    return step;
  }

  /**
   * Whether a key is one that a restoring step reported, in this job or through another's output.
   */
  private boolean isReported(Yaml key) {
    return REPORTED_KEY.matcher(key.text()).find()
        || file.jobs().entrySet().stream()
            .anyMatch(
                job ->
                    job.getValue().get("outputs").entries().entrySet().stream()
                        .anyMatch(
                            output ->
                                key.text()
                                        .contains(
                                            "needs." + job.getKey() + ".outputs." + output.getKey())
                                    && REPORTED_KEY.matcher(output.getValue().text()).find()));
  }

  private static boolean isCaching(Yaml step) {
    Yaml with = step.get("with");
    return with.has("cache")
        ? !with.get("cache").text().matches("(?i)|false")
        : step.get("uses").text().strip().matches(KNOWN.get("by-default").text())
            && !with.get("package-manager-cache").text().equals("false");
  }

  private Yaml.Mapping hashed(Yaml.Mapping step) {
    hashingActions.add(KnownSteps.action(step));
    Yaml with = step.get("with");
    Yaml lists = KNOWN.get("lists");
    String manager = with.get("cache").text();
    List<String> paths =
        new ArrayList<>(
            with.get(PATHS).text().isBlank()
                ? lists
                    .get(
                        lists.has(manager)
                            ? manager
                            : KnownSteps.action(step).replaceFirst(".*-", ""))
                    .texts()
                : List.of(with.get(PATHS).text().strip()));
    boolean perLeg = KnownSteps.action(step).matches(PER_LEG.get("hashed").text());
    hashesLegFile |= perLeg;
    for (String keyFile : perLeg ? List.of(KEY_FILE, LEG_FILE.formatted(LEG)) : List.of(KEY_FILE)) {
      // The second pattern finds the file where the job checks the repository out into a folder.
      paths.addAll(List.of(keyFile, "*/" + keyFile));
    }
    return withInput(
        step, PATHS, new Yaml.Scalar(String.join("\n", paths), ScalarStyle.LITERAL, 0));
  }

  /**
   * Docker's layers come from the arm's own scope of GitHub's cache. A registry's cache holds only
   * what today's runners built, and the copies may not write there, so no arm reads it.
   */
  private Yaml.Mapping withOwnLayers(Yaml.Mapping step) {
    Yaml.Mapping own = step;
    for (String input : List.of("cache-from", "cache-to", "set")) {
      if (step.get("with").get(input) instanceof Yaml.Scalar value) {
        String kept =
            value
                .text()
                .lines()
                .filter(
                    line ->
                        line.matches(".*type=(gha|local).*")
                            || !(input.equals("cache-from") || line.contains("cache-from=")))
                .collect(Collectors.joining("\n"));
        own = withInput(own, input, value.with(scoped(kept)));
      }
    }
    return own;
  }

  private String scoped(String text) {
    return LAYER_CACHE
        .matcher(text)
        .replaceAll(
            cache ->
                Matcher.quoteReplacement(
                    cache.group().contains("scope=")
                        ? cache.group().replace("scope=", "scope=" + tag + "-")
                        : cache.group().replace("type=gha", "type=gha,scope=" + tag)));
  }

  private static Optional<Yaml> entry(Yaml byAction, String action) {
    return byAction.entries().entrySet().stream()
        .filter(entry -> action.matches(entry.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private static Yaml.Mapping withInput(Yaml.Mapping step, String name, Yaml value) {
    return step.with("with", Yaml.Mapping.from(step.get("with")).with(name, value));
  }
}
