package furlong.history;

import furlong.git.Snapshot;
import furlong.support.input.BadInputException;
import furlong.workflow.Workflows;
import furlong.workflow.yaml.YamlReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Reads a repository's workflows from its working files, or from a commit. */
public final class WorkflowSources {
  private WorkflowSources() {}

  /** The files under a directory, committed or not. */
  public static Workflows at(Path root, BiConsumer<String, BadInputException> problems)
      throws IOException {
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
    return Workflows.read(texts, path -> read(root, path), problems);
  }

  public static Workflows of(Snapshot commit, BiConsumer<String, BadInputException> problems)
      throws IOException, InterruptedException {
    Map<String, Optional<byte[]>> others = new ConcurrentHashMap<>();
    return Workflows.read(
        commit.workflowFiles(),
        path -> others.computeIfAbsent(path, unseen -> Unchecked.get(() -> commit.read(path))),
        problems);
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
}
