package furlong.github.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.support.input.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An organisation's repositories, whose runs, jobs and files are served as they were given. Change
 * them only while no request is being served.
 */
public final class HistoryRoutes {
  private final String organisation;
  private final Map<String, Repository> repositories = new TreeMap<>();

  /** One repository. A run is listed from its creation, and is unfinished until its last update. */
  public static final class Repository {
    /** The default branch's files, by path. */
    public final Map<String, String> files = new TreeMap<>();

    /** How long runs are kept. */
    public Duration retention = Duration.ofDays(400);

    /** Whether the token may read that setting. */
    public boolean showsRetention;

    private final ObjectNode description =
        Reply.object().put("private", true).put("default_branch", "main").put("archived", false);
    private final NavigableSet<Listed> runs =
        new TreeSet<>(Comparator.comparing(Listed::created).thenComparing(Listed::id).reversed());
    private final Map<Long, Listed> byId = new HashMap<>();

    /** Adds a run, or puts a later attempt in its place. */
    public void add(JsonNode run, List<JsonNode> jobs) {
      Listed listed =
          new Listed(
              run.get("id").asLong(),
              Instant.parse(run.get("created_at").asText()),
              Instant.parse(run.get("updated_at").asText()),
              run,
              jobs);
      runs.remove(listed);
      runs.add(listed);
      byId.put(listed.id(), listed);
    }

    public ObjectNode description() {
      return description;
    }

    private boolean has(Listed run, Instant now) {
      return !run.created().isAfter(now) && run.created().plus(retention).isAfter(now);
    }

    private JsonNode json(Listed run, Instant now) {
      ObjectNode json = run.run().deepCopy();
      json.set("repository", description.deepCopy().without("default_branch"));
      return run.updated().isAfter(now)
          ? json.put("status", "in_progress").putNull("conclusion")
          : json;
    }
  }

  private record Listed(
      long id, Instant created, Instant updated, JsonNode run, List<JsonNode> jobs) {}

  HistoryRoutes(Router router, String organisation) {
    this.organisation = organisation;
    router.addFirst(
        "/orgs/" + organisation + "/repos",
        (request, path) -> {
          Reply page =
              Router.page(
                  request,
                  "all",
                  repositories.values().stream().distinct().toList(),
                  Integer.MAX_VALUE,
                  Repository::description);
          return new Reply(200, page.body().get("all"), page.headers());
        });
    router.addFirst(
        "/repos/" + organisation + "/([^/]+)(.*)",
        (request, path) ->
            repositories.containsKey(path.group(1))
                ? serve(repositories.get(path.group(1)), path.group(2), request)
                : Router.NOT_FOUND);
  }

  /** The repository of this name, which is made if there is none. */
  public Repository repository(String name) {
    return repositories.computeIfAbsent(
        name,
        unseen -> {
          Repository made = new Repository();
          made.description
              .put("id", 500_000 + repositories.size())
              .put("full_name", organisation + "/" + name);
          return made;
        });
  }

  /** It answers to both names from now on, as GitHub does through a redirect. */
  public void rename(String old, String name) {
    repositories.put(name, repository(old));
    repository(old).description.put("full_name", organisation + "/" + name);
  }

  private static Reply serve(Repository repository, String path, Request request) {
    Matcher runs = Pattern.compile("/actions(?:/workflows/([^/]+))?/runs").matcher(path);
    Matcher run = Pattern.compile("/actions/runs/(\\d+)(/jobs)?").matcher(path);
    Instant now = request.at();
    if (path.isEmpty()) {
      return Reply.of(200, repository.description);
    } else if (runs.matches()) {
      Predicate<Instant> created =
          ActionsRoutes.created(request.query().getOrDefault("created", "*..*"));
      List<Listed> found =
          repository.runs.stream()
              .filter(each -> repository.has(each, now) && created.test(each.created()))
              .filter(
                  each ->
                      runs.group(1) == null
                          || each.run().path("path").asText().endsWith("/" + runs.group(1)))
              .toList();
      return Router.page(
          request,
          "workflow_runs",
          found,
          request.query().containsKey("created") ? 1000 : Integer.MAX_VALUE,
          each -> repository.json(each, now));
    } else if (run.matches()) {
      Listed found = repository.byId.get(Long.valueOf(run.group(1)));
      return found == null || !repository.has(found, now)
          ? Router.NOT_FOUND
          : run.group(2) == null
              ? Reply.of(200, repository.json(found, now))
              : Router.page(request, "jobs", found.jobs(), Integer.MAX_VALUE, job -> job);
    } else if (path.equals("/actions/workflows")) {
      Map<String, JsonNode> newest = new TreeMap<>();
      repository.runs.forEach(
          each -> newest.putIfAbsent(each.run().path("path").asText(), each.run()));
      newest.remove("");
      return Router.page(
          request,
          "workflows",
          List.copyOf(newest.values()),
          Integer.MAX_VALUE,
          each ->
              Reply.object()
                  .put("id", PlayedRun.workflowId(each.get("path").asText()))
                  .put("name", each.path("name").asText())
                  .put("path", each.get("path").asText()));
    } else if (path.equals("/actions/permissions/artifact-and-log-retention")) {
      return repository.showsRetention
          ? Reply.of(200, Reply.object().put("days", repository.retention.toDays()))
          : Reply.error(403, "Resource not accessible");
    }
    return path.startsWith("/contents/")
        ? contents(repository, path.substring("/contents/".length()))
        : Router.NOT_FOUND;
  }

  private static Reply contents(Repository repository, String path) {
    if (repository.files.containsKey(path)) {
      return Reply.of(
          200,
          Reply.object()
              .put("encoding", "base64")
              .put(
                  "content",
                  Base64.getMimeEncoder()
                      .encodeToString(repository.files.get(path).getBytes(UTF_8))));
    }
    ArrayNode entries = Json.MAPPER.createArrayNode();
    repository.files.keySet().stream()
        .filter(file -> file.startsWith(path + "/"))
        .forEach(file -> entries.addObject().put("type", "file").put("path", file));
    return entries.isEmpty() ? Router.NOT_FOUND : Reply.of(200, entries);
  }
}
