package furlong.grade;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.fasterxml.jackson.annotation.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A change to one file of the user's repository.
 *
 * @param edit present if the file is {@link Way#EDITED}
 */
record FileChange(String file, Way way, @Nullable Edit edit) implements Tried {
  /** No parser takes this line, and it has no word or number that a test could be looking for. */
  private static final String NONSENSE = "])} ^~^ \"\n";

  /** A larger file is generated, and is not searched for edits. */
  private static final int MOST_BYTES_EDITED = 1 << 20;

  /** What happens to the file. */
  enum Way {
    /** One value or operator is changed, and the file still parses. */
    EDITED,
    /** The file is overwritten with nonsense. */
    BROKEN,
    DELETED;

    @JsonValue
    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static FileChange broken(String file) {
    return new FileChange(file, Way.BROKEN, null);
  }

  static FileChange deleted(String file) {
    return new FileChange(file, Way.DELETED, null);
  }

  /** Every edit that can be made to the file. Data, links and binary files have none. */
  static List<FileChange> edits(Path root, String file) throws IOException {
    Path path = root.resolve(file);
    FileKind kind = FileKind.of(file);
    if (!(kind.isCode() || kind.isConfiguration())
        || !Files.isRegularFile(path, NOFOLLOW_LINKS)
        || Files.size(path) > MOST_BYTES_EDITED) {
      return List.of();
    }
    // This character set keeps every byte as it is, whatever the file's own encoding.
    String text = Files.readString(path, ISO_8859_1);
    if (text.contains("\0")) {
      return List.of();
    }
    return (kind.isCode() ? SourceEdits.of(file, text) : ConfigurationEdits.of(text))
        .stream().map(edit -> new FileChange(file, Way.EDITED, edit)).toList();
  }

  /** Git cannot commit a broken .gitmodules, and Java cannot open a name that is not UTF-8. */
  static boolean isPossible(String file) {
    return !file.equals(".gitmodules") && !file.contains("\uFFFD");
  }

  FileKind kind() {
    return FileKind.of(file);
  }

  boolean isDeletion() {
    return way == Way.DELETED;
  }

  @Nullable Integer line() {
    return edit == null ? null : Integer.valueOf(edit.line());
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
    } else if (!isDeletion()) {
      Files.writeString(path, edit == null ? NONSENSE : edit.result(), ISO_8859_1);
      path.toFile().setExecutable(executable, false);
    }
  }

  /** The file, with the line if it is edited, as in {@code src/lib.js:12}. */
  String place() {
    return edit == null ? file : file + ":" + edit.line();
  }

  @Override
  public String id() {
    return place() + " " + way.key();
  }
}
