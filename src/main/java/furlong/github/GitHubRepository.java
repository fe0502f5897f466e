package furlong.github;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.git.Git;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** One repository on GitHub, and the way to its API. Only one thread may use an instance. */
public final class GitHubRepository {
  private static final Pattern NAME = Pattern.compile("\\w[\\w.-]*/(?!\\.\\.?$)[\\w.-]+");
  private static final Pattern REMOTE =
      Pattern.compile("(?:\\w+://)?(?:[^@/]+@)?([^/:]+)(?::\\d+)?[:/]([^/]+/[^/]+?)(?:\\.git)?/?");

  private final Access access;
  private final Client client;
  private final Actions actions;

  GitHubRepository(Sender sender, String name) {
    this.access = sender.access();
    this.client = new Client(sender, "repos", name);
    this.actions = new Actions(client);
  }

  /**
   * What GitHub says of the repository.
   *
   * @param id its number, which a rename leaves alone
   */
  public record Facts(long id, String defaultBranch, boolean isPrivate) {}

  /**
   * Finds the token, and sends nothing yet.
   *
   * @param say shows the user each wait
   */
  public static GitHubRepository open(Environment environment, String name, Consumer<String> say)
      throws IOException, InterruptedException {
    String checked = checked(name);
    return new GitHubRepository(new Sender(environment, Access.of(environment), say), checked);
  }

  static String checked(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new BadInputException("--repo takes a repository as OWNER/NAME, such as octo/bench");
    }
    return name;
  }

  /** The {@code owner/name} of the checkout's remote on GitHub, preferring {@code origin}. */
  public static Optional<String> nameOf(Environment environment, Path checkout)
      throws IOException, InterruptedException {
    String host = Access.webHost(environment);
    return new Git(environment, checkout)
        .ask("config", "--get-regexp", "^remote\\..*\\.url$")
        .orElse("")
        .lines()
        .sorted(Comparator.comparing(line -> !line.startsWith("remote.origin.url ")))
        .map(line -> REMOTE.matcher(line.substring(line.indexOf(' ') + 1)))
        .filter(remote -> remote.matches() && remote.group(1).equalsIgnoreCase(host))
        .map(remote -> remote.group(2))
        .findFirst();
  }

  /** What the API calls a repository that may have been renamed or moved. */
  public static String currentName(Environment environment, String name)
      throws IOException, InterruptedException {
    GitHubRepository repository = open(environment, name, environment.err()::println);
    repository.read();
    return repository.name();
  }

  /**
   * The repository's name. Once GitHub has been asked, this is the name that it gave, which after a
   * rename is not what was typed.
   */
  public String name() {
    return client.repository();
  }

  public Access access() {
    return access;
  }

  public GitData git() {
    return new GitData(client);
  }

  public BranchRules rules() {
    return new BranchRules(client, access.isInstallationToken());
  }

  public Actions actions() {
    return actions;
  }

  /** The time by GitHub's clock, once GitHub has answered a request. */
  public Instant now() {
    return client.now();
  }

  /** How long until this many content-creating requests can be sent with no wait between them. */
  public Duration readyIn(int writes) {
    try {
      return client.readyIn(writes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long writesSent() {
    return client.writesSent();
  }

  /** Any other listing of Actions, such as {@code /actions/workflows} at {@code /workflows}. */
  public Pages<JsonNode> listing(String path, String pointerToItems) {
    return new Pages<>(client, path, Permission.READ_ACTIONS, pointerToItems, item -> item);
  }

  /**
   * A file at a branch, tag or commit, if there is one that the token may see.
   *
   * @param patient whether to wait out a failing server, or to try only once
   */
  public Optional<byte[]> file(String path, String ref, boolean patient)
      throws IOException, InterruptedException {
    URI address = client.address("/contents/" + Client.encode(path) + "?ref=" + Client.encode(ref));
    ApiResponse answer =
        patient
            ? client.send(Client.Effect.READS, address, null)
            : client.send(Client.Effect.READS, address, null, Duration.ZERO);
    return answer.status() == 404
        ? Optional.empty()
        : Optional.of(GitData.content(client.require(answer, Permission.READ_CONTENTS).body()));
  }

  /** A file of the default branch. A directory is there, and has no bytes. */
  public Optional<byte[]> file(String path) throws IOException, InterruptedException {
    return client
        .find("/contents/" + Client.encode(path), Permission.READ_CONTENTS)
        .map(GitData::content);
  }

  /**
   * The paths of the files in a directory of the default branch; none if there is no such
   * directory.
   */
  public List<String> filesIn(String directory) throws IOException, InterruptedException {
    return client.find("/contents/" + Client.encode(directory), Permission.READ_CONTENTS).stream()
        .flatMap(JsonNode::valueStream)
        .map(entry -> entry.path("path").asText())
        .toList();
  }

  /** How long GitHub keeps its runs; empty unless the token may read its settings. */
  public Optional<Duration> retention() throws IOException, InterruptedException {
    ApiResponse answer =
        client.send(
            Client.Effect.READS,
            client.address("/actions/permissions/artifact-and-log-retention"),
            null);
    return Optional.of(answer.body().path("days").asInt())
        .filter(days -> answer.succeeded() && days > 0)
        .map(Duration::ofDays);
  }

  /** Checks that the token can see the repository. */
  public Facts read() throws IOException, InterruptedException {
    return facts(describe().body());
  }

  /**
   * Checks, as far as a read can, that the token may make branches. GitHub does not list a
   * fine-grained token's permissions, so the first write may still be refused.
   *
   * @param workflows whether the commits change workflow files
   */
  public Facts checkWritable(boolean workflows) throws IOException, InterruptedException {
    ApiResponse answer = describe();
    Facts facts = facts(answer.body());
    if (answer.body().path("archived").asBoolean()) {
      throw new BadInputException(
          name() + " is archived; unarchive it or choose another with --repo");
    }
    // An installation token is no user, and is told that it has no role at all.
    boolean mayPush =
        access.isInstallationToken()
            || answer.body().path("permissions").path("push").asBoolean(true);
    boolean hasScopes =
        answer
            .header("x-oauth-scopes")
            .filter(listed -> !listed.isBlank())
            .map(listed -> List.of(listed.strip().split("\\s*,\\s*", -1)))
            .map(
                scopes ->
                    (scopes.contains("repo")
                            || (scopes.contains("public_repo") && !facts.isPrivate()))
                        && (!workflows || scopes.contains("workflow")))
            .orElse(true);
    if (!mayPush || !hasScopes) {
      throw new BadInputException(
          "cannot write to "
              + name()
              + ": your account needs write access, and "
              + (workflows ? Permission.WRITE_WORKFLOWS : Permission.WRITE_CONTENTS).remedy());
    }
    return facts;
  }

  private ApiResponse describe() throws IOException, InterruptedException {
    ApiResponse answer =
        client.require(
            client.send(Client.Effect.READS, client.address(""), null), Permission.READ_CONTENTS);
    String current = answer.body().path("full_name").asText();
    if (NAME.matcher(current).matches()) {
      client.rename(current);
    }
    return answer;
  }

  static Facts facts(JsonNode repository) {
    return new Facts(
        repository.path("id").asLong(),
        repository.path("default_branch").asText(),
        repository.path("private").asBoolean());
  }
}
