package furlong.github.workflow;

import furlong.github.workflow.yaml.Yaml;
import java.util.Map;
import java.util.Optional;

/**
 * Judges whether a job is there to deploy, publish or report.
 *
 * @param body the job, settled
 * @param steps what was found in its steps
 */
record Shipping(WorkflowFile file, String key, Yaml body, StepSettler steps, SecretAccess secrets) {
  /**
   * Why it must be left out, if it must.
   *
   * @param trusted whether it may keep its environment
   */
  Optional<LeftOut> objection(boolean trusted) {
    Yaml original = file.root().get("jobs").get(key);
    Yaml environment = body.get("environment");
    if (!trusted && !(environment.text() + environment.get("name").text()).isEmpty()) {
      // An approval holds back strangers, and the race is the owner's own.
      boolean approves = key.matches("(?i).*(authori[sz]|approv).*") && !doesWork();
      return Optional.of(
          new LeftOut(
              approves ? LeftOut.Kind.BYPASSED : LeftOut.Kind.BLOCKED,
              "has an environment (" + file.where(original.get("environment")) + ")"));
    }
    boolean tests = steps.kept().contains(StepKind.TEST);
    boolean namedForWork = JobRole.isNamedForWork(key, original);
    boolean namedForShipping = JobRole.isNamedForShipping(key, original);
    boolean hasOwnWork = namedForWork ? doesWork() || hasScript() : tests && !namedForShipping;
    Optional<String> publishes =
        dropped(StepKind.PUBLISH)
            .or(() -> dropped(StepKind.CLUSTER))
            .or(
                () ->
                    Optional.of("snapshot (" + file.where(original.get("snapshot")) + ")")
                        .filter(words -> original.has("snapshot")));
    if (publishes.isPresent() && !hasOwnWork) {
      return Optional.of(
          new LeftOut(LeftOut.Kind.BLOCKED, "is there to publish, with " + publishes.get()));
    }
    boolean mergesReports =
        original.has("needs")
            && KnownSteps.uses(body.get("steps"), "download-artifact")
            && !tests
            && !steps.kept().contains(StepKind.BUILD);
    if (dropped(StepKind.REPORT).isPresent() && (mergesReports || !(doesWork() || hasOwnWork))) {
      return Optional.of(
          new LeftOut(
              LeftOut.Kind.BYPASSED, "is there to report, with " + dropped(StepKind.REPORT).get()));
    }
    Yaml owner = original.has("permissions") ? original : file.root();
    boolean hadPower =
        secrets.withholdsFrom(original)
            || (owner.has("permissions") && Permissions.write(owner.get("permissions")));
    return namedForShipping && hadPower && !namedForWork && !tests && !trusted
        ? Optional.of(
            new LeftOut(
                LeftOut.Kind.BLOCKED,
                "is there to publish, to judge by its name and its credentials ("
                    + file.where(original)
                    + ")"))
        : Optional.empty();
  }

  private boolean doesWork() {
    return steps.kept().stream().anyMatch(StepKind::isWork);
  }

  /** Whether a script of its own is left, however plain. */
  private boolean hasScript() {
    return !body.has("needs")
        && steps.kept().contains(StepKind.ROUTINE)
        && !JobRole.isNamedForShipping(key, body);
  }

  private Optional<String> dropped(StepKind kind) {
    return steps.dropped().entrySet().stream()
        .filter(step -> step.getValue() == kind)
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
