package furlong.github.workflow;

import furlong.github.workflow.expression.PartialValue;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The push that starts a copy, as its {@code github} context will describe it.
 *
 * @param repository as {@code owner/name}, where it is known
 */
public record Push(@Nullable String repository, String branch) {
  /** What is the same whatever starts a run. */
  private static final Set<String> STEADY =
      Set.of(
          "action_path",
          "api_url",
          "graphql_url",
          "job",
          "repository",
          "repository_id",
          "repository_owner",
          "repository_owner_id",
          "run_attempt",
          "server_url",
          "token",
          "workspace");

  /** The keys of other events, which a push's payload lacks. */
  private static final Set<String> ABSENT =
      Set.of(
          "action",
          "client_payload",
          "comment",
          "deployment",
          "deployment_status",
          "inputs",
          "issue",
          "label",
          "merge_group",
          "number",
          "pull_request",
          "release",
          "review",
          "schedule",
          "workflow_run");

  PartialValue lookUp(List<String> keys) {
    String key = keys.isEmpty() ? "" : keys.get(0);
    if (repository != null && key.equals("repository")) {
      return PartialValue.of(repository);
    }
    if (repository != null && key.equals("repository_owner")) {
      return PartialValue.of(repository.replaceFirst("/.*", ""));
    }
    String inEvent = key.equals("event") && keys.size() > 1 ? keys.get(1) : "";
    if (STEADY.contains(key) || inEvent.equals("repository")) {
      return PartialValue.UNKNOWN;
    }
    PartialValue value =
        switch (inEvent.equals("ref") ? inEvent : key) {
          case "event_name" -> PartialValue.of("push");
          case "ref" -> PartialValue.of("refs/heads/" + branch);
          case "ref_name" -> PartialValue.of(branch);
          case "ref_type" -> PartialValue.of("branch");
          case "head_ref", "base_ref" -> PartialValue.of("");
          default -> ABSENT.contains(inEvent) ? PartialValue.NULL : PartialValue.UNKNOWN;
        };
    return value.fromEvent(true);
  }
}
