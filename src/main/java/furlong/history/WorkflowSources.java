package furlong.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import furlong.git.Checkout;
import furlong.git.Snapshot;
import furlong.github.Allowance;
import furlong.github.GitHubRepository;
import furlong.support.Unchecked;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.workflow.Workflows;
import furlong.workflow.yaml.YamlReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Reads a repository's workflows from its working files, from a commit or from GitHub. */
public final class WorkflowSources {
  private WorkflowSources() {}

  /** The files under a directory, committed or not. */
  public static Workflows at(Path root, BiConsumer<String, BadInputException> problems)
      throws IOException {
    return patched(root, Map.of(), problems);
  }

  /** A checkout's files, with those that a sparse checkout leaves out as they were committed. */
  public static Workflows at(Checkout checkout, BiConsumer<String, BadInputException> problems)
      throws IOException, InterruptedException {
    Set<String> sparse =
        checkout
            .git()
            .run("ls-files", "-t")
            .lines()
            .filter(line -> line.startsWith("S "))
            .map(line -> line.substring(2))
            .collect(toSet());
    Snapshot head = new Snapshot(checkout.git(), "HEAD");
    Map<String, byte[]> texts = texts(checkout.root());
    if (sparse.stream().anyMatch(Snapshot::isWorkflow)) {
      head.workflowFiles()
          .forEach(
              (path, text) ->
                  texts.compute(
                      path, (same, own) -> own == null && sparse.contains(path) ? text : own));
    }
    return Workflows.read(
        texts,
        path ->
            read(checkout.root(), path)
                .or(
                    () ->
                        sparse.contains(path.replaceFirst("^(\\./)+", ""))
                            ? Unchecked.get(() -> head.read(path.replaceFirst("^(\\./)+", "")))
                            : Optional.empty()),
        problems);
  }

  /**
   * The files under a directory, with other content for some of them; none for one that is deleted.
   */
  public static Workflows patched(
      Path root,
      Map<String, Optional<byte[]>> changes,
      BiConsumer<String, BadInputException> problems)
      throws IOException {
    Map<String, byte[]> texts = texts(root);
    changes.keySet().stream()
        .filter(Snapshot::isWorkflow)
        .forEach(
            path ->
                texts.compute(path, (same, old) -> requireNonNull(changes.get(path)).orElse(null)));
    return Workflows.read(
        texts, path -> changes.containsKey(path) ? changes.get(path) : read(root, path), problems);
  }

  public static Workflows of(Snapshot commit, BiConsumer<String, BadInputException> problems)
      throws IOException, InterruptedException {
    Map<String, Optional<byte[]>> others = new ConcurrentHashMap<>();
    return Workflows.read(
        commit.workflowFiles(),
        path ->
            others.computeIfAbsent(
                path,
                unseen ->
                    Unchecked.get(
                        () ->
                            read(
                                commit,
                                path.replaceFirst("^(\\./)+", "").replaceFirst("/+$", "")))),
        problems);
  }

  /**
   * The default branch's files, through the API. Any other file that cannot be read, as when the
   * requests have run out, is taken to be absent.
   */
  static Workflows of(GitHubRepository repository, BiConsumer<String, BadInputException> problems)
      throws IOException, InterruptedException {
    Map<String, byte[]> texts = new HashMap<>();
    for (String path : repository.filesIn(Snapshot.WORKFLOWS.replaceFirst("/$", ""))) {
      if (Snapshot.isWorkflow(path)) {
        repository.file(path).ifPresent(text -> texts.put(path, text));
      }
    }
    Map<String, Optional<byte[]>> others = new HashMap<>();
    return Workflows.read(
        texts,
        path ->
            others.computeIfAbsent(
                path.replaceFirst("^(\\./)+", "").replaceFirst("/+$", ""),
                inner -> Unchecked.get(() -> read(repository, inner))),
        problems);
  }

  private static Optional<byte[]> read(GitHubRepository repository, String path)
      throws IOException, InterruptedException {
    try {
      // A workflow's text chooses the path, and must not lead the token to another part of the API.
      return List.of(path.split("/", -1)).contains("..") ? Optional.empty() : repository.file(path);
    } catch (Allowance.SpentException | BadInputException e) {
      return Optional.empty();
    }
  }

  private static Optional<byte[]> read(Path root, String path) {
    if (path.contains("\0")
        || !root.resolve(path).normalize().startsWith(root)
        || !Files.exists(root.resolve(path))) {
      return Optional.empty();
    }
    try (InputStream in =
        Files.isRegularFile(root.resolve(path))
            ? Files.newInputStream(root.resolve(path))
            : InputStream.nullInputStream()) {
      return Optional.of(in.readNBytes(YamlReader.MOST_BYTES + 1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reports a workflow that cannot be read, whose history is then read without it. */
  public static BiConsumer<String, BadInputException> warning(Environment environment) {
    return (path, problem) ->
        environment
            .err()
            .println("warning: " + problem.getMessage() + ". Its history is read without it.");
  }

  private static Optional<byte[]> read(Snapshot commit, String path)
      throws IOException, InterruptedException {
    Optional<byte[]> file = commit.read(path);
    return file.isEmpty() && commit.has(path) ? Optional.of(new byte[0]) : file;
  }

  private static Map<String, byte[]> texts(Path root) throws IOException {
    Map<String, byte[]> texts = new HashMap<>();
    if (Files.isDirectory(root.resolve(Snapshot.WORKFLOWS))) {
      try (Stream<Path> files = Files.list(root.resolve(Snapshot.WORKFLOWS))) {
        files
            .filter(Files::isRegularFile)
            .map(file -> Snapshot.WORKFLOWS + file.getFileName())
            .filter(Snapshot::isWorkflow)
            .forEach(path -> read(root, path).ifPresent(text -> texts.put(path, text)));
      }
    }
    return texts;
  }
}
