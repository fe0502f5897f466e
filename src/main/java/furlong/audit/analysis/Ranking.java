package furlong.audit.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Puts actions in the order of their worth, but keeps the first screen varied. */
public final class Ranking {
  /** How many actions the first screen has. */
  public static final int FIRST_SCREEN = 5;

  private static final int MOST_OF_A_KIND = 2;

  private Ranking() {}

  /** The first screen has the best certain saving and the best upper bound, and few of one kind. */
  static List<AuditAction> of(List<AuditAction> actions) {
    Comparator<AuditAction> bestFirst = Comparator.comparingDouble(action -> -action.worth());
    List<AuditAction> rest = new ArrayList<>(actions.stream().sorted(bestFirst).toList());
    List<AuditAction> first = new ArrayList<>();
    rest.stream().filter(AuditAction::isCertain).findFirst().ifPresent(first::add);
    rest.stream()
        .filter(action -> action.basis() == ActionBasis.NEEDS_RACE)
        .findFirst()
        .ifPresent(first::add);
    rest.removeAll(first);
    for (AuditAction action : rest) {
      if (first.size() < FIRST_SCREEN
          && first.stream().filter(other -> other.kind().equals(action.kind())).count()
              < MOST_OF_A_KIND) {
        first.add(action);
      }
    }
    rest.removeAll(first);
    return Stream.concat(first.stream().sorted(bestFirst), rest.stream()).toList();
  }
}
