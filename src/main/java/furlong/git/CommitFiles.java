package furlong.git;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lists the files of a commit by the globs that a user types. */
public final class CommitFiles {
  private static final String SUBMODULE = " 160000 ";

  private CommitFiles() {}

  /**
   * The files and links that match, by their paths from the root. As in .gitignore, a glob with no
   * slash matches a name at any depth, and a directory stands for all that it holds.
   *
   * @param git run in the directory that the glob starts from
   */
  public static List<String> matching(Git git, String commit, String glob)
      throws IOException, InterruptedException {
    String pathspec =
        ":(glob)" + (glob.contains("/") || glob.matches("\\.\\.?") ? glob : "**/" + glob);
    String nothing = git.run("hash-object", "-t", "tree", "/dev/null");
    String[] fields =
        git.run(
                "diff-tree",
                "-r",
                "-z",
                nothing,
                commit,
                "--",
                pathspec,
                pathspec.replaceFirst("/?$", "/**"))
            .split("\0", -1);
    List<String> files = new ArrayList<>();
    // Each file has a field with its modes and ids, and one with its path.
    for (int i = 0; i + 1 < fields.length; i += 2) {
      if (!fields[i].contains(SUBMODULE)) {
        files.add(fields[i + 1]);
      }
    }
    return files;
  }

  /** The glob that matches just this file, from a directory given as {@link Checkout#prefix}. */
  public static String globFor(String file, String prefix) {
    String path = Path.of("/" + prefix).relativize(Path.of("/" + file)).toString();
    return (path.contains("/") && !path.startsWith("-") ? "" : "./")
        + path.replaceAll("[*?\\[\\\\]", "\\\\$0");
  }
}
