package furlong.race.copy;

import furlong.workflow.JobRole;
import furlong.workflow.Scope;
import furlong.workflow.StepKind;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a workflow is entered: by the race, or by a job that calls it.
 *
 * @param prefix of its jobs' ids
 * @param events the ways in which the event can happen and lead here
 * @param inputs what all the calls of a matrix share
 * @param eachInputs those of each call
 * @param names what GitHub puts before its jobs' names
 * @param granted the permissions that the caller states or was itself granted, if any
 * @param trusted whether a caller keeps them, so that its jobs do too
 */
record WorkflowCall(
    String prefix,
    List<Scope> events,
    Scope inputs,
    List<Scope> eachInputs,
    SecretAccess secrets,
    List<String> names,
    @Nullable Yaml granted,
    boolean trusted) {

  /** What the team's own pull request knows, if one runs this job. */
  Optional<Scope> teamsFor(Yaml job) {
    return events.stream()
        .filter(event -> !RacedEvent.isFork(event))
        .map(this::scope)
        .filter(scope -> scope.condition(job).mayBeTrue())
        .findFirst();
  }

  /** A scope for each way in which the event can happen. */
  List<Scope> scopes() {
    return events.stream().map(this::scope).toList();
  }

  Scope scope(Scope event) {
    return event.with(inputs).with(secrets.scope());
  }

  /**
   * The ways in which the event runs a job, with the one to act out first. That is a fork's pull
   * request, which has no secrets, as the copies have none. The team's own comes first if the job
   * is passed a secret, or if a fork's would wait for approval or skip the tests.
   *
   * @param earlierOutputs the outputs of earlier jobs that are settled
   * @param choosesRunners whether the job's outputs name other jobs' runners, which must be the
   *     team's
   */
  List<Scope> eventsFor(Yaml job, Scope earlierOutputs, Survey survey, boolean choosesRunners) {
    UnaryOperator<Scope> whole = event -> scope(event).with(earlierOutputs);
    Predicate<Scope> runs = event -> whole.apply(event).condition(job).mayBeTrue();
    List<Scope> found = new ArrayList<>(events.stream().filter(runs).toList());
    if (choosesRunners || !Collections.disjoint(secrets.readBy(job), survey.options.secrets())) {
      Collections.reverse(found);
    }
    Comparator<Scope> byApproval =
        Comparator.comparing(
            scope -> PublishingCheck.isEnvironment(Constants.in(job.get("environment"), scope)));
    found.sort(
        Comparator.comparing(whole, byApproval.thenComparing(scope -> skipsTests(job, scope))));
    return survey.event.ownPush().filter(runs.negate()).isPresent() ? List.of() : found;
  }

  private static boolean skipsTests(Yaml job, Scope scope) {
    return job.get("steps").items().stream()
        .noneMatch(
            step ->
                scope.condition(step).mayBeTrue() && JobRole.kinds(step).contains(StepKind.TEST));
  }
}
