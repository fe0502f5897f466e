package furlong.race.copy;

import furlong.workflow.JobRole;
import furlong.workflow.KnownSteps;
import furlong.workflow.StepKind;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Judges whether a job is there to deploy, publish or report.
 *
 * @param body the job, settled
 * @param steps what was found in its steps
 */
record PublishingCheck(WorkflowFile file, String key, String id, Yaml body, StepSettler steps) {
  private static final Pattern IMAGE_PUSH =
      Pattern.compile("^(docker|podman|buildah|nerdctl|crane|skopeo)\\b");
  private static final String SPLIT_IT =
      "a race never publishes, so give its build or tests a job of their own";

  /**
   * The reason to leave the job out, if there is one.
   *
   * @param keepsEnvironment whether {@code --keep-permissions} covers the job
   * @param lostPrivileges whether the job has lost a secret or a write permission
   */
  Optional<LeftOut> objection(boolean keepsEnvironment, boolean lostPrivileges) {
    Yaml original = file.root().get("jobs").get(key);
    if (!keepsEnvironment && isEnvironment(body.get("environment"))) {
      // A job that only waits for approval holds back strangers' code. A race runs the owner's
      // own, so the jobs behind it can run without it.
      boolean approves = key.matches("(?i).*(authori[sz]|approv).*") && !doesWork();
      return Optional.of(
          new LeftOut(
              approves ? LeftOut.Kind.BYPASSED : LeftOut.Kind.BLOCKED,
              new Remark("has an environment", file.where(original.get("environment"))),
              "--job " + id + " --keep-permissions brings it in"));
    }
    boolean tests = steps.kept().contains(StepKind.TEST);
    boolean namedForWork = JobRole.isNamedForWork(key, original);
    boolean namedForPublishing = JobRole.isNamedForPublishing(key, original);
    boolean hasOwnWork = namedForWork ? doesWork() || hasScript() : tests && !namedForPublishing;
    Optional<Remark> publishes =
        dropped(StepKind.PUBLISH)
            .or(() -> dropped(StepKind.CLUSTER))
            .or(() -> snapshot(file, original));
    if (publishes.isPresent() && !hasOwnWork) {
      boolean forTests = IMAGE_PUSH.matcher(publishes.get().words()).find() && isNeededByTests();
      if (forTests && steps.looksUpImage()) {
        // The job pushes the tests' image only if that is missing, which on most commits it is not.
        return Optional.empty();
      }
      // If another job's output decides whether this one runs, the tests can run without it.
      boolean optional = forTests && original.get("if").text().contains(".outputs.");
      return Optional.of(
          new LeftOut(
              optional ? LeftOut.Kind.SKIPPED : LeftOut.Kind.BLOCKED,
              publishes.get().after("is there to publish, with "),
              SPLIT_IT));
    }
    boolean mergesReports =
        original.has("needs")
            && KnownSteps.uses(body.get("steps"), "download-artifact")
            && !tests
            && !steps.kept().contains(StepKind.BUILD);
    if (dropped(StepKind.REPORT).isPresent() && (mergesReports || !(doesWork() || hasOwnWork))) {
      return Optional.of(
          new LeftOut(
              LeftOut.Kind.BYPASSED,
              dropped(StepKind.REPORT).get().after("is there to report, with "),
              SPLIT_IT));
    }
    return namedForPublishing && lostPrivileges && !namedForWork && !tests
        ? Optional.of(
            new LeftOut(
                LeftOut.Kind.BLOCKED,
                new Remark(
                    "is there to publish, to judge by its name and its credentials",
                    file.where(original)),
                SPLIT_IT))
        : Optional.empty();
  }

  /** A job's {@code snapshot} key, which publishes its runner as an image. */
  static Optional<Remark> snapshot(WorkflowFile file, Yaml job) {
    return job.has("snapshot")
        ? Optional.of(new Remark("snapshot", file.where(job.get("snapshot"))))
        : Optional.empty();
  }

  static boolean isEnvironment(Yaml environment) {
    return !(environment.text() + environment.get("name").text()).isEmpty();
  }

  private boolean isNeededByTests() {
    return file.jobs().entrySet().stream()
        .anyMatch(
            job ->
                file.needs(job.getValue()).contains(key)
                    && JobRole.guess(job.getKey(), job.getValue()).compareTo(JobRole.BUILDS) <= 0);
  }

  private boolean doesWork() {
    return steps.kept().stream().anyMatch(StepKind::isWork);
  }

  /** Whether a job that needs no other still has a script, even one of only routine commands. */
  private boolean hasScript() {
    return !body.has("needs")
        && steps.kept().contains(StepKind.ROUTINE)
        && !JobRole.isNamedForPublishing(key, body);
  }

  private Optional<Remark> dropped(StepKind kind) {
    return steps.dropped().entrySet().stream()
        .filter(step -> step.getValue() == kind)
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
