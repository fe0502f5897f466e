package furlong.machines.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.model.Arm;
import furlong.suite.Suite;
import furlong.suite.SuiteLocation;
import furlong.support.process.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Keeps the workflow files of a suite on disk in step with the suite. */
public final class SuiteWorkflowFiles {
  private static final String ACTIONLINT = ".github/actionlint.yaml";

  private final Suite suite;
  private final Path root;
  private final SortedMap<String, String> wanted = new TreeMap<>();

  /** A file that is not as it should be. */
  public record Difference(String path, Kind kind) {}

  /** How a file differs. */
  public enum Kind {
    MISSING,
    STALE,
    /** The file was written for an arm that the suite no longer has. */
    OBSOLETE
  }

  public SuiteWorkflowFiles(Suite suite) throws IOException {
    this.suite = suite;
    this.root = suite.location().root();
    if (!SuiteWorkflow.fixtures(suite).isEmpty()) {
      for (Arm arm : suite.arms().withWorkflows()) {
        wanted.put(SuiteWorkflow.path(arm), SuiteWorkflow.render(suite, arm));
      }
    }
  }

  /** Whether the suite keeps workflows at all; one for local arms alone need not. */
  public static boolean areKeptAt(SuiteLocation suite) {
    return Files.isDirectory(suite.root().resolve(SuiteWorkflow.DIRECTORY));
  }

  public int count() {
    return wanted.size();
  }

  List<Difference> differences() throws IOException {
    List<Difference> differences = new ArrayList<>();
    for (Map.Entry<String, String> file : wanted.entrySet()) {
      if (!Files.exists(root.resolve(file.getKey()))) {
        differences.add(new Difference(file.getKey(), Kind.MISSING));
      } else if (!read(file.getKey()).equals(file.getValue())) {
        differences.add(new Difference(file.getKey(), Kind.STALE));
      }
    }
    for (String path : existing()) {
      if (!wanted.containsKey(path) && isOurs(path)) {
        differences.add(new Difference(path, Kind.OBSOLETE));
      }
    }
    return differences;
  }

  /** Each difference in words, with its remedy. */
  public List<String> problems() throws IOException {
    return differences().stream()
        .map(
            difference ->
                suite.location().prefix()
                    + difference.path()
                    + ": "
                    + difference.kind().name().toLowerCase(Locale.ROOT)
                    + "; run: furlong workflows --write")
        .toList();
  }

  /**
   * Puts the files right, and gives what was wrong. Only files that Furlong once wrote are removed.
   */
  public List<Difference> write() throws IOException {
    List<Difference> differences = differences();
    for (Difference difference : differences) {
      String text = wanted.get(difference.path());
      if (text == null) {
        Files.delete(root.resolve(difference.path()));
      } else {
        write(difference.path(), text);
      }
    }
    if (!wanted.isEmpty() && (!Files.exists(root.resolve(ACTIONLINT)) || isOurs(ACTIONLINT))) {
      // actionlint rejects every label that is not GitHub's own until it is told of it.
      List<String> labels =
          suite.arms().withWorkflows().stream()
              .flatMap(arm -> SuiteWorkflow.runner(arm).labels().stream())
              .distinct()
              .toList();
      write(
          ACTIONLINT,
          SuiteWorkflow.HEADER
              + "\nself-hosted-runner:\n  labels: "
              + SuiteWorkflow.list(labels)
              + "\n");
    }
    return differences;
  }

  private List<String> existing() throws IOException {
    if (!areKeptAt(suite.location())) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(root.resolve(SuiteWorkflow.DIRECTORY))) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> SuiteWorkflow.DIRECTORY + file.getFileName())
          .filter(path -> path.startsWith(SuiteWorkflow.DIRECTORY + "bench-"))
          .sorted()
          .toList();
    }
  }

  private boolean isOurs(String path) throws IOException {
    return read(path).startsWith(SuiteWorkflow.HEADER);
  }

  /** Reads a file with plain line feeds, because git may have checked it out with CRLF. */
  private String read(String path) throws IOException {
    return new String(Files.readAllBytes(root.resolve(path)), UTF_8).replace("\r\n", "\n");
  }

  private void write(String path, String text) throws IOException {
    Disk.write(root.resolve(path), true, out -> out.write(text.getBytes(UTF_8)));
  }
}
