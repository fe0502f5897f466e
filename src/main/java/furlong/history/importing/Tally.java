package furlong.history.importing;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What an import did. */
final class Tally {
  private final Map<Omission, Long> leftOut = new EnumMap<>(Omission.class);

  /** The records added. */
  long imported;

  /** The jobs that the ledger had already. */
  long known;

  /** The runs that were listed, given or read. */
  final Set<Long> runs = new HashSet<>();

  /** The jobs added of whose runs nothing was given. */
  long withoutRuns;

  /** The runs that were described for jobs that the ledger had already. */
  long described;

  /** The listed runs whose jobs are still to be read. */
  long unread;

  long requests;

  /** Whether it stopped to leave requests to other workflows. */
  boolean atReserve;

  final List<ShortList> shortLists = new ArrayList<>();

  /** The repositories of which only the newest runs were listed. */
  final List<String> partlyListed = new ArrayList<>();

  /** The repositories of which no run was listed. */
  final List<String> unlisted = new ArrayList<>();

  /**
   * A saved listing that holds fewer jobs of a run, or fewer runs, than its {@code total_count}.
   */
  record ShortList(String file, boolean ofRuns, long given, long total) {}

  long leftOut(Omission reason) {
    return leftOut.getOrDefault(reason, 0L);
  }

  void leaveOut(Omission reason) {
    leftOut.merge(reason, 1L, Long::sum);
  }
}
