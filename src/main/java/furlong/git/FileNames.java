package furlong.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.support.process.Output;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;

/**
 * A file's name as its bytes, one to a character, after {@code ./}. It need not be valid in any
 * encoding, and no program takes it for an option or a comment.
 */
public final class FileNames {
  static final String TOP = "./";

  private FileNames() {}

  /** The names in a list that has a NUL after each. */
  public static List<String> split(String list) {
    return list.isEmpty() ? List.of() : List.of(list.split("\0"));
  }

  public static String join(Collection<String> names) {
    return names.isEmpty() ? "" : String.join("\0", names) + "\0";
  }

  /** The name as a person reads it, on one line. */
  public static String show(String name) {
    return new String(name.substring(TOP.length()).getBytes(ISO_8859_1), UTF_8)
        .replaceAll("\\p{Cc}", "?");
  }

  static String of(String relativePath) {
    return TOP + new String(relativePath.getBytes(UTF_8), ISO_8859_1);
  }

  /** What git printed with {@code -z}. */
  static List<String> in(Output output) {
    return split(new String(output.bytes(), ISO_8859_1));
  }

  /**
   * The path of a named file. It is built from a URI, because nothing else lets Java name a file by
   * its bytes whatever the locale.
   */
  static Path path(Path directory, String name) {
    String relative = name.startsWith(TOP) ? name.substring(TOP.length()) : name;
    byte[] bytes = relative.getBytes(ISO_8859_1);
    for (byte b : bytes) {
      if (b < 0) {
        String escaped = HexFormat.of().withPrefix("%").formatHex(bytes).replace("%2f", "/");
        return Path.of(
            URI.create(directory.toUri().toString().replaceAll("/$", "") + "/" + escaped));
      }
    }
    return directory.resolve(relative);
  }
}
