package furlong.history.importing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How many records each finished run gives, kept beside the ledger so that a run need not be asked
 * for twice. It never says what the ledger holds, so losing it, or the ledger, costs only requests.
 */
final class RunIndex {
  /** The semicolon tells a whole line from one that was cut short. */
  private static final Pattern LINE = Pattern.compile("(\\d+/\\d+) (\\d{1,9});");

  private final Path file;
  private final Map<String, Integer> counts = new HashMap<>();
  private final StringBuilder unsaved = new StringBuilder();

  RunIndex(Path store) throws IOException {
    file = store.resolveSibling(store.getFileName() + ".runs");
    if (Files.exists(file)) {
      Files.readAllLines(file, ISO_8859_1).stream()
          .map(LINE::matcher)
          .filter(Matcher::matches)
          .forEach(line -> counts.put(line.group(1), Integer.valueOf(line.group(2))));
    }
  }

  /** Whether this many records are all that the run gives, as of its latest attempt. */
  boolean isComplete(RunFacts run, int records) {
    Integer count = counts.get(key(run));
    return count != null && records >= count;
  }

  void put(RunFacts run, int records) {
    if (!Objects.equals(counts.put(key(run), records), records)) {
      unsaved.append(key(run)).append(' ').append(records).append(";\n");
    }
  }

  void save() throws IOException {
    if (!unsaved.isEmpty()) {
      Files.writeString(file, "\n" + unsaved, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      unsaved.setLength(0);
    }
  }

  private static String key(RunFacts run) {
    return run.run().id() + "/" + run.run().attempt();
  }
}
