package furlong.compare.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one question, of time or of cost, in one repository.
 *
 * @param main the comparison that the answer rests on, usually the pick against the baseline. If
 *     the baseline is the pick or cannot win, it is the next best arm against the pick. Without a
 *     pick, it is a comparison that says why there is none.
 * @param open the pick against the nearest arm that more evidence may yet tell apart from it
 */
public record Decision(@Nullable Pick pick, @Nullable Comparison main, @Nullable Comparison open) {
  static Decision of(@Nullable Pick pick, Ranking ranking) {
    List<Comparison> all = ranking.againstBaselines();
    if (pick == null) {
      return new Decision(
          null, all.stream().filter(each -> each.reason() != null).findFirst().orElse(null), null);
    }
    List<String> contenders = ranking.contenders();
    Comparison main =
        all.stream()
            .filter(each -> each.arm().equals(pick.arm()) && each.ratio() != null)
            .filter(
                each -> contenders.contains(each.baseline()) || each.finding() == Finding.FASTER)
            .findFirst()
            .or(
                () ->
                    pick.against().stream()
                        .findFirst()
                        .flatMap(next -> ranking.between(next.baseline(), pick.arm())))
            .orElse(null);
    Comparison open =
        pick.against().stream()
            .filter(each -> each.finding() == Finding.UNDECIDED && each.ratio() != null)
            .findFirst()
            .orElse(null);
    return new Decision(pick, main, open);
  }

  /** Whether the pick has a lead that matters, or is the only arm that passes. */
  public boolean hasWinner() {
    return pick != null
        && (main == null
            || (main.matters()
                && main.arm().equals(pick.arm()) == (main.finding() == Finding.FASTER)));
  }
}
