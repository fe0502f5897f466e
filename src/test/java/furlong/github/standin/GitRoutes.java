package furlong.github.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.github.standin.BareRepository.Listed;
import furlong.support.input.Json;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The Git Data API. */
final class GitRoutes {
  private final BareRepository git;
  private final Ruleset ruleset;
  private final BiConsumer<String, String> pushed;
  int largestListing = 100_000;

  GitRoutes(Router router, BareRepository git, Ruleset ruleset, BiConsumer<String, String> pushed) {
    this.ruleset = ruleset;
    this.git = git;
    this.pushed = pushed;
    router.add("GET", "/git/ref/heads/(.+)", (request, path) -> readRef(path.group(1)));
    router.add("GET", "/git/matching-refs/heads/(.*)", (request, path) -> matching(path.group(1)));
    router.add("POST", "/git/refs", (request, path) -> createRef(request.body()));
    router.add("PATCH", "/git/refs/heads/(.+)", (request, path) -> move(path.group(1), request));
    router.add("DELETE", "/git/refs/heads/(.+)", (request, path) -> deleteRef(path.group(1)));
    router.add("GET", "/git/commits/(\\w+)", (request, path) -> commit(200, path.group(1)));
    router.add("POST", "/git/commits", (request, path) -> createCommit(request.body()));
    router.add(
        "GET",
        "/git/trees/(\\w+)",
        (request, path) -> tree(200, path.group(1), request.query().containsKey("recursive")));
    router.add("POST", "/git/trees", (request, path) -> createTree(request.body()));
    router.add("GET", "/git/blobs/(\\w+)", (request, path) -> readBlob(path.group(1)));
    router.add("POST", "/git/blobs", (request, path) -> createBlob(request.body()));
  }

  private ObjectNode ref(String branch) {
    ObjectNode ref = Reply.object().put("ref", "refs/heads/" + branch);
    ref.putObject("object").put("type", "commit").put("sha", git.head(branch).orElseThrow());
    return ref;
  }

  private Reply readRef(String branch) {
    return git.head(branch).isPresent() ? Reply.of(200, ref(branch)) : Router.NOT_FOUND;
  }

  private Reply matching(String prefix) {
    ArrayNode refs = Json.MAPPER.createArrayNode();
    git.branches().stream()
        .filter(name -> name.startsWith(prefix))
        .map(this::ref)
        .forEach(refs::add);
    return Reply.of(200, refs);
  }

  private Reply createRef(JsonNode body) {
    String name = body.path("ref").asText();
    String branch = name.replaceFirst("^refs/heads/", "");
    if (branch.equals(name) || git.head(branch).isPresent()) {
      return Reply.error(422, "Reference already exists, or is not a full name");
    }
    return push(201, branch, body.path("sha").asText());
  }

  private Reply move(String branch, Request request) {
    String sha = request.body().path("sha").asText();
    Optional<String> old = git.head(branch);
    if (old.isEmpty() || !git.git("merge-base", old.get(), sha).equals(old.get())) {
      return Reply.error(422, "Update is not a fast forward");
    }
    return old.get().equals(sha) ? readRef(branch) : push(200, branch, sha);
  }

  private Reply push(int status, String branch, String sha) {
    ruleset.enforce(git.head(branch).isPresent() ? "update" : "creation", branch);
    git.git("update-ref", "refs/heads/" + branch, sha);
    pushed.accept(branch, sha);
    return Reply.of(status, ref(branch));
  }

  private Reply deleteRef(String branch) {
    if (git.head(branch).isEmpty() || branch.equals(GitHubStandIn.DEFAULT_BRANCH)) {
      return Reply.error(422, "Reference does not exist");
    }
    ruleset.enforce("deletion", branch);
    git.git("update-ref", "-d", "refs/heads/" + branch);
    return Reply.of(204, null);
  }

  private Reply commit(int status, String sha) {
    String text;
    try {
      text = new String(git.read("commit", sha), UTF_8);
    } catch (BareRepository.RefusedException e) {
      return Router.NOT_FOUND;
    }
    ObjectNode commit = Reply.object().put("sha", sha).put("message", git.message(sha));
    commit.putObject("tree").put("sha", text.substring("tree ".length(), text.indexOf('\n')));
    return Reply.of(status, commit);
  }

  private Reply createCommit(JsonNode body) {
    List<String> words = new ArrayList<>(List.of("commit-tree", body.path("tree").asText()));
    body.path("parents").forEach(parent -> words.addAll(List.of("-p", parent.asText())));
    words.addAll(List.of("-m", body.path("message").asText()));
    return commit(201, git.git(words.toArray(String[]::new)));
  }

  private Reply tree(int status, String sha, boolean recursive) {
    List<Listed> all =
        git.list(sha).stream().filter(entry -> recursive || !entry.path().contains("/")).toList();
    boolean truncated = recursive && all.size() > largestListing;
    ObjectNode tree = Reply.object().put("sha", sha).put("truncated", truncated);
    tree.set("tree", Json.MAPPER.valueToTree(truncated ? all.subList(0, largestListing) : all));
    return Reply.of(status, tree);
  }

  private Reply createTree(JsonNode body) {
    String base = body.path("base_tree").textValue();
    git.git("read-tree", base == null ? "--empty" : base);
    StringBuilder lines = new StringBuilder();
    for (JsonNode entry : body.path("tree")) {
      String path = entry.path("path").asText();
      if (entry.has("sha") == entry.has("content")) {
        return Reply.error(422, "Must supply either tree.sha or tree.content");
      }
      if (!entry.path("sha").isNull()) {
        String sha =
            entry.has("sha")
                ? entry.path("sha").asText()
                : git.writeBlob(entry.path("content").asText().getBytes(UTF_8));
        lines.append(entry.path("mode").asText() + " " + sha + "\t" + path + "\0");
      } else if (base != null && git.list(base).stream().anyMatch(old -> old.path().equals(path))) {
        lines.append("0 " + "0".repeat(40) + "\t" + path + "\0");
      } else {
        return Reply.error(422, "GitRPC::BadObjectState");
      }
    }
    git.run(lines.toString().getBytes(UTF_8), "update-index", "-z", "--index-info");
    return tree(201, git.git("write-tree"), false);
  }

  private Reply readBlob(String sha) {
    String content =
        Base64.getMimeEncoder(60, new byte[] {'\n'}).encodeToString(git.read("blob", sha));
    return Reply.of(
        200, Reply.object().put("sha", sha).put("encoding", "base64").put("content", content));
  }

  private Reply createBlob(JsonNode body) {
    String content = body.path("content").asText();
    boolean base64 = body.path("encoding").asText().equals("base64");
    byte[] bytes = base64 ? Base64.getDecoder().decode(content) : content.getBytes(UTF_8);
    return Reply.of(201, Reply.object().put("sha", git.writeBlob(bytes)));
  }
}
