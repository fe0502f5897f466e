package furlong.compare.report;

import static furlong.compare.report.Wording.quoted;
import static java.util.Objects.requireNonNull;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.ArmAverages;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Overview;
import furlong.compare.analysis.Pick;
import furlong.output.Units;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a headline says of the question that was not asked: of cost, or under that metric of time.
 */
record OtherSide(Analysis analysis, Overview overview) {

  List<String> sentences() {
    Pick pick = overview.decision().pick();
    return pick == null
        ? List.of()
        : Stream.of(saving(pick), rival(pick)).flatMap(Optional::stream).toList();
  }

  /** What the pick saves against the arm that it ties with, where that is why it is the pick. */
  private Optional<String> saving(Pick pick) {
    String best = requireNonNull(overview.best(analysis.onCost()).pick()).arm();
    Optional<String> tie =
        !best.equals(pick.arm())
            ? Optional.of(best)
            : overview.decision().hasWinner()
                ? Optional.empty()
                : overview
                    .otherGain(analysis.onCost())
                    .map(Comparison::baseline)
                    .or(() -> beatenOnOther(pick));
    return tie.flatMap(
        other ->
            saved(overview.arm(pick.arm()), overview.arm(other))
                .map(
                    amount ->
                        "Of the arms that tie%s, %s is the %s: it saves %s a run, at %s against %s for %s"
                            .formatted(
                                rival(pick).isPresent() ? " with " + quoted(best) : "",
                                quoted(pick.arm()),
                                superlative(),
                                amount,
                                figure(pick.arm()),
                                figure(other),
                                quoted(other))));
  }

  private Optional<String> beatenOnOther(Pick pick) {
    Pick rival = overview.best(!analysis.onCost()).pick();
    return pick.tiedWith().stream()
        .filter(tie -> rival != null && rival.arm().equals(pick.arm()) && rival.beats(tie))
        .findFirst();
  }

  /**
   * The arm that is best on the other question, if it is not the pick, and what the pick costs
   * beyond it.
   */
  private Optional<String> rival(Pick pick) {
    Pick rival = overview.best(!analysis.onCost()).pick();
    if (rival == null
        || rival.arm().equals(pick.arm())
        || analysis.onMemory()
        || !(overview.decision().hasWinner() || rival.beats(pick.arm()))) {
      return Optional.empty();
    }
    Pick fastest = analysis.onCost() ? rival : pick;
    Pick cheapest = analysis.onCost() ? pick : rival;
    boolean isBest =
        requireNonNull(overview.best(analysis.onCost()).pick()).arm().equals(pick.arm());
    BigDecimal minute = isBest ? overview.priceOfAMinute() : null;
    String currency = overview.arm(fastest.arm()).currency();
    return Optional.of(
        quoted(rival.arm())
            + (rival.beats(pick.arm()) ? " is " : " measured ")
            + (overview.arms().size() == 2
                ? Wording.comparative(analysis.onCost() ? "time" : "cost", true)
                : "the " + superlative())
            + ", at "
            + figure(rival.arm())
            + " a run against "
            + figure(pick.arm())
            + (minute == null || currency == null
                ? " for " + quoted(pick.arm())
                : ", so each minute that %s %s %s"
                    .formatted(
                        quoted(fastest.arm()),
                        fastest.beats(cheapest.arm()) ? "saves costs" : "may save would cost",
                        Units.money(minute, currency))));
  }

  private String superlative() {
    return analysis.onCost() ? "fastest" : "cheapest";
  }

  private Optional<String> saved(ArmAverages pick, ArmAverages other) {
    if (analysis.onCost()) {
      return pick.seconds() == null || other.seconds() == null || pick.seconds() >= other.seconds()
          ? Optional.empty()
          : Optional.of(Units.seconds(other.seconds() - pick.seconds()));
    }
    return pick.cost() == null
            || other.cost() == null
            || pick.currency() == null
            || !pick.currency().equals(other.currency())
            || pick.cost().compareTo(other.cost()) >= 0
        ? Optional.empty()
        : Optional.of(Units.money(other.cost().subtract(pick.cost()), pick.currency()));
  }

  private String figure(String name) {
    ArmAverages arm = overview.arm(name);
    if (analysis.onCost()) {
      return arm.seconds() == null ? "an unknown time" : Units.seconds(arm.seconds());
    }
    return arm.cost() == null || arm.currency() == null
        ? "an unknown cost"
        : Units.money(arm.cost(), arm.currency());
  }
}
