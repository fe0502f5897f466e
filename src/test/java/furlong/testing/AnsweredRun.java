package furlong.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.github.standin.HistoryRoutes;
import furlong.support.input.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A made-up run with its jobs, as GitHub's API would answer. */
public final class AnsweredRun {
  public final ObjectNode run = Json.MAPPER.createObjectNode();
  public final List<JsonNode> jobs = new ArrayList<>();

  private final Instant created;
  private Instant began;

  /**
   * A push to {@code main} of the private {@code acme/shop}. The workflow's file is its name in
   * lower case.
   */
  public AnsweredRun(long id, String workflow, Instant created) {
    this.created = created;
    this.began = created;
    run.put("id", id)
        .put("name", workflow)
        .put("path", ".github/workflows/" + workflow.toLowerCase(Locale.ROOT) + ".yml");
    run.put("event", "push")
        .put("head_branch", "main")
        .put("head_sha", String.format(Locale.ROOT, "%040x", id));
    run.put("status", "completed").put("conclusion", "success").put("run_attempt", 1);
    run.put("created_at", created.toString())
        .put("run_started_at", created.toString())
        .put("updated_at", created.toString());
    run.put("html_url", "https://github.example/acme/shop/actions/runs/" + id);
    run.putObject("repository")
        .put("full_name", "acme/shop")
        .put("private", true)
        .put("default_branch", "main");
  }

  public Instant created() {
    return created;
  }

  public AnsweredRun on(String event, String branch) {
    run.put("event", event).put("head_branch", branch);
    return this;
  }

  public AnsweredRun commit(String sha) {
    run.put("head_sha", sha);
    return this;
  }

  public AnsweredRun ending(String conclusion) {
    run.put("conclusion", conclusion);
    return this;
  }

  /** Further jobs belong to a new attempt. */
  public AnsweredRun rerunAt(Instant at) {
    began = at;
    run.put("run_attempt", run.get("run_attempt").asInt() + 1).put("run_started_at", at.toString());
    return this;
  }

  /** Adds a job that is made with the attempt, waits five seconds and succeeds. */
  public AnsweredRun job(String name, String label, long seconds) {
    return job(name, label, 5, seconds);
  }

  public AnsweredRun job(String name, String label, long queue, long seconds) {
    Instant end = began.plusSeconds(queue + seconds);
    ObjectNode job =
        Json.MAPPER
            .createObjectNode()
            .put("id", run.get("id").asLong() * 1000 + jobs.size())
            .put("run_id", run.get("id").asLong());
    job.put("run_attempt", run.get("run_attempt").asInt())
        .put("name", name)
        .put("workflow_name", run.get("name").asText());
    job.put("status", "completed")
        .put("conclusion", "success")
        .put("runner_name", "runner")
        .putArray("labels")
        .add(label);
    job.put("created_at", began.toString())
        .put("started_at", began.plusSeconds(queue).toString())
        .put("completed_at", end.toString());
    jobs.add(job);
    if (end.isAfter(Instant.parse(run.get("updated_at").asText()))) {
      run.put("updated_at", end.toString());
    }
    return this;
  }

  public void serveFrom(HistoryRoutes.Repository repository) {
    repository.add(run, jobs);
  }

  /** A saved list of these runs. */
  public static String runs(List<AnsweredRun> all) {
    return Json.MAPPER
        .createObjectNode()
        .putPOJO("workflow_runs", all.stream().map(each -> each.run).toList())
        .toString();
  }

  /** A saved list of their jobs. */
  public static String jobs(List<AnsweredRun> all) {
    return Json.MAPPER
        .createObjectNode()
        .putPOJO("jobs", all.stream().flatMap(each -> each.jobs.stream()).toList())
        .toString();
  }
}
