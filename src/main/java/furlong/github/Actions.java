package furlong.github;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.github.Client.Effect;
import furlong.support.input.Json;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Starts, lists and cancels workflow runs. */
public final class Actions {
  private static final String DETAILS = "return_run_details";

  /** A filtered listing of runs is reported to lag by five minutes. */
  private static final Duration LONGEST_LAG = Duration.ofMinutes(15);

  private static final Duration PATIENCE_WITH_ONE_RUN = Duration.ofSeconds(3);

  private final Client client;
  private boolean refusesDetails;

  Actions(Client client) {
    this.client = client;
  }

  /**
   * Runs, newest first, 100 to a page.
   *
   * @param workflow a workflow's file name or id; absent for all workflows
   * @param filters the API's own, such as {@code created}, {@code event} and {@code status}
   */
  public Pages<Run> runs(@Nullable String workflow, Map<String, String> filters) {
    StringBuilder path = new StringBuilder("/actions");
    if (workflow != null) {
      path.append("/workflows/").append(Client.encode(workflow));
    }
    path.append("/runs?per_page=100");
    new TreeMap<>(filters)
        .forEach((name, value) -> path.append('&').append(name + "=" + Client.encode(value)));
    return new Pages<>(
        client, path.toString(), Permission.READ_ACTIONS, "/workflow_runs", Run::new);
  }

  /**
   * The runs created since a moment, newest first. This listing is current, while one with a filter
   * can lag by minutes.
   */
  public Pages<Run> runsSince(Instant from) {
    return runsSince(null, from);
  }

  private Pages<Run> runsSince(@Nullable String workflow, Instant from) {
    return runs(workflow, Map.of())
        .takeWhile(run -> !requireNonNullElse(run.createdAt(), from).isBefore(from));
  }

  /** The runs, of one workflow or of all, that a filtered listing may not show yet. */
  public List<Run> latestRuns(@Nullable String workflow) throws IOException, InterruptedException {
    return runsSince(workflow, client.now().minus(LONGEST_LAG)).rest();
  }

  public Optional<Run> run(long id) throws IOException, InterruptedException {
    return client.find("/actions/runs/" + id, Permission.READ_ACTIONS).map(Run::new);
  }

  /**
   * The jobs of every attempt of a run. The answer is empty if GitHub fails to list the jobs while
   * it answers other requests; an outage of all requests is waited out.
   */
  public Optional<List<RunJob>> jobs(long run) throws IOException, InterruptedException {
    Optional<List<RunJob>> jobs = tryJobs(run);
    if (jobs.isPresent()) {
      return jobs;
    }
    return run(run).isPresent() ? tryJobs(run) : Optional.of(List.of());
  }

  private Optional<List<RunJob>> tryJobs(long run) throws IOException, InterruptedException {
    String path = "/actions/runs/" + run + "/jobs?per_page=100&filter=all";
    try {
      return Optional.of(
          new Pages<>(client, path, Permission.READ_ACTIONS, "/jobs", RunJob::new)
              .tryingFor(PATIENCE_WITH_ONE_RUN)
              .rest());
    } catch (Client.UnansweredException e) {
      return Optional.empty();
    }
  }

  /** Deletes the caches that runs saved on a branch, which outlive it. */
  public void deleteCaches(String branch) throws IOException, InterruptedException {
    String path = "/actions/caches?per_page=100&ref=refs/heads/" + Client.encode(branch);
    deleteEach(path, "/actions_caches", "/actions/caches/");
  }

  /** Deletes what a run uploaded, whose storage is billed. */
  public void deleteArtifacts(long run) throws IOException, InterruptedException {
    deleteEach(
        "/actions/runs/" + run + "/artifacts?per_page=100", "/artifacts", "/actions/artifacts/");
  }

  private void deleteEach(String listing, String items, String byId)
      throws IOException, InterruptedException {
    Pages<Long> ids =
        new Pages<>(
            client, listing, Permission.READ_ACTIONS, items, item -> item.path("id").asLong());
    for (long id : ids.rest()) {
      ApiResponse answer = client.send(Effect.DELETES, client.address(byId + id), null);
      if (answer.status() != 404) {
        client.require(answer, Permission.WRITE_ACTIONS);
      }
    }
  }

  /**
   * Asks for one run, and never for a second.
   *
   * @return its id; absent if the server names none or its answer was lost, when there may or may
   *     not be a run
   */
  public Optional<Long> dispatch(String workflow, String branch, Map<String, String> inputs)
      throws IOException, InterruptedException {
    URI address = client.address("/actions/workflows/" + Client.encode(workflow) + "/dispatches");
    ObjectNode request = Json.MAPPER.createObjectNode().put("ref", branch);
    request.set("inputs", Json.MAPPER.valueToTree(new TreeMap<>(inputs)));
    if (!refusesDetails && client.version().equals(Client.VERSION)) {
      request.put(DETAILS, true);
    }
    ApiResponse answer;
    try {
      answer = client.send(Effect.STARTS, address, request);
    } catch (Client.UnansweredException e) {
      return Optional.empty();
    }
    if (request.has(DETAILS) && !answer.succeeded() && answer.body().toString().contains(DETAILS)) {
      // Enterprise Server does not know this parameter. The server refused the request, so no run
      // was started.
      refusesDetails = true;
      return dispatch(workflow, branch, inputs);
    }
    JsonNode id = client.require(answer, Permission.WRITE_ACTIONS).body().path("workflow_run_id");
    return id.isIntegralNumber() ? Optional.of(id.asLong()) : Optional.empty();
  }

  /**
   * Asks for a run to stop, which can take five minutes.
   *
   * @param force whether to stop steps that run {@code always()} too
   */
  public void cancel(long run, boolean force) throws IOException, InterruptedException {
    URI address = client.address("/actions/runs/" + run + (force ? "/force-cancel" : "/cancel"));
    ApiResponse answer = client.send(Effect.STOPS, address, null);
    if (answer.status() == 409 || answer.status() == 404) {
      // The run is over or gone, or else so new that it cannot be cancelled yet.
      if (run(run).filter(state -> !state.isCompleted()).isEmpty()) {
        return;
      }
      answer = client.send(Effect.STOPS, address, null);
    }
    if (answer.status() != 409) {
      client.require(answer, Permission.WRITE_ACTIONS);
    }
  }
}
