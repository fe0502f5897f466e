package furlong.grade;

import com.fasterxml.jackson.annotation.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** A change that fails whatever depends on one file, in any language. */
record FileChange(String file, Way way) implements Tried {
  /** What happens to the file. */
  enum Way {
    BROKEN,
    DELETED;

    @JsonValue
    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  FileKind kind() {
    return FileKind.of(file);
  }

  /**
   * Makes the change. The file is replaced, so that nothing is written through a link, hard or
   * symbolic.
   */
  void apply(Path root) throws IOException {
    Path path = root.resolve(file);
    boolean link = Files.isSymbolicLink(path);
    boolean executable = Files.isExecutable(path);
    Files.deleteIfExists(path);
    if (way == Way.BROKEN && link) {
      Files.createSymbolicLink(path, Path.of("broken-by-furlong"));
    } else if (way == Way.BROKEN) {
      Files.writeString(path, nonsense());
      path.toFile().setExecutable(executable, false);
    }
  }

  /**
   * A line that no parser takes, with no word or number that a test could be looking for. It
   * differs by file, since a test may compare two that are both broken.
   */
  private String nonsense() {
    return "])} "
        + Integer.toBinaryString(file.hashCode()).replace('0', '~').replace('1', '^')
        + " \"\n";
  }

  /** Git cannot commit a broken .gitmodules, and Java cannot open a name that is not UTF-8. */
  static boolean isPossible(String file) {
    return !file.equals(".gitmodules") && !file.contains("\uFFFD");
  }

  @Override
  public String id() {
    return file + " " + way.key();
  }
}
