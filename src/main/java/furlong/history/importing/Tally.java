package furlong.history.importing;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What an import did. */
final class Tally {
  private final Map<Omission, Long> leftOut = new EnumMap<>(Omission.class);
  long imported;
  long known;
  long runs;
  long withoutRuns;
  long described;
  final List<ShortList> shortLists = new ArrayList<>();

  /**
   * A saved listing that holds fewer jobs of a run, or fewer runs, than its {@code total_count}.
   */
  record ShortList(String file, boolean ofRuns, long given, long total) {}

  /** The records added. */
  long imported() {
    return imported;
  }

  /** The jobs that the ledger had already. */
  long known() {
    return known;
  }

  /** The runs that were seen. */
  long runs() {
    return runs;
  }

  /** The jobs added of whose runs nothing was given. */
  long withoutRuns() {
    return withoutRuns;
  }

  /** The runs that were described for jobs that the ledger had already. */
  long described() {
    return described;
  }

  List<ShortList> shortLists() {
    return shortLists;
  }

  long leftOut(Omission reason) {
    return leftOut.getOrDefault(reason, 0L);
  }

  void leaveOut(Omission reason) {
    leftOut.merge(reason, 1L, Long::sum);
  }
}
