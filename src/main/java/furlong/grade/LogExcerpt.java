package furlong.grade;

import java.util.List;

/** A case's log on disk, and the last lines of the command that decided it. */
record LogExcerpt(String log, List<String> tail) {
  LogExcerpt {
    tail = List.copyOf(tail);
  }

  String text() {
    return String.join("\n", tail) + "\nThe whole log: " + log;
  }
}
