package furlong.workflow;

import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What a job is for, as far as its name and its commands tell. The most important come first. */
public enum JobRole {
  TESTS(30),
  BUILDS(10),
  /** Linting, and whatever else is work. */
  CHECKS(5),
  /** It only tells other jobs what to do, or gathers their results. */
  PLUMBING(1);

  private static final Pattern TEST_WORDS = words("\\w*tests?|testing|specs?|e2e|unit|integration");
  private static final Pattern BUILD_WORDS = words("build|builds|compile|ci");
  private static final Pattern PUBLISH_WORDS =
      words("deploy\\w*|publish\\w*|release|preview|upload|push");
  private static final Pattern GATE_WORDS =
      words(
          "chang\\w*|filter\\w*|plan|matrix|detect\\w*|determine|select\\w*|list|setup|prepare|pre|should|skip|check|context");
  private static final Pattern GATHER_WORDS =
      words(
          "all|alls|green|success\\w*|pass\\w*|done|required|complete\\w*|status|gate|results?|summary|ok|conclusion|finish\\w*|final\\w*");

  private final int weight;

  JobRole(int weight) {
    this.weight = weight;
  }

  public int weight() {
    return weight;
  }

  /** By the job's own scripts alone. */
  public static JobRole guess(String key, Yaml job) {
    return of(key, job, kinds(job.get("steps")));
  }

  /**
   * By all that its steps were found to do.
   *
   * @param kinds those of its steps, and of the repository's actions that they use
   */
  public static JobRole of(String key, Yaml job, Set<StepKind> kinds) {
    if (gathers(key, job)) {
      return PLUMBING;
    } else if (kinds.contains(StepKind.TEST)) {
      return TESTS;
    } else if (decides(job, kinds) && (names(GATE_WORDS, key, job) || !isNamedForWork(key, job))) {
      return PLUMBING;
    } else if (names(TEST_WORDS, key, job)) {
      return TESTS;
    }
    return kinds.contains(StepKind.BUILD) || names(BUILD_WORDS, key, job) ? BUILDS : CHECKS;
  }

  /** Whether it only reports how the jobs that it needs went, as an "all green" job does. */
  public static boolean gathers(String key, Yaml job) {
    if (!job.has("needs")
        || !job.has("steps")
        || KnownSteps.uses(job.get("steps"), "download-artifact")) {
      return false;
    }
    boolean readsResults =
        WorkflowFile.pathsRead(job.get("steps"), "needs").stream()
            .anyMatch(path -> path.matches("\\*|.*\\.result"));
    Set<StepKind> kinds = kinds(job.get("steps"));
    return kinds.stream().noneMatch(StepKind::isWork)
        ? readsResults
            || Template.parse("if", job.get("if").text()).checksStatus()
            || names(GATHER_WORDS, key, job)
        : readsResults && !kinds.contains(StepKind.TEST) && !kinds.contains(StepKind.BUILD);
  }

  /** Whether all that it does is to compute its outputs. */
  private static boolean decides(Yaml job, Set<StepKind> kinds) {
    return job.has("outputs")
        && !kinds.contains(StepKind.BUILD)
        && !KnownSteps.uses(job.get("steps"), "upload-artifact|cache")
        && job.get("steps").items().stream()
            .allMatch(step -> step.has("id") || kinds(step).stream().noneMatch(StepKind::isWork));
  }

  public static boolean isNamedForWork(String key, Yaml job) {
    return names(TEST_WORDS, key, job) || names(BUILD_WORDS, key, job);
  }

  public static boolean isNamedForPublishing(String key, Yaml job) {
    return names(PUBLISH_WORDS, key, job);
  }

  public static Set<StepKind> kinds(Yaml steps) {
    Set<StepKind> kinds = EnumSet.noneOf(StepKind.class);
    for (Yaml step : steps.items()) {
      Script.commands(step.get("run").text()).forEach(command -> kinds.add(command.kind()));
      if (step.has("uses")) {
        kinds.add(KnownSteps.ofAction(KnownSteps.action(step)));
      }
    }
    return kinds;
  }

  private static boolean names(Pattern words, String key, Yaml job) {
    return words.matcher(key + " " + job.get("name").text().replaceAll("\\$\\{\\{.*", "")).find();
  }

  private static Pattern words(String choices) {
    return Pattern.compile(
        "(?i)(?<![a-z])(?!latest)(" + choices.replace("\\w*", "[a-z]*") + ")(?![a-z])");
  }

  /** A job whose steps cannot be read is judged by its name. */
  public static boolean isNamedOnlyForPublishing(String key, Yaml job) {
    return isNamedForPublishing(key, job) && !isNamedForWork(key, job);
  }
}
