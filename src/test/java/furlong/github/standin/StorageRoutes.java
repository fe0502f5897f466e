package furlong.github.standin;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What runs leave behind: caches by their ref, and artifacts by their run. */
final class StorageRoutes {
  final Map<Long, String> caches = new TreeMap<>();
  final Map<Long, Long> artifacts = new TreeMap<>();

  StorageRoutes(Router router) {
    router.add(
        "GET",
        "/actions/caches",
        (request, path) -> list(request, "actions_caches", caches, request.query().get("ref")));
    router.add(
        "DELETE", "/actions/caches/(\\d+)", (request, path) -> delete(caches, path.group(1)));
    router.add(
        "GET",
        "/actions/runs/(\\d+)/artifacts",
        (request, path) -> list(request, "artifacts", artifacts, Long.valueOf(path.group(1))));
    router.add(
        "DELETE", "/actions/artifacts/(\\d+)", (request, path) -> delete(artifacts, path.group(1)));
  }

  private static <T> Reply list(Request request, String field, Map<Long, T> stored, T owner) {
    List<Long> found = stored.keySet().stream().filter(id -> stored.get(id).equals(owner)).toList();
    return Router.page(
        request, field, found, Integer.MAX_VALUE, id -> Reply.object().put("id", id));
  }

  private static Reply delete(Map<Long, ?> stored, String id) {
    return stored.remove(Long.valueOf(id)) == null ? Router.NOT_FOUND : Reply.of(204, null);
  }
}
