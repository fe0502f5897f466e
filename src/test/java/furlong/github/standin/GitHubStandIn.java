package furlong.github.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.support.time.Pacer;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One repository on a GitHub of our own. Requests are served one at a time. */
public final class GitHubStandIn implements AutoCloseable {
  public static final String REPO = "octo/bench";

  /** What the repository was called before it was renamed. */
  public static final String FORMER_NAME = "octo/old";

  public static final String DEFAULT_BRANCH = "main";
  public static final String TOKEN = "ghp_standInMarkedToken0123456789";

  /** As on Enterprise Server, so that a client which drops the base path fails. */
  static final String ROOT = "/api/v3";

  private final Router router = new Router();
  private final StorageRoutes storage = new StorageRoutes(router);
  private final Ruleset ruleset = new Ruleset(router);
  private final Limits limits = new Limits();
  private final List<Exchange> log = new ArrayList<>();
  private final List<Throwable> bugs = new ArrayList<>();
  private final Pacer clock;
  private final BareRepository git;
  private final Runs runs;
  private final GitRoutes gitRoutes;
  private final ActionsRoutes actions;
  private final Wire wire;
  private Fault fault = (request, serve) -> serve.get();
  private String token = TOKEN;
  private String scopes = "repo, workflow";

  /** The servers that a client can meet. */
  public enum Flavour {
    /** Both API versions. */
    CURRENT,
    /** Version 2022-11-28 is retired. */
    FUTURE,
    /** A dispatch never names its run, and asking for that is an error. */
    ENTERPRISE
  }

  /** A request with its answer. */
  public record Exchange(Request request, Reply reply) {}

  /**
   * Stands between a request and its effect. It may fail without calling {@code serve}, or call it
   * and then lose the answer with {@link Reply#DROPPED}.
   */
  @FunctionalInterface
  public interface Fault {
    Reply apply(Request request, Supplier<Reply> serve);
  }

  /** Starts with an empty repository in a new directory. */
  public GitHubStandIn(Path directory, Pacer clock) throws IOException {
    this.clock = clock;
    this.git = new BareRepository(directory);
    this.runs = new Runs(clock);
    this.actions = new ActionsRoutes(router, git, runs);
    this.gitRoutes = new GitRoutes(router, git, ruleset, actions::pushed);
    router.add("GET", "", (request, path) -> describe());
    this.wire =
        new Wire(
            clock,
            path -> path.startsWith(ROOT) ? path.substring(ROOT.length()) : "",
            this::handle);
  }

  public String url() {
    return "http://127.0.0.1:" + wire.port() + ROOT;
  }

  /** Points a user at this server, with its token and on its clock. */
  public Cli connect(Cli user) {
    return user.env("GITHUB_API_URL", url()).env("GH_TOKEN", token).pacer(clock);
  }

  /** Pushes the HEAD of the user's checkout to the default branch. It starts no run. */
  public void push(Cli user) {
    user.git(
        "push",
        "--quiet",
        "--force",
        git.directory().toString(),
        "HEAD:refs/heads/" + DEFAULT_BRANCH);
  }

  public BareRepository git() {
    return git;
  }

  public synchronized Runs runs() {
    return runs;
  }

  public synchronized Limits limits() {
    return limits;
  }

  /** The caches that runs have saved: each id with its ref. */
  public synchronized Map<Long, String> caches() {
    return storage.caches;
  }

  /** The artifacts that runs have uploaded: each id with its run's. */
  public synchronized Map<Long, Long> artifacts() {
    return storage.artifacts;
  }

  public synchronized Ruleset ruleset() {
    return ruleset;
  }

  public synchronized List<Exchange> log() {
    return List.copyOf(log);
  }

  public List<Request> requests() {
    return log().stream().map(Exchange::request).toList();
  }

  /** Serves one more path, a regular expression that follows {@code /repos/owner/name}. */
  public synchronized void route(
      String method, String path, BiFunction<Request, Matcher, Reply> handler) {
    router.add(method, path, handler);
  }

  /** Serves a file of another repository, at one ref. */
  public synchronized void host(String repository, String ref, String path, String text) {
    String content = Base64.getMimeEncoder().encodeToString(text.getBytes(UTF_8));
    router.add(
        repository,
        "GET",
        "/contents/" + Pattern.quote(path),
        (request, match) ->
            ref.equals(request.query().get("ref"))
                ? Reply.of(200, Reply.object().put("encoding", "base64").put("content", content))
                : Router.NOT_FOUND);
  }

  /** Serves the repositories of an organisation from answers that were recorded or made up. */
  public synchronized HistoryRoutes history(String organisation) {
    return new HistoryRoutes(router, organisation);
  }

  public synchronized void inject(Fault value) {
    fault = value;
  }

  public synchronized void flavour(Flavour value) {
    actions.flavour = value;
  }

  /** Sets the one token that is accepted, and its classic scopes. */
  public synchronized void accept(String newToken, String newScopes) {
    token = newToken;
    scopes = newScopes;
  }

  /** Truncates recursive tree listings beyond this many entries. */
  public synchronized void truncateTreesAt(int entries) {
    gitRoutes.largestListing = entries;
  }

  /** Also fails the test if serving a request threw, which a client would only have retried. */
  @Override
  public synchronized void close() throws IOException {
    wire.close();
    if (!bugs.isEmpty()) {
      throw new AssertionError("the stand-in failed", bugs.get(0));
    }
  }

  private synchronized Reply handle(Request request) {
    Reply reply;
    try {
      reply =
          limits.charge(
              limits.admit(request).orElseGet(() -> fault.apply(request, () -> serve(request))));
    } catch (RuntimeException | AssertionError e) {
      bugs.add(e);
      reply = Reply.error(400, "the stand-in failed: " + e);
    }
    // Thousands of listings would fill the memory.
    boolean kept = log.size() < 500;
    log.add(new Exchange(request, kept ? reply : Reply.of(reply.status(), null)));
    return reply;
  }

  private Reply serve(Request request) {
    if (!("Bearer " + token).equals(request.headers().get("authorization"))) {
      return Reply.error(401, "Bad credentials");
    }
    String version = request.headers().getOrDefault("x-github-api-version", "none");
    if (!List.of("2022-11-28", "2026-03-10").contains(version)) {
      return Reply.error(400, "API version " + version + " is not supported");
    }
    if (version.equals("2022-11-28") && actions.flavour == Flavour.FUTURE) {
      return Reply.error(410, "API version 2022-11-28 is no longer supported");
    }
    if (request.path().startsWith("/repos/" + FORMER_NAME)) {
      String moved =
          Router.address(request, request.path().replace(FORMER_NAME, REPO), request.query());
      return Reply.error(request.method().equals("GET") ? 301 : 307, "Moved")
          .with("Location", moved);
    }
    Reply reply;
    try {
      reply = router.serve(request).with("x-oauth-scopes", scopes);
    } catch (BareRepository.RefusedException e) {
      return Reply.error(422, e.getMessage());
    }
    if (reply.status() != 200 || !request.method().equals("GET")) {
      return reply;
    }
    String etag = "W/\"" + Integer.toHexString(reply.body().toString().hashCode()) + "\"";
    return etag.equals(request.headers().get("if-none-match"))
        ? Reply.of(304, null).with("ETag", etag)
        : reply.with("ETag", etag);
  }

  private Reply describe() {
    ObjectNode repository = Reply.object().put("full_name", REPO).put("private", !runs.isPublic);
    repository.put("default_branch", DEFAULT_BRANCH).put("archived", false);
    repository.putObject("permissions").put("admin", false).put("push", true).put("pull", true);
    return Reply.of(200, repository);
  }
}
