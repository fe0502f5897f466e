package furlong.github.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.support.input.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run whose whole course is known, and which shows as much of it as the clock has reached. */
public final class PlayedRun {
  private final long id;
  private final RunPlan plan;
  private final Trigger trigger;
  private final Instant created;
  private final boolean isPublic;
  private final List<Job> jobs = new ArrayList<>();
  private Instant cancelled = Instant.MAX;
  private int attempts;

  /** A job with its place in time, were it never cancelled. */
  private record Job(int attempt, JobPlan plan, Instant created, Instant started) {
    Instant end() {
      return started.plus(plan.time());
    }
  }

  PlayedRun(long id, RunPlan plan, Trigger trigger, Instant created, boolean isPublic) {
    this.isPublic = isPublic;
    this.id = id;
    this.plan = plan;
    this.trigger = trigger;
    this.created = created;
  }

  public long id() {
    return id;
  }

  public RunPlan plan() {
    return plan;
  }

  public Trigger trigger() {
    return trigger;
  }

  public Instant created() {
    return created;
  }

  public boolean wasCancelled() {
    return jobs.stream().anyMatch(job -> job.end().isAfter(cancelled));
  }

  public Instant end() {
    return jobs.stream().map(this::endOf).max(Instant::compareTo).orElse(created);
  }

  /** Runs these jobs as the next attempt. */
  public void rerun(Instant at, List<JobPlan> again) {
    play(at, again, ready -> ready);
  }

  /** {@code slot} gives the first time, from a given one, when the account has room. */
  void play(Instant at, List<JobPlan> planned, UnaryOperator<Instant> slot) {
    attempts++;
    for (JobPlan job : planned) {
      Instant ready = at.plus(job.after());
      boolean skipped = job.conclusion().equals("skipped");
      jobs.add(
          new Job(attempts, job, ready, skipped ? ready : slot.apply(ready).plus(job.queue())));
    }
  }

  /** How long a runner worked on each job. */
  public List<Duration> jobTimes() {
    return jobs.stream()
        .filter(
            job -> !job.plan().conclusion().equals("skipped") && job.started().isBefore(cancelled))
        .map(job -> Duration.between(job.started(), endOf(job)))
        .toList();
  }

  void cancelAt(Instant time) {
    cancelled = Collections.min(List.of(cancelled, time));
  }

  Stream<Instant> jobEnds() {
    return jobs.stream().map(this::endOf);
  }

  int attempts() {
    return attempts;
  }

  String status(Instant now) {
    if (!now.isBefore(end())) {
      return "completed";
    }
    return jobs.stream().anyMatch(job -> !now.isBefore(job.started())) ? "in_progress" : "queued";
  }

  @Nullable String conclusion(Instant now) {
    if (now.isBefore(end())) {
      return null;
    }
    if (wasCancelled() || jobs.isEmpty()) {
      return jobs.isEmpty() ? "startup_failure" : "cancelled";
    }
    return jobs.stream()
        .filter(job -> job.attempt() == attempts && !job.plan().continueOnError())
        .map(job -> job.plan().conclusion())
        .filter(conclusion -> !List.of("success", "skipped").contains(conclusion))
        .findFirst()
        .orElse("success");
  }

  String url() {
    return "https://github.example/" + GitHubStandIn.REPO + "/actions/runs/" + id;
  }

  ObjectNode json(Instant now) {
    String status = status(now);
    ObjectNode run = Reply.object().put("id", id).put("name", plan.name()).put("path", plan.path());
    run.put("workflow_id", workflowId(plan.path())).put("run_attempt", attempts);
    // As is reported of GitHub, a queued run does not show its run-name yet.
    run.put("display_title", status.equals("queued") ? plan.name() : trigger.title());
    run.put("event", trigger.event()).put("head_branch", trigger.branch());
    run.put("head_sha", trigger.sha()).put("html_url", url());
    run.put("status", status).put("conclusion", conclusion(now));
    run.put("created_at", stamp(created));
    run.put("updated_at", stamp(status.equals("completed") ? end() : created));
    run.putObject("repository").put("full_name", GitHubStandIn.REPO).put("private", !isPublic);
    run.putObject("head_repository").put("full_name", GitHubStandIn.REPO);
    return run;
  }

  static int workflowId(String path) {
    return path.hashCode() & Integer.MAX_VALUE;
  }

  /** The jobs created so far, of one attempt or, given 0, of all. */
  List<JsonNode> jobs(Instant now, int attempt) {
    return IntStream.range(0, jobs.size())
        .filter(i -> attempt == 0 || jobs.get(i).attempt() == attempt)
        .filter(i -> !jobs.get(i).created().isAfter(Collections.min(List.of(now, cancelled))))
        .mapToObj(i -> json(jobs.get(i), id * 1000 + i, now))
        .toList();
  }

  private JsonNode json(Job job, long jobId, Instant now) {
    boolean over = !now.isBefore(endOf(job));
    boolean taken =
        !job.plan().conclusion().equals("skipped")
            && !job.started().isAfter(Collections.min(List.of(now, cancelled)));
    ObjectNode json = Reply.object().put("id", jobId).put("run_id", id);
    json.put("run_attempt", job.attempt()).put("name", job.plan().name());
    json.put("workflow_name", plan.name()).put("html_url", url() + "/job/" + jobId);
    json.put("head_branch", trigger.branch()).put("head_sha", trigger.sha());
    json.put("status", over ? "completed" : taken ? "in_progress" : "queued");
    json.put("conclusion", over ? ending(job.end(), job.plan().conclusion()) : null);
    json.put("created_at", stamp(job.created()));
    json.put("started_at", stamp(taken ? job.started() : job.created()));
    json.put("completed_at", over ? stamp(endOf(job)) : null);
    json.put("runner_name", taken ? "runner-" + jobId : null);
    json.set("labels", Json.MAPPER.valueToTree(job.plan().labels()));
    ArrayNode steps = json.putArray("steps");
    Instant start = job.started();
    for (JobPlan.Step step : taken ? job.plan().steps() : List.<JobPlan.Step>of()) {
      steps.add(json(step, start, now).put("number", steps.size() + 1));
      start = start.plus(step.time());
    }
    return json;
  }

  private ObjectNode json(JobPlan.Step step, Instant planned, Instant now) {
    Instant start = Collections.min(List.of(planned, cancelled));
    Instant end = Collections.min(List.of(planned.plus(step.time()), cancelled));
    boolean begun = !now.isBefore(start);
    boolean over = !now.isBefore(end);
    String conclusion =
        planned.isAfter(cancelled)
            ? "skipped"
            : ending(planned.plus(step.time()), step.conclusion());
    return Reply.object()
        .put("name", step.name())
        .put("status", over ? "completed" : begun ? "in_progress" : "queued")
        .put("conclusion", over ? conclusion : null)
        .put("started_at", begun ? stamp(start) : null)
        .put("completed_at", over ? stamp(end) : null);
  }

  private String ending(Instant plannedEnd, String planned) {
    return plannedEnd.isAfter(cancelled) ? "cancelled" : planned;
  }

  private Instant endOf(Job job) {
    return job.end().isAfter(cancelled) ? cancelled : job.end();
  }

  private static String stamp(Instant time) {
    return Instant.ofEpochSecond(time.getEpochSecond()).toString();
  }
}
