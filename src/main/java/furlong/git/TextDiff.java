package furlong.git;

import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.support.process.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A diff that {@code git apply} takes, made by git itself. */
public final class TextDiff {
  private TextDiff() {}

  /**
   * The diff from some files' texts to others, both given by path. At least one file must differ.
   */
  public static byte[] between(
      Map<String, String> before, Map<String, String> after, Environment environment)
      throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory("furlong-diff");
    try {
      write(scratch.resolve("a"), before);
      write(scratch.resolve("b"), after);
      // The directories' names are the prefixes, and the user's settings must not change the form.
      Output diff =
          new Git(environment, scratch)
              .command(
                  "-c",
                  "core.autocrlf=false",
                  "diff",
                  "--no-index",
                  "--no-prefix",
                  "--no-color",
                  "--no-ext-diff",
                  "--no-textconv",
                  "--unified=3",
                  "a",
                  "b")
              .capture();
      return (diff.exit().code() == 1 ? diff : diff.orFail("git diff failed")).bytes();
    } finally {
      Disk.remove(scratch);
    }
  }

  private static void write(Path root, Map<String, String> files) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = root.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
  }
}
