package furlong.corpus;

import com.fasterxml.jackson.annotation.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** A change that fails whatever depends on one file, in any language. */
public record FileChange(String file, Way way) {
  /** What happens to the file. */
  public enum Way {
    BROKEN,
    DELETED;

    @JsonValue
    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public FileKind kind() {
    return FileKind.of(file);
  }

  /** Never writes through a link, hard or symbolic. */
  void apply(Path root) throws IOException {
    Path path = root.resolve(file);
    boolean link = Files.isSymbolicLink(path);
    boolean executable = Files.isExecutable(path);
    Files.deleteIfExists(path);
    if (way == Way.BROKEN && link) {
      Files.createSymbolicLink(path, Path.of("broken-by-furlong"));
    } else if (way == Way.BROKEN) {
      // No parser takes this. It differs by file, since a test may compare two that are both
      // broken.
      Files.writeString(
          path, "]) } broken by furlong " + Integer.toHexString(file.hashCode()) + " \"\n");
      path.toFile().setExecutable(executable, false);
    }
  }

  @Override
  public String toString() {
    return file + " " + way.key();
  }
}
