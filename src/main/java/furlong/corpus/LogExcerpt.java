package furlong.corpus;

import java.util.List;

/** A case's log on disk, and the last lines of the command that decided it. */
public record LogExcerpt(String log, List<String> tail) {
  public LogExcerpt {
    tail = List.copyOf(tail);
  }
}
