package furlong.github;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends the requests about one repository, or one organisation. */
final class Client {
  static final String VERSION = "2022-11-28";

  /** The version of the API to ask for once a server has retired {@link #VERSION}. */
  static final String NEXT_VERSION = "2026-03-10";

  private final Sender sender;
  private final String collection;
  private String name;

  /** What a request does, which decides how it is paced and whether it may be repeated. */
  enum Effect {
    READS("GET", false),
    CREATES("POST", true),
    /**
     * The request starts something that is billed, so it is sent again only if it surely did
     * nothing.
     */
    STARTS("POST", true),
    MOVES("PATCH", true),
    STOPS("POST", false),
    DELETES("DELETE", false);

    final String method;
    final boolean budgeted;

    Effect(String method, boolean budgeted) {
      this.method = method;
      this.budgeted = budgeted;
    }
  }

  /** A server error or no answer: the request may or may not have had its effect. */
  static final class UnansweredException extends IOException {
    private static final long serialVersionUID = 1L;

    UnansweredException(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }

  /** The collection is {@code repos} or {@code orgs}. */
  Client(Sender sender, String collection, String name) {
    this.sender = sender;
    this.collection = collection;
    this.name = name;
  }

  /** Text as part of a path or a query. Slashes stay, as branch names need. */
  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("%2F", "/");
  }

  /** The address of a path such as {@code /git/refs} under the repository. */
  URI address(String path) {
    return URI.create(sender.access().api() + "/" + collection + "/" + name + path);
  }

  String repository() {
    return name;
  }

  /** Uses the repository's current name from now on, which saves each later request a redirect. */
  void rename(String current) {
    name = current;
  }

  Instant now() {
    return sender.now();
  }

  String version() {
    return sender.version();
  }

  /** How many content-creating requests have gone out. */
  long writesSent() {
    return sender.writesSent();
  }

  Duration readyIn(int writes) throws IOException {
    return sender.readyIn(writes);
  }

  /** The body of a read that must succeed. */
  JsonNode get(String path, Permission needed) throws IOException, InterruptedException {
    return require(send(Effect.READS, address(path), null), needed).body();
  }

  /** The body of a read, unless there is no such thing. */
  Optional<JsonNode> find(String path, Permission needed) throws IOException, InterruptedException {
    ApiResponse answer = send(Effect.READS, address(path), null);
    return answer.status() == 404 ? Optional.empty() : Optional.of(require(answer, needed).body());
  }

  /** The answer if it is a success; otherwise an error that says what to put right. */
  ApiResponse require(ApiResponse answer, Permission needed) {
    return sender.require(answer, needed);
  }

  /**
   * Sends a request, and gives the first answer that is neither a rate limit nor a server error.
   */
  ApiResponse send(Effect effect, URI address, @Nullable JsonNode body)
      throws IOException, InterruptedException {
    return sender.send(effect, address, body);
  }

  /** Sends a request, and keeps trying for only the given time. */
  ApiResponse send(Effect effect, URI address, @Nullable JsonNode body, Duration patience)
      throws IOException, InterruptedException {
    return sender.send(effect, address, body, patience);
  }
}
