package furlong.github.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.support.input.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** The Actions API. */
final class ActionsRoutes {
  static final String WORKFLOWS = ".github/workflows/";
  private static final Pattern INPUT = Pattern.compile("\\$\\{\\{ inputs\\.(\\w+) }}");
  private static final Pattern SKIP_CI = Pattern.compile("\\[(skip ci|ci skip|no ci)]");
  private static final List<String> FILTERS =
      List.of("branch", "event", "head_sha", "status", "created");

  private final BareRepository git;
  private final Runs runs;
  private final Map<String, JsonNode> parsed = new HashMap<>();

  GitHubStandIn.Flavour flavour = GitHubStandIn.Flavour.CURRENT;

  ActionsRoutes(Router router, BareRepository git, Runs runs) {
    this.git = git;
    this.runs = runs;
    String workflow = "/actions/workflows/([^/]+)";
    router.add("GET", "/actions/workflows", (request, path) -> workflows(request));
    router.add(
        "POST", workflow + "/dispatches", (request, path) -> dispatch(request, path.group(1)));
    router.add("GET", workflow + "/runs", (request, path) -> list(request, path.group(1)));
    router.add("GET", "/actions/runs", (request, path) -> list(request, null));
    ofRun(router, "GET", "", (request, run) -> Reply.of(200, run.json(request.at())));
    ofRun(router, "GET", "/jobs", this::jobs);
    ofRun(router, "POST", "/cancel", (request, run) -> cancel(request, run, runs.cancelDelay));
    ofRun(router, "POST", "/force-cancel", (request, run) -> cancel(request, run, Duration.ZERO));
  }

  void pushed(String branch, String sha) {
    String message = git.message(sha);
    if (!SKIP_CI.matcher(message).find()) {
      Trigger push = new Trigger("push", branch, sha, message.split("\n", 2)[0], Map.of());
      runs.onPush.apply(push).forEach(plan -> runs.start(plan, push));
    }
  }

  private void ofRun(
      Router router, String method, String rest, BiFunction<Request, PlayedRun, Reply> handler) {
    router.add(
        method,
        "/actions/runs/(\\d+)" + rest,
        (request, path) ->
            runs.find(Long.parseLong(path.group(1)))
                .map(run -> handler.apply(request, run))
                .orElse(Router.NOT_FOUND));
  }

  private Optional<JsonNode> workflow(String branch, String path) {
    return git.head(branch)
        .map(sha -> git.texts(sha, path).get(path))
        .map(text -> parsed.computeIfAbsent(text, ActionsRoutes::parse));
  }

  static JsonNode parse(String yaml) {
    return Json.MAPPER.valueToTree(new Load(LoadSettings.builder().build()).loadFromString(yaml));
  }

  private Reply workflows(Request request) {
    Map<String, String> names = new TreeMap<>();
    runs.all().forEach(run -> names.put(run.plan().path(), run.plan().name()));
    return Router.page(
        request,
        "workflows",
        List.copyOf(names.keySet()),
        Integer.MAX_VALUE,
        path ->
            Reply.object()
                .put("id", PlayedRun.workflowId(path))
                .put("name", names.get(path))
                .put("path", path)
                .put("state", "active"));
  }

  private Reply dispatch(Request request, String file) {
    String path = WORKFLOWS + file;
    String branch = request.body().path("ref").asText();
    if (workflow(GitHubStandIn.DEFAULT_BRANCH, path).isEmpty()) {
      return Router.NOT_FOUND;
    }
    boolean newVersion = "2026-03-10".equals(request.headers().get("x-github-api-version"));
    if (request.body().has("return_run_details")
        && (newVersion || flavour == GitHubStandIn.Flavour.ENTERPRISE)) {
      return Reply.error(422, "Invalid request.\n\n\"return_run_details\" is not a permitted key.");
    }
    JsonNode workflow = workflow(branch, path).orElse(null);
    if (workflow == null) {
      return Reply.error(422, "No ref found for: " + branch);
    }
    Map<String, String> inputs = new TreeMap<>();
    JsonNode given = request.body().path("inputs");
    JsonNode declared = workflow.at("/on/workflow_dispatch/inputs");
    for (Map.Entry<String, JsonNode> input : declared.properties()) {
      JsonNode rule = input.getValue();
      JsonNode value = given.has(input.getKey()) ? given.get(input.getKey()) : rule.path("default");
      if ((value.isMissingNode() && rule.path("required").asBoolean())
          || (rule.has("options") && rule.get("options").valueStream().noneMatch(value::equals))) {
        return Reply.error(422, "Input '" + input.getKey() + "' is missing or not allowed");
      }
      inputs.put(input.getKey(), value.asText());
    }
    if (!given.propertyStream().allMatch(input -> declared.has(input.getKey()))) {
      return Reply.error(422, "Unexpected inputs provided");
    }
    PlayedRun run = start(path, workflow, branch, inputs);
    if (!newVersion && !request.body().path("return_run_details").asBoolean()) {
      return Reply.of(204, null);
    }
    ObjectNode details = Reply.object().put("workflow_run_id", run.id());
    return Reply.of(200, details.put("run_url", run.url()).put("html_url", run.url()));
  }

  private PlayedRun start(
      String path, JsonNode workflow, String branch, Map<String, String> inputs) {
    String name = workflow.path("name").asText(path);
    String title =
        INPUT
            .matcher(workflow.path("run-name").asText(name))
            .replaceAll(input -> Matcher.quoteReplacement(inputs.get(input.group(1))));
    Trigger trigger =
        new Trigger("workflow_dispatch", branch, git.head(branch).orElseThrow(), title, inputs);
    JsonNode runsOn = workflow.findPath("runs-on");
    String label = (runsOn.isArray() ? runsOn.path(0) : runsOn).asText();
    return runs.start(
        new RunPlan(name, path, List.of(runs.onDispatch.apply(label, trigger))), trigger);
  }

  private Reply list(Request request, @Nullable String workflow) {
    Instant now = request.at();
    Map<String, String> query = request.query();
    Predicate<Instant> created = created(query.getOrDefault("created", "*..*"));
    String status = query.get("status");
    boolean filtered = FILTERS.stream().anyMatch(query::containsKey);
    Instant indexed = filtered ? now.minus(runs.filteredLag) : now;
    List<PlayedRun> found =
        runs.all().stream()
            .filter(run -> created.test(run.created()))
            .filter(run -> workflow == null || isOf(workflow, run.plan().path()))
            .filter(run -> !indexed.isBefore(run.created().plus(runs.listingLag.apply(run))))
            .filter(run -> allows(query.get("branch"), run.trigger().branch()))
            .filter(run -> allows(query.get("event"), run.trigger().event()))
            .filter(run -> allows(query.get("head_sha"), run.trigger().sha()))
            .filter(run -> allows(status, run.status(now)) || allows(status, run.conclusion(now)))
            .sorted(
                Comparator.comparing(PlayedRun::created).thenComparing(PlayedRun::id).reversed())
            .toList();
    int cap = filtered ? 1000 : Integer.MAX_VALUE;
    return Router.page(request, "workflow_runs", found, cap, run -> run.json(now));
  }

  private static boolean isOf(String fileOrId, String path) {
    return path.equals(WORKFLOWS + fileOrId)
        || fileOrId.equals(String.valueOf(PlayedRun.workflowId(path)));
  }

  private static boolean allows(@Nullable String filter, @Nullable String value) {
    return filter == null || filter.equals(value);
  }

  /** GitHub's search syntax for times: {@code >=A}, {@code <=B} or {@code A..B}, both included. */
  static Predicate<Instant> created(String filter) {
    String[] ends =
        filter.replaceFirst("^>=(.*)", "$1..*").replaceFirst("^<=", "*..").split("\\.\\.");
    Instant from = bound(ends[0], Instant.MIN, "T00:00:00Z");
    Instant to = bound(ends[ends.length - 1], Instant.MAX, "T23:59:59Z");
    return time -> !time.isBefore(from) && !time.isAfter(to);
  }

  private static Instant bound(String text, Instant open, String timeOfDay) {
    return text.equals("*")
        ? open
        : OffsetDateTime.parse(text.contains("T") ? text : text + timeOfDay).toInstant();
  }

  private Reply jobs(Request request, PlayedRun run) {
    if (Integer.parseInt(request.query().getOrDefault("per_page", "30"))
        > runs.largestJobsPage.applyAsInt(run)) {
      return Reply.error(502, "Server Error");
    }
    int attempt = "all".equals(request.query().get("filter")) ? 0 : run.attempts();
    return Router.page(
        request, "jobs", run.jobs(request.at(), attempt), Integer.MAX_VALUE, job -> job);
  }

  private static Reply cancel(Request request, PlayedRun run, Duration delay) {
    if (run.status(request.at()).equals("completed")) {
      return Reply.error(409, "Cannot cancel a workflow run that is completed.");
    }
    run.cancelAt(request.at().plus(delay));
    return Reply.of(202, Reply.object());
  }
}
