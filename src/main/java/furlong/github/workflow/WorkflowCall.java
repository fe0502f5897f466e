package furlong.github.workflow;

import furlong.github.workflow.yaml.Yaml;
import java.util.List;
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

  /** One for each way in which the event can happen. */
  List<Scope> scopes() {
    return events.stream().map(event -> event.with(inputs).with(secrets.scope())).toList();
  }
}
