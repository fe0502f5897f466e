package furlong.compare.report;

import static furlong.compare.report.Wording.quoted;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.ArmAverages;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Decision;
import furlong.compare.analysis.Finding;
import furlong.compare.analysis.Overview;
import furlong.compare.analysis.Pick;
import furlong.compare.analysis.Reliability;
import furlong.output.Units;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The decision for one repository: the pick, what it gains, what it costs, and who failed. */
final class Headline {
  private static final int MOST_FAILING = 3;

  private final Analysis analysis;
  private final Overview overview;
  private final Decision decision;
  private final Wording words;

  Headline(Analysis analysis, Overview overview) {
    this.analysis = analysis;
    this.overview = overview;
    this.decision = overview.decision(analysis.onCost());
    this.words = new Wording(analysis);
  }

  String text() {
    List<String> sentences = new ArrayList<>();
    sentences.add(
        overview.times().isEmpty()
            ? alone(overview.arms())
            : FigureAnswer.of(analysis, overview)
                .map(FigureAnswer::decision)
                .orElseGet(this::answer));
    if (analysis.onLargestProcess()) {
      sentences.add(
          "That is of the largest process alone: Furlong could not add up those that ran at once");
    }
    otherSide().ifPresent(sentences::add);
    if (!overview.times().isEmpty()) {
      overview.failing().stream().limit(MOST_FAILING).map(this::failure).forEach(sentences::add);
      if (overview.failing().size() > MOST_FAILING) {
        sentences.add(overview.failing().size() - MOST_FAILING + " more failed too often");
      }
    }
    return words.repository(overview) + String.join(". ", sentences) + ".";
  }

  private String answer() {
    Pick pick = decision.pick();
    Comparison main = decision.main();
    if (pick == null) {
      return main == null ? "No pick" : "No pick: " + Wording.reason(main);
    } else if (main == null) {
      return quoted(pick.arm()) + " is the pick";
    } else if (main.matters()) {
      return winner(pick, main);
    }
    String pair = quoted(main.arm()) + " and " + quoted(main.baseline());
    String margin = Units.percent(analysis.margin());
    if (main.tooSmall()) {
      return "No difference that matters: the gap between %s is real, but under %s and too small to matter"
          .formatted(pair, margin);
    } else if (main.finding() == Finding.EQUIVALENT) {
      return "No difference that matters: %s are within %s of each other".formatted(pair, margin);
    } else if (overview.arms().size() > 2) {
      return "No winner yet: " + quoted(pick.arm()) + " is the pick so far" + ties(pick);
    }
    String cause = Wording.cause(main);
    return cause.startsWith("within")
        ? "No winner yet: " + pair + " are " + cause
        : "No winner yet between " + pair + ": " + cause;
  }

  private String winner(Pick pick, Comparison main) {
    String gain = Wording.size(main) + alsoOn(main);
    if (overview.arms().size() == 2) {
      return "%s is %s than %s: it %s"
          .formatted(quoted(main.arm()), Wording.finding(main), quoted(main.baseline()), gain);
    }
    String lead = quoted(pick.arm()) + " is the pick of " + overview.arms().size() + " arms";
    return main.arm().equals(pick.arm())
        ? lead + ties(pick) + ": against " + quoted(main.baseline()) + " it " + gain
        : lead + ties(pick) + ": the next, " + quoted(main.arm()) + ", " + gain;
  }

  private static String ties(Pick pick) {
    List<String> tied =
        pick.against().stream()
            .filter(each -> each.ratio() != null && pick.tiedWith().contains(each.baseline()))
            .map(Comparison::baseline)
            .toList();
    return tied.isEmpty() ? "" : ", tied with " + Wording.list(tied);
  }

  /**
   * A clause on how the same two arms compare on cost if the question is time, and on time if it is
   * cost.
   */
  private String alsoOn(Comparison main) {
    return (analysis.onCost() ? overview.times() : overview.costs())
        .stream()
            .filter(c -> c.arm().equals(main.arm()) && c.baseline().equals(main.baseline()))
            .filter(c -> c.ratio() != null && c.low() != null)
            .findFirst()
            .map(
                c ->
                    c.matters()
                        ? (c.finding() == main.finding() ? " and " : " but ") + Wording.size(c)
                        : ", with no clear difference in " + (c.onCost() ? "cost" : "time"))
            .orElse("");
  }

  /**
   * A sentence on the question that was not asked. There is one if the fastest arm is not the
   * cheapest, or if only that question has a winner.
   */
  private Optional<String> otherSide() {
    Pick pick = decision.pick();
    Decision other = overview.decision(!analysis.onCost());
    Pick rival = other.pick();
    if (pick == null || rival == null || analysis.onMemory()) {
      return Optional.empty();
    }
    String best =
        overview.arms().size() == 2
            ? " " + Wording.comparative(analysis.onCost() ? "time" : "cost", true)
            : analysis.onCost() ? " the fastest" : " the cheapest";
    if (rival.arm().equals(pick.arm())) {
      Comparison main = other.main();
      return decision.hasWinner() || main == null || !main.matters()
          ? Optional.empty()
          : Optional.of(
              "%s is%s, at %s a run against %s for %s"
                  .formatted(
                      quoted(rival.arm()),
                      best,
                      figure(rival.arm()),
                      figure(main.other(rival.arm())),
                      quoted(main.other(rival.arm()))));
    } else if (!decision.hasWinner() && !rival.beats(pick.arm())) {
      return Optional.empty();
    }
    Pick fastest = analysis.onCost() ? rival : pick;
    Pick cheapest = analysis.onCost() ? pick : rival;
    BigDecimal minute = overview.priceOfAMinute();
    String currency = overview.arm(fastest.arm()).currency();
    return Optional.of(
        quoted(rival.arm())
            + (rival.beats(pick.arm()) ? " is" : " measured")
            + best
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

  /** An arm's figure on the question that was not asked. */
  private String figure(String name) {
    ArmAverages arm = overview.arm(name);
    if (analysis.onCost()) {
      return arm.seconds() == null ? "an unknown time" : Units.seconds(arm.seconds());
    }
    return arm.cost() == null || arm.currency() == null
        ? "an unknown cost"
        : Units.money(arm.cost(), arm.currency());
  }

  private String failure(Reliability arm) {
    String what =
        arm.failedCells().isEmpty()
            ? arm.failures() + " of " + Units.count(arm.attempts(), "attempt")
            : "every attempt"
                + (overview.cells().size() == 1
                    ? ""
                    : " of " + Wording.list(arm.failedCells().stream().map(words::cell).toList()));
    return quoted(arm.arm()) + " failed " + what + ", so it cannot win";
  }

  private String alone(List<ArmAverages> arms) {
    if (arms.size() > 1) {
      return "No two arms ran the same work, so there is nothing to compare";
    }
    ArmAverages arm = arms.get(0);
    String time =
        arm.seconds() == null || FigureAnswer.of(analysis, overview).isPresent()
            ? ""
            : " and took "
                + (arm.cells() == 1 ? "a median of " : "")
                + Units.seconds(arm.seconds())
                + (arm.cells() == 1 ? "" : " a cell");
    return quoted(arm.arm())
        + " passed "
        + Units.count(arm.passed())
        + " of "
        + Units.count(arm.attempts(), "attempt")
        + time
        + "; a finding needs a second arm";
  }
}
