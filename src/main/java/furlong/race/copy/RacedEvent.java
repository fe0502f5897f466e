package furlong.race.copy;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.support.input.Json;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.WorkflowInputs;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.yaml.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The event that the copies act out: a pull request where the workflow has such a trigger, and
 * otherwise its own event, away from the default branch.
 *
 * <p>A push really starts the copies, so each expression that reads the event is replaced by what a
 * pull request would give. For a ready pull request into {@code main}:
 *
 * <pre>
 * if: github.event_name == 'pull_request'          the condition is removed
 * if: github.ref == 'refs/heads/main'              the job or step is removed
 * if: github.event.pull_request.draft || vars.X    if: ${{ vars.X }}
 * BASE: ${{ github.base_ref }}                     BASE: main
 * </pre>
 *
 * <p>A pull request can come from a fork or from a branch, and {@link #scopes} has both. A job is
 * raced if either would run it.
 */
public final class RacedEvent {
  /**
   * No repository has a pull request of this number, so nothing can fetch or disturb a real one.
   */
  private static final int NUMBER = 999_999;

  private static final Pattern FETCH = Pattern.compile("\\bgit .*\\b(fetch|pull) ");

  /** The pull request's ref, with its number as a constant, in braces or in a shell variable. */
  private static final Pattern PULL_REF =
      Pattern.compile(
          "(refs/)?pull/("
              + NUMBER
              + "|\\$\\{\\{ *'?"
              + NUMBER
              + "'? *\\}\\}|\\$\\{\\{ *env\\.\\w+ *\\}\\}|\\$\\{?\\w+\\}?)/(head|merge)\\b");

  private static final String ACTOR = "furlong-race";

  /** The owner of the made-up fork. Conditions may compare its name, but no step is handed it. */
  private static final String FORK_OWNER = "furlong-stranger";

  /** The first of these that a workflow has is the one that is acted out. */
  private static final List<String> EVENTS =
      List.of(
          "pull_request",
          "pull_request_target",
          "push",
          "workflow_call",
          "merge_group",
          "schedule",
          "workflow_dispatch");

  /** The keys that only some events' payloads have. Each is null unless the acted event sets it. */
  private static final List<String> PAYLOAD =
      List.of(
          "action",
          "after",
          "base_ref",
          "before",
          "client_payload",
          "comment",
          "commits",
          "compare",
          "created",
          "deleted",
          "deployment",
          "forced",
          "head_commit",
          "issue",
          "label",
          "merge_group",
          "number",
          "pull_request",
          "pusher",
          "ref",
          "release",
          "review",
          "schedule",
          "workflow_run");

  private final ProposedChange change;
  private final String trigger;
  private final List<String> requests;
  private final Yaml filters;
  private final Scope inputs;

  /**
   * Refuses inputs that the workflow does not take, or needs and lacks.
   *
   * @param given the values of {@code --input}
   */
  public RacedEvent(WorkflowFile file, ProposedChange change, Map<String, String> given) {
    this.change = change;
    this.trigger = EVENTS.stream().filter(file.events()::containsKey).findFirst().orElse("push");
    this.requests =
        Stream.concat(Stream.of(event()), file.events().keySet().stream())
            .filter(EVENTS.subList(0, 2)::contains)
            .distinct()
            .toList();
    this.filters = file.events().getOrDefault(trigger, Yaml.Mapping.EMPTY);
    this.inputs = WorkflowInputs.atStart(file, trigger, given);
  }

  /** Whether pull requests start the workflow, so that it is meant to run strangers' code. */
  public boolean isPullRequest() {
    return trigger.startsWith("pull_request");
  }

  /** Completes "does not run ...". */
  public String words() {
    return switch (event()) {
      case "push" -> "on a push, or only on the default branch or a tag";
      case "pull_request", "pull_request_target" -> "on a pull request";
      default -> "on " + trigger + ", or only on the default branch or a tag";
    };
  }

  /** The ways in which it can happen: a fork's pull request, then a branch's. */
  public List<Scope> scopes() {
    return requests.isEmpty()
        ? List.of(on(event(), change.branch()))
        : requests.stream()
            .flatMap(event -> Stream.of(pullRequest(event, true), pullRequest(event, false)))
            .toList();
  }

  /** The workflow's own push, if its trigger keeps that to branches that it names. */
  public Optional<Scope> ownPush() {
    List<String> branches = filters.get("branches").texts();
    return trigger.equals("push")
            && !branches.isEmpty()
            && branches.stream().allMatch(RacedEvent::isLiteral)
        ? Optional.of(on("push", base()))
        : Optional.empty();
  }

  /** A push to the default branch, which is where many workflows save their caches. */
  public Scope merge() {
    return on("push", change.defaultBranch());
  }

  /** The inputs of the workflow that the race starts. */
  public Scope inputs() {
    return inputs;
  }

  /** Whether a checkout's {@code ref} means the change, which the arm's branch holds. */
  public boolean isHead(String ref) {
    return ref.equals(change.commit())
        || ref.endsWith(change.branch())
        || ref.contains("pull/" + NUMBER + "/");
  }

  static boolean isFork(Scope event) {
    return BooleanNode.TRUE.equals(
        event.lookUp("github", List.of("event", "pull_request", "head", "repo", "fork")).json());
  }

  String tag() {
    return change.tag();
  }

  /**
   * A settled job that fetches the arm's branch where it would fetch the pull request, which does
   * not exist.
   */
  Yaml withoutPullRefs(Yaml job) {
    boolean fetches =
        job.get("steps").items().stream()
            .anyMatch(step -> FETCH.matcher(step.get("run").text()).find());
    String branch = Matcher.quoteReplacement("refs/heads/" + change.branch());
    return fetches
        ? job.map(
            "",
            (key, scalar) ->
                key.equals("if")
                    ? scalar
                    : scalar.with(PULL_REF.matcher(scalar.text()).replaceAll(branch)))
        : job;
  }

  /** A settled value with the repository's name wherever the made-up fork's was written into it. */
  public Yaml withoutFork(Yaml settled) {
    String name = change.repository() == null ? "${{ github.repository }}" : change.repository();
    return settled.map(
        "",
        (key, scalar) ->
            key.equals("if") || (change.repository() == null && scalar.text().contains("${{"))
                ? scalar
                : scalar.with(
                    scalar
                        .text()
                        .replace(fork(), name)
                        .replace(FORK_OWNER, name.replaceFirst("/.*", ""))));
  }

  private String event() {
    return trigger.equals("workflow_call") ? "pull_request" : trigger;
  }

  private Scope on(String event, String branch) {
    ObjectNode payload = Json.MAPPER.createObjectNode();
    if (event.equals("push")) {
      payload
          .put("ref", "refs/heads/" + branch)
          .put("before", change.parent())
          .put("after", change.commit());
      payload.put("created", false).put("deleted", false).put("forced", false);
      payload.putObject("head_commit").put("id", change.commit()).put("message", "Furlong race");
    } else if (event.equals("merge_group")) {
      payload
          .putObject("merge_group")
          .put("base_sha", change.parent())
          .put("head_sha", change.commit())
          .put("base_ref", "refs/heads/" + base())
          .put("head_ref", "refs/heads/" + branch);
    }
    return common(event, payload)
        .settling("github.ref", "refs/heads/" + branch)
        .settling("github.ref_name", branch)
        .settling("github.head_ref", "")
        .settling("github.base_ref", "");
  }

  private Scope pullRequest(String event, boolean fromFork) {
    List<String> types = filters.get("types").texts();
    ObjectNode payload = Json.MAPPER.createObjectNode().put("number", NUMBER);
    payload.put(
        "action", types.isEmpty() || types.contains("synchronize") ? "synchronize" : types.get(0));
    payload.put("before", change.parent()).put("after", change.commit());
    ObjectNode request =
        payload.putObject("pull_request").put("number", NUMBER).put("title", "Furlong race");
    request
        .put("state", "open")
        .put("draft", false)
        .put("merged", false)
        .put("commits", 1)
        .put("changed_files", 1);
    request.put("author_association", fromFork ? "CONTRIBUTOR" : "MEMBER").putArray("labels");
    request.putObject("user").put("login", ACTOR).put("type", "User");
    request
        .putObject("base")
        .put("ref", base())
        .put("sha", change.parent())
        .set("repo", repository(change.repository()));
    request
        .putObject("head")
        .put("ref", change.branch())
        .put("sha", change.commit())
        .set("repo", repository(fromFork ? fork() : change.repository()).put("fork", fromFork));
    return common(event, payload)
        .settling("github.ref", "refs/pull/" + NUMBER + "/merge")
        .settling("github.ref_name", NUMBER + "/merge")
        .settling("github.head_ref", change.branch())
        .settling("github.base_ref", base());
  }

  private Scope common(String event, ObjectNode payload) {
    Scope scope =
        Scope.EMPTY
            .settling("github.event_name", event)
            .settling("github.ref_type", "branch")
            .with("github.ref_protected", PartialValue.of(BooleanNode.FALSE).settled(true))
            .settling("github.actor", ACTOR)
            .settling("github.triggering_actor", ACTOR)
            .settling("github.event.sender.login", ACTOR)
            .with(
                "github.event.repository.default_branch", PartialValue.of(change.defaultBranch()));
    for (String key : PAYLOAD) {
      scope =
          scope.with(
              "github.event." + key,
              (payload.has(key) ? PartialValue.of(payload.get(key)) : PartialValue.NULL)
                  .settled(true));
    }
    String name = change.repository();
    return name == null
        ? scope
        : scope
            .with("github.repository", PartialValue.of(name))
            .with("github.event.repository.full_name", PartialValue.of(name))
            .with("github.repository_owner", PartialValue.of(name.replaceFirst("/.*", "")));
  }

  private static ObjectNode repository(@Nullable String name) {
    ObjectNode repository = Json.MAPPER.createObjectNode();
    if (name == null) {
      return repository.putPOJO("full_name", Yaml.Mapping.EMPTY);
    }
    repository.put("full_name", name).put("name", name.replaceFirst(".*/", ""));
    repository.putObject("owner").put("login", name.replaceFirst("/.*", ""));
    return repository;
  }

  private String fork() {
    return FORK_OWNER
        + "/"
        + requireNonNullElse(change.repository(), "fork").replaceFirst(".*/", "");
  }

  /** The pull request's base: the default branch, unless the trigger names only other branches. */
  private String base() {
    List<String> branches = filters.get("branches").texts();
    return branches.isEmpty()
            || branches.contains(change.defaultBranch())
            || !branches.stream().allMatch(RacedEvent::isLiteral)
        ? change.defaultBranch()
        : branches.get(0);
  }

  private static boolean isLiteral(String pattern) {
    return pattern.matches("[\\w./-]+");
  }
}
