package furlong.github.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds what serves a path under the repository. */
final class Router {
  static final Reply NOT_FOUND = Reply.error(404, "Not Found");

  private final List<Route> routes = new ArrayList<>();

  private record Route(String method, Pattern path, BiFunction<Request, Matcher, Reply> handler) {}

  void add(String method, String path, BiFunction<Request, Matcher, Reply> handler) {
    add(GitHubStandIn.REPO, method, path, handler);
  }

  void add(
      String repository, String method, String path, BiFunction<Request, Matcher, Reply> handler) {
    routes.add(new Route(method, Pattern.compile("/repos/" + repository + path), handler));
  }

  /** Serves a path from the API's root, before any route that was added earlier. */
  void addFirst(String path, BiFunction<Request, Matcher, Reply> handler) {
    routes.add(0, new Route("GET", Pattern.compile(path), handler));
  }

  Reply serve(Request request) {
    for (Route route : routes) {
      Matcher match = route.path().matcher(request.path());
      if (route.method().equals(request.method()) && match.matches()) {
        return route.handler().apply(request, match);
      }
    }
    return NOT_FOUND;
  }

  /** The page that the request asks for, of which only the first {@code cap} items can be had. */
  static <T> Reply page(
      Request request, String field, List<T> all, int cap, Function<T, JsonNode> json) {
    int size = Math.min(100, Integer.parseInt(request.query().getOrDefault("per_page", "30")));
    int page = Integer.parseInt(request.query().getOrDefault("page", "1"));
    ObjectNode body = Reply.object().put("total_count", all.size());
    body.putArray(field)
        .addAll(all.stream().limit(cap).skip((page - 1L) * size).limit(size).map(json).toList());
    Reply reply = Reply.of(200, body);
    if (page * size >= Math.min(cap, all.size())) {
      return reply;
    }
    Map<String, String> query = new TreeMap<>(request.query());
    query.put("page", String.valueOf(page + 1));
    return reply.with("Link", "<" + address(request, request.path(), query) + ">; rel=\"next\"");
  }

  /** Another address on the server that the request came to. */
  static String address(Request request, String path, Map<String, String> query) {
    String parameters =
        query.entrySet().stream()
            .map(entry -> entry.getKey() + "=" + URLEncoder.encode(entry.getValue(), UTF_8))
            .collect(Collectors.joining("&"));
    return "http://"
        + request.headers().get("host")
        + GitHubStandIn.ROOT
        + path
        + (query.isEmpty() ? "" : "?" + parameters);
  }
}
