package furlong.compare.analysis;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The arm to take: of the arms that pass and are not shown worse than another, the one with the
 * lowest ratio.
 *
 * @param certain whether the pick is shown to be better than every other arm
 * @param tiedWith the arms that may win and that the pick is not shown to beat, the best first
 * @param against the pick's comparison with each other arm that may win, the best first
 */
public record Pick(
    String arm, boolean certain, List<String> tiedWith, @JsonIgnore List<Comparison> against) {

  /** The pick of a ranking; absent if no arm may win, or if nothing compares those that may. */
  static @Nullable Pick of(Ranking ranking) {
    List<String> contenders = ranking.contenders();
    Pick best = null;
    for (String arm : ranking.ranked()) {
      List<Comparison> against = new ArrayList<>();
      List<String> tied = new ArrayList<>();
      for (String other : contenders) {
        if (!other.equals(arm)) {
          Optional<Comparison> found = ranking.between(arm, other);
          found.ifPresent(against::add);
          if (found.isEmpty() || found.get().finding() != Finding.FASTER) {
            tied.add(other);
          }
        }
      }
      Pick pick = new Pick(arm, tied.isEmpty() && beatsFailing(arm, ranking), tied, against);
      if (against.stream().noneMatch(each -> each.finding() == Finding.SLOWER)) {
        return pick;
      }
      // Arms that share only some rounds can each lose to another, in a circle.
      best = best == null ? pick : best;
    }
    return best;
  }

  /** Whether the pick is shown to beat the other arm, by what may be more than the margin. */
  public boolean beats(String other) {
    return against.stream()
        .anyMatch(c -> c.baseline().equals(other) && c.finding() == Finding.FASTER && c.matters());
  }

  /**
   * Whether the arm also beats every arm that is barred for failing. A few failures bar an arm from
   * winning, but do not show that it is the slower one.
   */
  private static boolean beatsFailing(String arm, Ranking ranking) {
    return ranking.failing().stream()
        .allMatch(
            other ->
                !other.failedCells().isEmpty()
                    || ranking
                        .between(arm, other.arm())
                        .filter(found -> found.finding() == Finding.FASTER)
                        .isPresent());
  }
}
