package furlong.github;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.github.Client.Effect;
import furlong.suite.Tree;
import furlong.support.input.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads and makes commits and branches through the Git Data API, with no clone. */
public final class GitData {
  /** GitHub does not state how large a request may be, so large files go up on their own. */
  private static final int LARGEST_INLINE = 512 << 10;

  private final Client client;

  GitData(Client client) {
    this.client = client;
  }

  /** A commit and the id of its tree. */
  public record Commit(String sha, String tree, String message) {}

  /** A file as a tree lists it. */
  public record Listed(String mode, String sha) {
    public static Listed of(Tree.Entry entry) {
      return new Listed(entry.mode().git(), entry.blobId());
    }
  }

  /** The commit at the tip of a branch, if there is such a branch. */
  public Optional<String> head(String branch) throws IOException, InterruptedException {
    ApiResponse answer =
        client.send(Effect.READS, client.address("/git/ref/heads/" + Client.encode(branch)), null);
    // 409 is an empty repository.
    return answer.status() == 404 || answer.status() == 409
        ? Optional.empty()
        : Optional.of(
            client.require(answer, Permission.READ_CONTENTS).body().at("/object/sha").asText());
  }

  /** The commit with this full id, if it has been pushed. */
  public Optional<Commit> commit(String sha) throws IOException, InterruptedException {
    return client
        .find("/git/commits/" + Client.encode(sha), Permission.READ_CONTENTS)
        .map(
            commit ->
                new Commit(
                    commit.path("sha").asText(),
                    commit.at("/tree/sha").asText(),
                    commit.path("message").asText()));
  }

  /** Every file under a tree, by its path. */
  public SortedMap<String, Listed> files(String tree) throws IOException, InterruptedException {
    String path = "/git/trees/" + Client.encode(tree);
    JsonNode listing = client.get(path + "?recursive=1", Permission.READ_CONTENTS);
    boolean truncated = listing.path("truncated").asBoolean();
    SortedMap<String, Listed> files = new TreeMap<>();
    for (JsonNode entry :
        (truncated ? client.get(path, Permission.READ_CONTENTS) : listing).path("tree")) {
      String name = entry.path("path").asText();
      String sha = entry.path("sha").asText();
      if (!entry.path("type").asText().equals("tree")) {
        files.put(name, new Listed(entry.path("mode").asText(), sha));
      } else if (truncated) {
        files(sha).forEach((below, file) -> files.put(name + "/" + below, file));
      }
    }
    return files;
  }

  /** The bytes of a file. */
  public byte[] blob(String sha) throws IOException, InterruptedException {
    return content(client.get("/git/blobs/" + Client.encode(sha), Permission.READ_CONTENTS));
  }

  static byte[] content(JsonNode blob) {
    return Base64.getMimeDecoder().decode(blob.path("content").asText());
  }

  /** The branches whose names begin with the prefix, with their commits. */
  public SortedMap<String, String> branches(String prefix)
      throws IOException, InterruptedException {
    SortedMap<String, String> branches = new TreeMap<>();
    Pages<JsonNode> pages =
        new Pages<>(
            client,
            "/git/matching-refs/heads/" + Client.encode(prefix),
            Permission.READ_CONTENTS,
            "",
            ref -> ref);
    for (JsonNode ref : pages.rest()) {
      branches.put(
          ref.path("ref").asText().replaceFirst("^refs/heads/", ""),
          ref.at("/object/sha").asText());
    }
    return branches;
  }

  /** How many content-creating requests {@link #createCommit} takes. */
  public static int writesFor(Tree.Changes changes) {
    long blobs = changes.written().values().stream().filter(file -> inline(file).isEmpty()).count();
    return isEmpty(changes) ? 1 : 2 + (int) blobs;
  }

  /** Commits the changes, whose paths are from the repository's root, on top of the parent. */
  public String createCommit(Commit parent, Tree.Changes changes, String message)
      throws IOException, InterruptedException {
    ObjectNode commit = Json.MAPPER.createObjectNode().put("message", message);
    commit.put("tree", isEmpty(changes) ? parent.tree() : createTree(parent.tree(), changes));
    commit.putArray("parents").add(parent.sha());
    return create("/git/commits", commit, Permission.WRITE_CONTENTS);
  }

  /** Makes a branch at the commit. Calling this again does no harm. */
  public void createBranch(String branch, String sha) throws IOException, InterruptedException {
    ObjectNode ref =
        Json.MAPPER.createObjectNode().put("ref", "refs/heads/" + branch).put("sha", sha);
    ApiResponse answer = client.send(Effect.CREATES, client.address("/git/refs"), ref);
    if (!isConflict(answer) || !head(branch).equals(Optional.of(sha))) {
      client.require(answer, Permission.WRITE_CONTENTS);
    }
  }

  /** Deletes a branch. Calling this again does no harm. */
  public void deleteBranch(String branch) throws IOException, InterruptedException {
    ApiResponse answer =
        client.send(
            Effect.DELETES, client.address("/git/refs/heads/" + Client.encode(branch)), null);
    if (!(isConflict(answer) || answer.status() == 404) || head(branch).isPresent()) {
      client.require(answer, Permission.WRITE_CONTENTS);
    }
  }

  /** Moves a branch forward. Calling this again does no harm. */
  public void moveBranch(String branch, String sha) throws IOException, InterruptedException {
    ObjectNode ref = Json.MAPPER.createObjectNode().put("sha", sha).put("force", false);
    String path = "/git/refs/heads/" + Client.encode(branch);
    client.require(client.send(Effect.MOVES, client.address(path), ref), Permission.WRITE_CONTENTS);
  }

  /**
   * Whether GitHub refused a change to a branch as a conflict. After a lost answer, a conflict may
   * only mean that the first request worked.
   */
  private static boolean isConflict(ApiResponse answer) {
    return answer.status() == 409 || answer.status() == 422;
  }

  private static boolean isEmpty(Tree.Changes changes) {
    return changes.written().isEmpty() && changes.deleted().isEmpty();
  }

  private String createTree(String base, Tree.Changes changes)
      throws IOException, InterruptedException {
    ObjectNode tree = Json.MAPPER.createObjectNode().put("base_tree", base);
    ArrayNode entries = tree.putArray("tree");
    // Deletions come first, since a directory may take the place of a file.
    changes.deleted().forEach(path -> entry(entries, path, Tree.Mode.FILE).putNull("sha"));
    for (Map.Entry<String, Tree.Entry> file : changes.written().entrySet()) {
      ObjectNode entry = entry(entries, file.getKey(), file.getValue().mode());
      Optional<String> text = inline(file.getValue());
      if (text.isPresent()) {
        entry.put("content", text.get());
      } else {
        entry.put("sha", createBlob(file.getValue().bytes()));
      }
    }
    boolean workflows =
        Stream.concat(changes.written().keySet().stream(), changes.deleted().stream())
            .anyMatch(path -> path.startsWith(".github/workflows/"));
    return create(
        "/git/trees", tree, workflows ? Permission.WRITE_WORKFLOWS : Permission.WRITE_CONTENTS);
  }

  private static ObjectNode entry(ArrayNode entries, String path, Tree.Mode mode) {
    return entries.addObject().put("path", path).put("mode", mode.git()).put("type", "blob");
  }

  private String createBlob(byte[] bytes) throws IOException, InterruptedException {
    ObjectNode blob = Json.MAPPER.createObjectNode().put("encoding", "base64");
    blob.put("content", Base64.getEncoder().encodeToString(bytes));
    return create("/git/blobs", blob, Permission.WRITE_CONTENTS);
  }

  /** A file's text, if it can travel inside the tree's request and save a write. */
  private static Optional<String> inline(Tree.Entry file) {
    try {
      return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(file.bytes())).toString())
          .filter(
              text -> !text.isEmpty() && text.length() <= LARGEST_INLINE && text.indexOf(0) < 0);
    } catch (CharacterCodingException e) {
      return Optional.empty();
    }
  }

  private String create(String path, JsonNode body, Permission needed)
      throws IOException, InterruptedException {
    ApiResponse answer = client.send(Effect.CREATES, client.address(path), body);
    return client.require(answer, needed).body().path("sha").asText();
  }
}
