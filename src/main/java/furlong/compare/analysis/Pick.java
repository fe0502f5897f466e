package furlong.compare.analysis;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An arm to take, and how it stands against the others.
 *
 * @param certain whether it is shown to be better than every other arm, over all cells and in all
 * @param tiedWith the arms that may win and that it is not shown to beat, the best first
 * @param against its comparison with each other arm that may win, the best first
 */
public record Pick(
    String arm, boolean certain, List<String> tiedWith, @JsonIgnore List<Comparison> against) {

  /** Ratios this close differ only by rounding. */
  private static final double SAME = 0.999;

  /**
   * The one pick of a report: of the arms that tie with the best, the best on the other question.
   * So it is the cheapest of the fastest arms, or the fastest of the cheapest.
   */
  static @Nullable Pick of(Ranking asked, Ranking other) {
    Pick best = best(asked);
    if (best == null) {
      return null;
    }
    List<String> ties =
        best.against.stream()
            .filter(each -> each.low() != null && !best.beats(each.baseline()))
            .map(Comparison::baseline)
            .toList();
    // The best arm may be too noisy to show a gain over the baseline that another does show.
    List<String> gaining =
        asked.againstBaselines().stream()
            .filter(each -> each.finding() == Finding.FASTER && each.matters())
            .map(Comparison::arm)
            .toList();
    List<Pick> candidates =
        Stream.concat(Stream.of(best.arm), ties.stream())
            .filter(arm -> gaining.isEmpty() || gaining.contains(arm))
            .map(arm -> forArm(arm, asked))
            .filter(
                pick ->
                    pick.against.stream()
                        .noneMatch(each -> each.finding() == Finding.SLOWER && each.matters()))
            .toList();
    List<String> priced = other.ranked();
    return candidates.stream()
        .reduce(
            (pick, next) ->
                priced.containsAll(List.of(pick.arm, next.arm))
                        && requireNonNull(other.ratio(next.arm))
                            < SAME * requireNonNull(other.ratio(pick.arm))
                    ? next
                    : pick)
        .orElse(best);
  }

  /**
   * The best arm on one question alone: of those not shown worse than another, the one with the
   * lowest ratio. It is absent if no arm may win, or if nothing compares those that may.
   */
  static @Nullable Pick best(Ranking ranking) {
    Pick fallback = null;
    for (String arm : ranking.ranked()) {
      Pick pick = forArm(arm, ranking);
      if (pick.against.stream().noneMatch(each -> isBeaten(each, ranking.margin()))) {
        return pick;
      }
      // Arms that share only some rounds can each lose to another, in a circle.
      fallback = fallback == null ? pick : fallback;
    }
    return fallback;
  }

  /** Whether the pick is shown to beat the other arm, by what may be more than the margin. */
  public boolean beats(String other) {
    return against.stream()
        .anyMatch(c -> c.baseline().equals(other) && c.finding() == Finding.FASTER && c.matters());
  }

  /** A lead in the typical round that is not even shown counts for less than a larger total. */
  private static boolean isBeaten(Comparison found, double margin) {
    return found.finding() == Finding.SLOWER
        || (found.finding() == Finding.UNDECIDED
            && found.ratio() != null
            && (found.ratio() < 1 || found.ofTotals())
            && requireNonNull(found.totalRatio()) > 1 + margin);
  }

  private static Pick forArm(String arm, Ranking ranking) {
    List<Comparison> against = new ArrayList<>();
    List<String> tied = new ArrayList<>();
    for (String other : ranking.contenders()) {
      if (!other.equals(arm)) {
        Optional<Comparison> found = ranking.between(arm, other);
        found.ifPresent(against::add);
        if (found.isEmpty() || found.get().finding() != Finding.FASTER) {
          tied.add(other);
        }
      }
    }
    boolean certain =
        tied.isEmpty()
            && beatsFailing(arm, ranking)
            && ranking.areOverEveryCell(against)
            && against.stream().allMatch(each -> requireNonNull(each.totalRatio()) < 1);
    return new Pick(arm, certain, tied, against);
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
