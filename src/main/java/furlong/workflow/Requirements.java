package furlong.workflow;

import static java.util.stream.Collectors.toSet;

import furlong.model.OperatingSystem;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a leg needs and would not have: a tool, a file, an architecture, or another job's output.
 */
public final class Requirements {
  private static final Pattern LOCAL_SCRIPT =
      Pattern.compile(
          "^(?:(?:ba)?sh |python3? |node )?\\./([\\w./-]+\\.(?:sh|py|[cm]?js))(?:\\s|$)");
  private static final Pattern ARM = Pattern.compile("(?i)(?<![a-z])(arm|arm64|aarch64)(?![a-z])");

  /**
   * Where an action's cache looks for the list of dependencies, by the value of its {@code cache}.
   */
  private static final Map<String, List<String>> LOCK_FILES =
      Map.of(
          "npm", List.of("package-lock.json", "npm-shrinkwrap.json", "yarn.lock"),
          "yarn", List.of("yarn.lock"),
          "pnpm", List.of("pnpm-lock.yaml"));

  /**
   * One thing that is missing.
   *
   * @param what completes "the job ...", and stays the same when lines move
   */
  public record Unmet(String where, String what) {}

  private final Leg leg;
  private final Workflows workflows;
  private final List<Unmet> unmet = new ArrayList<>();

  private Requirements(Leg leg) {
    this.leg = leg;
    this.workflows = leg.job().graph().workflows();
  }

  /** Some of these are no fault, as where a step makes the file; compare two versions of a leg. */
  public static List<Unmet> unmetBy(Leg leg) {
    Requirements check = new Requirements(leg);
    leg.withCallers().map(Leg::job).flatMap(Validity::of).forEach(check.unmet::add);
    check.runner();
    check.outputs();
    for (int at = 0; at < leg.steps().size(); at++) {
      Step step = leg.steps().get(at);
      check.files(step, leg.steps().subList(0, at));
      check.cache(
          step, leg.steps().subList(0, at), leg.steps().subList(at + 1, leg.steps().size()));
      check.artifact(step);
    }
    return check.unmet;
  }

  private void runner() {
    Job job = leg.job();
    boolean containers = job.yaml().has("container") || job.yaml().has("services");
    OperatingSystem system = leg.runsOn().system().orElse(OperatingSystem.LINUX);
    if (containers && (leg.runsOn().isSlim() || system != OperatingSystem.LINUX)) {
      unmet.add(
          new Unmet(
              job.where(), "needs containers, which " + leg.runsOn().display() + " cannot start"));
    }
    leg.runsOn().labels().stream()
        .filter(KnownSteps::isRetired)
        .forEach(
            label ->
                unmet.add(
                    new Unmet(job.where(), "asks for " + label + ", which GitHub has retired")));
    for (Step step : leg.steps()) {
      if (leg.runsOn().isSlim()) {
        KnownSteps.notOnSlim(step)
            .ifPresent(
                tool ->
                    unmet.add(
                        new Unmet(
                            step.where(),
                            "uses " + tool + ", which is not known to work on " + RunsOn.SLIM)));
      } else if (ARM.matcher(leg.runsOn().display()).find()) {
        KnownSteps.tieToX64(step.yaml(), leg.scope())
            .ifPresent(
                words -> unmet.add(new Unmet(step.where(), "needs an x64 runner, for " + words)));
      }
    }
  }

  /** GitHub hands a job the outputs of only those that it names in {@code needs}. */
  private void outputs() {
    Job job = leg.job();
    for (String read : WorkflowFile.keysRead(job.yaml(), "needs")) {
      if (!read.equals("*")
          && job.needs().stream().noneMatch(need -> need.id().equalsIgnoreCase(read))) {
        unmet.add(new Unmet(job.where(), "reads needs." + read + ", but does not need that job"));
      }
    }
  }

  private void files(Step step, List<Step> before) {
    String uses = step.yaml().get("uses").text().strip();
    String program = step.content().replaceFirst(" .*", "");
    if ((uses.startsWith("./")
            || (uses.isEmpty()
                && program.matches("[\\w.][\\w.-]*/[\\w./-]+")
                && workflows.has(program)))
        && before.stream()
            .flatMap(Step::leaves)
            .noneMatch(
                earlier ->
                    earlier.content().matches(".*(checkout|git clone|download-artifact).*"))) {
      unmet.add(new Unmet(step.where(), "uses the repository's files before a checkout"));
    }
    WorkflowFile.ownPath(uses)
        .filter(
            path ->
                !workflows.has(path)
                    && WorkflowFile.actionPaths(path).stream().noneMatch(workflows::has))
        .ifPresent(path -> missing(step, path));
    if (!step.yaml().has("working-directory")
        && !leg.job().yaml().has("defaults")
        && !leg.job().file().root().has("defaults")) {
      scriptOf(step.content())
          .filter(script -> uses.isEmpty() && !workflows.has(script))
          .ifPresent(script -> missing(step, script));
    }
  }

  /** A set-up action with its cache on fails where it finds no lock file or no package manager. */
  private void cache(Step step, List<Step> before, List<Step> after) {
    Yaml with = step.yaml().get("with");
    String manager = with.get("cache").text();
    if (with.get("bundler-cache").text().equals("true")
        && after.stream()
            .dropWhile(later -> !later.yaml().has("run"))
            .limit(1)
            .noneMatch(next -> next.content().startsWith("bundle install"))
        && after.stream().anyMatch(later -> later.content().contains("bundle install"))) {
      unmet.add(
          new Unmet(step.where(), "installs its gems before the steps that prepare for that"));
    }
    if (!step.content().startsWith("actions/setup-") || !manager.matches("(?!false)\\w+")) {
      return;
    }
    List<String> named =
        with.get("cache-dependency-path")
            .text()
            .lines()
            .map(String::strip)
            .filter(path -> !path.isEmpty())
            .toList();
    List<String> locks = named.isEmpty() ? LOCK_FILES.getOrDefault(manager, List.of()) : named;
    if (before.stream()
        .noneMatch(
            earlier ->
                earlier.content().contains("checkout")
                    || earlier.content().contains("git clone"))) {
      unmet.add(new Unmet(step.where(), "reads its lock file before the checkout"));
    } else if (!locks.isEmpty()
        && locks.stream().allMatch(path -> path.matches("[\\w./-]+") && !workflows.has(path))) {
      missing(step, locks.get(0));
    }
    Pattern installs =
        Pattern.compile(
            manager.equals("pnpm")
                ? "pnpm/action-setup|corepack|(install|i|add) .*pnpm|get\\.pnpm"
                : "install.*" + manager + "|" + manager + ".*install\\.py|setup-" + manager);
    if (manager.matches("pnpm|poetry|pipenv")
        && before.stream().noneMatch(earlier -> installs.matcher(earlier.content()).find())) {
      unmet.add(new Unmet(step.where(), "needs " + manager + " before that is installed"));
    }
  }

  private void artifact(Step step) {
    Yaml with = step.yaml().get("with");
    if (step.yaml().get("uses").text().matches("actions/upload-artifact@(?!v[123]\\b).*")
        && !with.has("overwrite")
        && !step.yaml().has("if")
        && !artifactName(leg, step).contains(JobName.ANY)
        && leg.job().legs().stream()
            .anyMatch(
                other ->
                    other != leg && artifactName(other, step).equals(artifactName(leg, step)))) {
      unmet.add(new Unmet(step.where(), "uploads an artifact under the same name as another leg"));
    }
    if (!step.downloadsArtifacts() || with.has("run-id")) {
      return;
    }
    String wanted = artifactName(leg, step);
    boolean uploaded =
        leg.job()
            .graph()
            .legs()
            .filter(other -> other == leg || leg.job().waitsFor(other.job()))
            .anyMatch(
                other ->
                    other.steps().stream()
                        .filter(
                            each ->
                                each.content().contains("upload")
                                    || (each.yaml().has("uses")
                                        && WorkflowFile.ownPath(each.content()).isPresent()))
                        .map(
                            each ->
                                each.content().endsWith("upload-artifact")
                                    ? artifactName(other, each)
                                    : "")
                        .anyMatch(
                            name ->
                                name.isEmpty()
                                    || wanted.isEmpty()
                                    || JobName.fit(name, wanted) >= 0
                                    || JobName.fit(wanted, name) >= 0));
    if (!uploaded) {
      unmet.add(
          new Unmet(
              step.where(),
              "downloads "
                  + (wanted.isEmpty() ? "artifacts" : "the artifact " + wanted)
                  + ", which no job that it waits for uploads"));
    }
  }

  /**
   * The artifacts that a leg gets by downloading all there are, from jobs without a matrix, whose
   * names a script may spell out.
   */
  public static Set<String> unnamedArtifacts(Leg leg) {
    return leg.steps().stream()
            .noneMatch(step -> step.downloadsArtifacts() && artifactName(leg, step).isEmpty())
        ? Set.of()
        : leg.job()
            .graph()
            .legs()
            .filter(other -> leg.job().waitsFor(other.job()) && other.allValues().isEmpty())
            .flatMap(
                other ->
                    other.steps().stream()
                        .filter(step -> step.content().endsWith("upload-artifact"))
                        .map(step -> artifactName(other, step)))
            .collect(toSet());
  }

  private static String artifactName(Leg owner, Step step) {
    return Template.parse("", step.yaml().get("with").get("name").text())
        .text(owner.scope(), JobName.ANY);
  }

  private void missing(Step step, String path) {
    unmet.add(new Unmet(step.where(), "needs " + path + ", which the repository does not have"));
  }

  /** The repository's script that a command begins with. */
  static Optional<String> scriptOf(String command) {
    return LOCAL_SCRIPT.matcher(command).results().map(script -> script.group(1)).findFirst();
  }
}
