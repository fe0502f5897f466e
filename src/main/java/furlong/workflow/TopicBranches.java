package furlong.workflow;

import furlong.workflow.expression.ExpressionException;
import furlong.workflow.yaml.Yaml;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What a workflow does for a topic branch of its own repository. */
public final class TopicBranches {
  private static final Pattern OWN_NAME =
      Pattern.compile("github\\.repository\\s*==\\s*'([\\w.-]+/[\\w.-]+)'");

  private TopicBranches() {}

  /**
   * Whether a job runs for the branch's push and not for its pull request. Some workflows avoid
   * running twice in that way, and would test nothing without the push.
   */
  public static boolean needTheirPush(Yaml workflow) {
    Collection<Yaml> jobs = workflow.get("jobs").entries().values();
    String repository =
        jobs.stream()
            .flatMap(job -> OWN_NAME.matcher(job.get("if").text()).results())
            .map(name -> name.group(1))
            .findFirst()
            .orElse("owner/name");
    ProposedChange change = new ProposedChange(repository, "main", "topic", "parent", "commit");
    Scope push = on("push", change).get(0);
    Scope request = on("pull_request", change).get(1);
    try {
      return jobs.stream()
          .anyMatch(job -> push.condition(job).mayBeTrue() && !request.condition(job).mayBeTrue());
    } catch (ExpressionException unreadable) {
      return true;
    }
  }

  private static List<Scope> on(String event, ProposedChange change) {
    return new RacedEvent(new WorkflowFile("", Yaml.of("on", Yaml.of(event))), change, Map.of())
        .scopes();
  }
}
