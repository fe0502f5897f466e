package furlong.workflow;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.OperatingSystem;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a leg needs and would not have: a tool, a file, an architecture, or another job's output.
 */
public final class Requirements {
  private static final Pattern LOCAL_SCRIPT =
      Pattern.compile(
          "^(?:(?:ba)?sh |python3? |node )?\\./([\\w./-]+\\.(?:sh|py|[cm]?js))(?:\\s|$)");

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
      check.upload(step);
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
      }
    }
    if (leg.runsOn().isArm()) {
      unmet.addAll(tiesToX64(leg));
    }
  }

  /**
   * What a leg would lack on an Arm runner, by its steps, its actions, and its job's and its
   * workflow's keys.
   */
  public static List<Unmet> tiesToX64(Leg leg) {
    Job job = leg.job();
    List<Unmet> ties = new ArrayList<>();
    Yaml settings =
        Yaml.of("workflow", job.file().root().get("env"))
            .with("env", job.yaml().get("env"))
            .with("container", job.yaml().get("container"));
    tieToX64(settings, leg.scope(), job.where()).ifPresent(ties::add);
    leg.steps().forEach(step -> addTiesToX64(step, leg.scope(), job.graph().workflows(), 0, ties));
    return ties;
  }

  private static void addTiesToX64(
      Step step, Scope scope, Workflows workflows, int level, List<Unmet> ties) {
    tieToX64(step.yaml(), scope, step.where()).ifPresent(ties::add);
    workflows
        .actionOf(step.yaml())
        .ifPresent(
            action -> {
              JsonNode inputs =
                  WorkflowInputs.ofCall(action.declared("inputs"), step.yaml().get("with"), scope);
              Scope inside = scope.with("inputs", PartialValue.of(inputs));
              Step.all(action, action.root().get("runs").get("steps"), inside, workflows, level + 1)
                  .forEach(inner -> addTiesToX64(inner, inside, workflows, level + 1, ties));
            });
  }

  private static Optional<Unmet> tieToX64(Yaml owner, Scope scope, String where) {
    return KnownSteps.tieToX64(owner, scope)
        .map(
            words ->
                new Unmet(
                    where,
                    "needs an x64 runner, for "
                        + words
                            .replaceFirst("^(run: |&& )", "")
                            .replaceFirst("^(\\S+) .{30,}[ /](\\S+)$", "$1 ... $2")));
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

  /** The artifacts that a leg downloads, and that no job which it waits for uploads. */
  public static List<Unmet> missingArtifacts(Leg leg) {
    Requirements check = new Requirements(leg);
    leg.steps().forEach(check::artifact);
    return check.unmet;
  }

  /** The legs that may upload what a leg downloads. */
  public static List<Leg> suppliersOf(Leg leg) {
    return leg.steps().stream()
        .filter(Requirements::downloads)
        .flatMap(step -> uploaders(leg, step))
        .distinct()
        .toList();
  }

  private void upload(Step step) {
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
  }

  private void artifact(Step step) {
    if (downloads(step) && uploaders(leg, step).findAny().isEmpty()) {
      String wanted = artifactName(leg, step);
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

  private static boolean downloads(Step step) {
    return step.downloadsArtifacts() && !step.yaml().get("with").has("run-id");
  }

  private static Stream<Leg> uploaders(Leg leg, Step download) {
    String wanted = artifactName(leg, download);
    return leg.job()
        .graph()
        .legs()
        .filter(other -> other == leg || leg.job().waitsFor(other.job()))
        .filter(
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
