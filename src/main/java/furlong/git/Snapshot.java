package furlong.git;

import furlong.support.process.Output;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The files of one commit or tree. It reads git's objects, and never a working directory. */
public record Snapshot(Git git, String tree) {
  public static final String WORKFLOWS = ".github/workflows/";

  public Optional<byte[]> read(String path) throws IOException, InterruptedException {
    Output output = git.command("cat-file", "blob", tree + ":" + path).capture();
    return output.exit().succeeded() ? Optional.of(output.bytes()) : Optional.empty();
  }

  /** The path of every file that GitHub takes for a workflow. */
  List<String> workflows() throws IOException, InterruptedException {
    String listing = git.run("ls-tree", "-r", "-z", "--name-only", "--full-tree", tree, WORKFLOWS);
    return Stream.of(listing.split("\0", -1)).filter(Snapshot::isWorkflow).toList();
  }

  /** The contents of the files that GitHub takes for workflows, by path. */
  public Map<String, byte[]> workflowFiles() throws IOException, InterruptedException {
    Map<String, byte[]> files = new LinkedHashMap<>();
    for (String path : workflows()) {
      read(path).ifPresent(bytes -> files.put(path, bytes));
    }
    return files;
  }

  public static boolean isWorkflow(String path) {
    return path.matches("(?s)\\.github/workflows/[^/]*\\.(?i:ya?ml)");
  }

  /**
   * The text files with one of these extensions in which each extended regular expression matches
   * some line. A file that a partial clone lacks is passed over.
   */
  public List<String> search(List<String> extensions, String... patterns)
      throws IOException, InterruptedException {
    List<String> words =
        new ArrayList<>(List.of("grep", "-lzIE", "--no-color", "--full-name", "--all-match"));
    Stream.of(patterns).forEach(pattern -> words.addAll(List.of("-e", pattern)));
    words.addAll(List.of(tree, "--"));
    extensions.forEach(extension -> words.add(":/*." + extension));
    Output found =
        git.command(words.toArray(String[]::new)).with(Map.of("GIT_NO_LAZY_FETCH", "1")).capture();
    return Stream.of(found.text().split("\0", -1))
        .filter(name -> !name.isEmpty())
        .map(name -> name.substring(tree.length() + 1))
        .toList();
  }

  /** Whether it has a file, a directory or a submodule at this path. */
  public boolean has(String path) throws IOException, InterruptedException {
    return git.ask("rev-parse", "--verify", "--quiet", tree + ":" + path).isPresent();
  }
}
