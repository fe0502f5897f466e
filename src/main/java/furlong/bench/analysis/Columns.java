package furlong.bench.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives a number to each kind of time that a summary keeps, such as the total or one phase. All
 * groups share the numbers.
 */
final class Columns {
  static final int TOTAL = 0;
  static final int RUNNER_TOTAL = 1;
  static final int SYNC = 2;
  static final int COMMAND = 3;
  static final int FIRST_PHASE = 4;

  /** The number of a phase with no name, whose times are dropped. */
  static final int NONE = -1;

  private final List<Phase> phases = new ArrayList<>();
  private final Map<String, Integer> runner = new HashMap<>();
  private final Map<String, Integer> opaque = new HashMap<>();
  private final Map<String, Integer> sync = new HashMap<>();

  enum Kind {
    RUNNER,
    OPAQUE,
    SYNC
  }

  record Phase(Kind kind, String name) {}

  int of(Kind kind, String spelling) {
    Map<String, Integer> ofKind =
        switch (kind) {
          case RUNNER -> runner;
          case OPAQUE -> opaque;
          case SYNC -> sync;
        };
    Integer number = ofKind.get(spelling);
    if (number == null) {
      String name = spelling.strip();
      number =
          name.isEmpty()
              ? NONE
              : ofKind.computeIfAbsent(name, unseen -> add(new Phase(kind, name)));
      ofKind.put(spelling, number);
    }
    return number;
  }

  Phase phase(int column) {
    return phases.get(column - FIRST_PHASE);
  }

  private int add(Phase phase) {
    phases.add(phase);
    return FIRST_PHASE + phases.size() - 1;
  }
}
