package furlong.github.workflow;

import java.util.List;

/**
 * How a workflow is entered: by the race, or by a job that calls it.
 *
 * @param prefix of its jobs' ids
 * @param events the ways in which the event can happen and lead here
 * @param inputs what all the calls of a matrix share
 * @param eachInputs those of each call
 * @param names what GitHub puts before its jobs' names
 * @param trusted whether the caller keeps its permissions, so that its jobs do too
 */
record WorkflowCall(
    String prefix,
    List<Scope> events,
    Scope inputs,
    List<Scope> eachInputs,
    SecretAccess secrets,
    List<String> names,
    boolean trusted) {

  /** One for each way in which the event can happen. */
  List<Scope> scopes() {
    return events.stream().map(event -> event.with(inputs).with(secrets.scope())).toList();
  }
}
