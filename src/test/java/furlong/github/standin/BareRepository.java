package furlong.github.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The real repository behind the stand-in. Git itself makes every object. */
public final class BareRepository {
  private final Path directory;
  private final Map<String, List<Listed>> listings = new HashMap<>();
  private final Map<String, byte[]> objects = new HashMap<>();

  /** A line of {@code git ls-tree}. */
  public record Listed(String mode, String type, String sha, String path) {}

  /** Git refused. */
  static final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    RefusedException(String message) {
      super(message);
    }
  }

  BareRepository(Path directory) {
    this.directory = directory;
    directory.toFile().mkdirs();
    git("init", "--quiet", "--bare", "--template=", "--initial-branch=main", ".");
    // Every ref stays a file of its own, which can be read without starting git.
    git("config", "receive.autogc", "false");
  }

  /** Where {@code git push} can send commits. */
  public Path directory() {
    return directory;
  }

  public Optional<String> head(String branch) {
    Path ref = directory.resolve("refs/heads").resolve(branch);
    try {
      return Files.isRegularFile(ref)
          ? Optional.of(Files.readString(ref).strip())
          : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<String> branches() {
    return git("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads").lines().toList();
  }

  /** Everything under a commit or tree, directories included. */
  public List<Listed> list(String sha) {
    return listings.computeIfAbsent(
        sha,
        id ->
            Arrays.stream(git("ls-tree", "-r", "-t", "-z", id).split("\0"))
                .filter(line -> !line.isEmpty())
                .map(line -> line.split("[ \t]", 4))
                .map(part -> new Listed(part[0], part[1], part[2], part[3]))
                .toList());
  }

  /** The files of a commit whose paths begin with the prefix, as text. */
  public SortedMap<String, String> texts(String commit, String prefix) {
    SortedMap<String, String> texts = new TreeMap<>();
    list(commit).stream()
        .filter(entry -> entry.type().equals("blob") && entry.path().startsWith(prefix))
        .forEach(entry -> texts.put(entry.path(), new String(read("blob", entry.sha()), UTF_8)));
    return texts;
  }

  public String message(String commit) {
    return new String(read("commit", commit), UTF_8).split("\n\n", 2)[1].strip();
  }

  byte[] read(String type, String sha) {
    return objects.computeIfAbsent(type + sha, key -> run(new byte[0], "cat-file", type, sha));
  }

  String writeBlob(byte[] bytes) {
    return new String(run(bytes, "hash-object", "-w", "--stdin"), UTF_8).strip();
  }

  /** Runs git here and gives its output. */
  public String git(String... arguments) {
    return new String(run(new byte[0], arguments), UTF_8).strip();
  }

  byte[] run(byte[] input, String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
            .directory(directory.toFile());
    Map<String, String> variables = builder.environment();
    variables.keySet().removeIf(name -> name.startsWith("GIT_"));
    variables.put("GIT_CONFIG_GLOBAL", "/dev/null");
    for (String role : List.of("AUTHOR", "COMMITTER")) {
      variables.put("GIT_" + role + "_NAME", "Stand-in");
      variables.put("GIT_" + role + "_EMAIL", "stand-in@example.com");
    }
    try {
      Process process = builder.start();
      try (OutputStream stdin = process.getOutputStream()) {
        stdin.write(input);
      }
      byte[] output = process.getInputStream().readAllBytes();
      String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new RefusedException(errors);
      }
      return output;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
