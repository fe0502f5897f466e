package furlong.workflow;

import com.fasterxml.jackson.databind.node.BooleanNode;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.yaml.Yaml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * Something that happened in a repository and may start workflows.
 *
 * @param name such as {@code push}; empty if the history does not say
 * @param activity of a pull request, such as {@code synchronize}
 * @param ref the branch or tag that was pushed, or the pull request's branch
 * @param head what tells a pull request from all others
 * @param base the branch that a pull request is into
 * @param defaultBranch empty if unknown, as any text here may be
 * @param id differs between any two events
 */
public record Event(
    String name,
    String activity,
    String ref,
    boolean tag,
    boolean fork,
    String head,
    String base,
    String commit,
    String repository,
    String defaultBranch,
    long id) {
  public static final String OPENED = "opened";
  public static final String SYNCHRONIZE = "synchronize";
  private static final List<String> USUAL_ACTIVITIES = List.of(OPENED, SYNCHRONIZE, "reopened");

  public boolean isPullRequest() {
    return name.equals("pull_request") || name.equals("pull_request_target");
  }

  /**
   * Whether it starts a workflow.
   *
   * @param changed gives the files that it changed, if they are known; only a path filter asks
   */
  public Certainty starts(WorkflowFile file, Supplier<Optional<List<String>>> changed) {
    Yaml filters = file.events().get(name);
    if (filters == null) {
      return Certainty.NO;
    }
    String where = file.where(filters);
    Certainty starts = Certainty.YES;
    if (isPullRequest()) {
      starts =
          Certainty.of(activities(filters).contains(activity))
              .and(passes(filters, "branches", base, where));
    } else if (name.equals("push")) {
      // Naming only branches stops the runs for tags, and the other way round.
      String own = tag ? "tags" : "branches";
      String other = tag ? "branches" : "tags";
      starts =
          has(filters, own) ? passes(filters, own, ref, where) : Certainty.of(!has(filters, other));
    }
    if (starts == Certainty.NO || tag || !has(filters, "paths")) {
      return starts;
    }
    return starts.and(
        changed
            .get()
            .map(
                files ->
                    Certainty.of(
                        files.stream()
                            .anyMatch(
                                path -> passes(filters, "paths", path, where) == Certainty.YES)))
            .orElse(Certainty.MAYBE));
  }

  /** The {@code github} and {@code inputs} contexts, without what differs from commit to commit. */
  public Scope scope() {
    Map<String, PartialValue> facts = new HashMap<>();
    BiConsumer<String, String> put =
        (path, text) ->
            facts.put(
                "github." + path, text.isEmpty() ? PartialValue.UNKNOWN : PartialValue.of(text));
    put.accept("repository", repository);
    put.accept("event.repository.full_name", repository);
    put.accept("repository_owner", repository.substring(0, Math.max(0, repository.indexOf('/'))));
    put.accept("event.repository.default_branch", defaultBranch);
    if (name.isEmpty()) {
      return new Scope(facts);
    }
    put.accept("event_name", name);
    put.accept("ref_type", tag ? "tag" : "branch");
    String branch = name.equals("pull_request_target") ? defaultBranch : ref;
    boolean merge = name.equals("pull_request");
    put.accept("ref_name", merge ? head + "/merge" : branch);
    put.accept(
        "ref",
        merge
            ? "refs/pull/" + head + "/merge"
            : branch.isEmpty() ? "" : (tag ? "refs/tags/" : "refs/heads/") + branch);
    if (isPullRequest()) {
      put.accept("event.action", activity);
      List.of("head_ref", "event.pull_request.head.ref").forEach(path -> put.accept(path, ref));
      List.of("base_ref", "event.pull_request.base.ref").forEach(path -> put.accept(path, base));
      List.of("event.number", "event.pull_request.number", "event.pull_request.id")
          .forEach(path -> put.accept(path, head));
      put.accept("event.pull_request.base.repo.full_name", repository);
      put.accept(
          "event.pull_request.head.repo.full_name", fork ? "fork/of/" + repository : repository);
      facts.put(
          "github.event.pull_request.head.repo.fork", PartialValue.of(BooleanNode.valueOf(fork)));
    } else {
      List.of("head_ref", "base_ref")
          .forEach(path -> facts.put("github." + path, PartialValue.of("")));
      if (!name.startsWith("pull_request")) {
        List.of("event.number", "event.pull_request")
            .forEach(path -> facts.put("github." + path, PartialValue.NULL));
      }
    }
    if (!name.startsWith("workflow_")) {
      List.of("inputs", "github.event.inputs").forEach(path -> facts.put(path, PartialValue.NULL));
    }
    return new Scope(facts);
  }

  /**
   * All that a run of this workflow knows, for expressions that are evaluated once for each run.
   */
  public Scope scopeOfRun(WorkflowFile file) {
    Map<String, PartialValue> facts = new HashMap<>(scope().facts());
    PartialValue run = PartialValue.of(id + "-" + file.path());
    facts.put("github.run_id", run);
    facts.put("github.run_number", run);
    facts.put("github.workflow", PartialValue.of(file.name()));
    facts.put("github.workflow_ref", PartialValue.of(file.path() + "@" + name + "/" + head + ref));
    facts.put(
        "github.sha", PartialValue.of(name.equals("pull_request") ? "merge of " + commit : commit));
    if (isPullRequest()) {
      facts.put("github.event.pull_request.head.sha", PartialValue.of(commit));
    }
    return new Scope(facts);
  }

  private static boolean has(Yaml filters, String key) {
    return filters.has(key) || filters.has(key + "-ignore");
  }

  private static Certainty passes(Yaml filters, String key, String value, String where) {
    if (value.isEmpty() || !has(filters, key)) {
      return has(filters, key) ? Certainty.MAYBE : Certainty.YES;
    }
    return Certainty.of(
        filters.has(key)
            ? FilterPatterns.match(filters.get(key).texts(), value, where)
            : !FilterPatterns.match(filters.get(key + "-ignore").texts(), value, where));
  }

  /** Whether it brings a pull request new code, as a label or an edit of its text does not. */
  public boolean bringsCode() {
    return !isPullRequest()
        || USUAL_ACTIVITIES.contains(activity)
        || activity.equals("ready_for_review");
  }

  /** The activities of a pull request that a trigger with these filters is for. */
  public static List<String> activities(Yaml filters) {
    return filters.has("types") ? filters.get("types").texts() : USUAL_ACTIVITIES;
  }

  /** The same event once more, for a newer commit. */
  public Event again() {
    return new Event(
        name,
        isPullRequest() ? SYNCHRONIZE : "",
        ref,
        tag,
        fork,
        head,
        base,
        "after " + commit,
        repository,
        defaultBranch,
        -id);
  }

  /** Whether the same event for a newer commit would cancel a leg of this one's run. */
  public boolean wouldCancel(Leg leg) {
    WorkflowFile file = leg.job().graph().file();
    return Concurrency.rulesOf(leg.job().graph()).stream()
        .anyMatch(
            rule -> {
              Concurrency held = rule.forRun(scopeOfRun(file));
              Concurrency next = rule.forRun(again().scopeOfRun(file));
              return held.covers(leg) && next.cancels() && next.group().equals(held.group());
            });
  }
}
