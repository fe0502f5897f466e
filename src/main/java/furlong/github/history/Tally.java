package furlong.github.history;

import java.util.EnumMap;
import java.util.Map;

/** What an import did. */
public final class Tally {
  private final Map<Omission, Long> leftOut = new EnumMap<>(Omission.class);
  long imported;
  long known;
  long runs;

  /** The records added. */
  public long imported() {
    return imported;
  }

  /** The jobs that the ledger had already. */
  public long known() {
    return known;
  }

  /** The runs that were seen. */
  public long runs() {
    return runs;
  }

  public long leftOut(Omission reason) {
    return leftOut.getOrDefault(reason, 0L);
  }

  void leaveOut(Omission reason) {
    leftOut.merge(reason, 1L, Long::sum);
  }
}
