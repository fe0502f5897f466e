package furlong.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Tells, by its beginning, a file that was named as a store by mistake. */
final class OtherFiles {
  private static final int ENOUGH_BYTES = 1 << 16;
  private static final String RECORD_START = "{\"schemaversion\"";

  private OtherFiles() {}

  /**
   * What the file is instead, and what to do; empty if it is a store, even a damaged one, or could
   * become one.
   */
  static Optional<String> problem(Path path) {
    String head = head(path);
    List<String> lines =
        head.toLowerCase(Locale.ROOT)
            .replace("\0", "")
            .replace("\uFEFF", "")
            .lines()
            .map(String::strip)
            .toList();
    boolean isText = !head.startsWith("\uFFFD");
    if (isText
        && (lines.stream().anyMatch(OtherFiles::isRecord)
            || lines.stream().allMatch(RECORD_START::startsWith))) {
      return Optional.empty();
    }
    return Optional.of(
        isResultFile(head)
            ? path
                + " is a result file, not a ledger; read it with `furlong compare FILE`, and name another store"
            : path + " is not a ledger, and a record would spoil it; name a new file or a ledger");
  }

  static boolean isResultFile(Path path) {
    return isResultFile(head(path)) && problem(path).isPresent();
  }

  private static boolean isResultFile(String head) {
    return head.contains("\"ci-bench/");
  }

  /**
   * Whether the line looks like a record. The schema version alone does not tell, because a saved
   * {@code bench report} or {@code bench check} has one too.
   */
  private static boolean isRecord(String line) {
    return line.startsWith("{")
        && line.contains("\"schemaversion\"")
        && !line.contains("\"matchedcount\":");
  }

  private static String head(Path path) {
    if (!Files.isRegularFile(path)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(path)) {
      return new String(in.readNBytes(ENOUGH_BYTES), UTF_8);
    } catch (IOException e) {
      // The code that opens the file next reports why it cannot be read.
      return "";
    }
  }
}
