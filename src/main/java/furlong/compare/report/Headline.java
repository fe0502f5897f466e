package furlong.compare.report;

import static furlong.compare.report.Wording.quoted;
import static java.util.Objects.requireNonNull;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.ArmAverages;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Decision;
import furlong.compare.analysis.Finding;
import furlong.compare.analysis.Overview;
import furlong.compare.analysis.Pick;
import furlong.compare.analysis.Reliability;
import furlong.compare.analysis.WeakSpots;
import furlong.output.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    this.decision = overview.decision();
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
    if (!overview.times().isEmpty()) {
      if (FigureAnswer.of(analysis, overview).isEmpty()) {
        sentences.addAll(new OtherSide(analysis, overview).sentences());
        sentences.addAll(limits());
      }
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
      return noPick(main);
    } else if (main == null) {
      return quoted(pick.arm()) + " is the pick";
    } else if (main.matters()) {
      return winner(pick, main);
    } else if (overview.otherGain(analysis.onCost()).isPresent()) {
      return quoted(pick.arm())
          + " is the pick: it ties with "
          + quoted(main.baseline())
          + " and "
          + Wording.size(overview.otherGain(analysis.onCost()).get());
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

  /** Where every arm is flaky, that is the reason, however far apart their times are. */
  private String noPick(@Nullable Comparison main) {
    List<Comparison> measured =
        (analysis.onCost() ? overview.costs() : overview.times())
            .stream().filter(each -> each.ratio() != null).toList();
    if (measured.isEmpty() || overview.failing().size() < overview.arms().size()) {
      return main == null ? "No pick" : "No pick: " + Wording.reason(main);
    }
    return "No pick: every arm fails too often to win"
        + measured.stream()
            .filter(
                each -> each.low() != null && (each.low() > 1 || requireNonNull(each.high()) < 1))
            .min(Comparator.comparing(each -> requireNonNull(each.ratio())))
            .map(
                each ->
                    ". In the rounds that passed, against "
                        + quoted(each.baseline())
                        + ", "
                        + quoted(each.arm())
                        + " "
                        + Wording.size(each))
            .orElse("");
  }

  /** What the figures leave out, and where the pick does worst. */
  private List<String> limits() {
    List<String> sentences = new ArrayList<>();
    int cells = overview.cells().size();
    if (cells > 1 && !overview.lacking().isEmpty()) {
      sentences.add(
          overview.sharedCells() == 0
              ? "No cell has every arm, so each ratio is over cells of its own"
              : "These figures are over only %d of the %d cells, as the others have too few passed rounds of %s"
                  .formatted(overview.sharedCells(), cells, Wording.list(overview.lacking())));
    }
    Comparison main = decision.main();
    if (cells > 1
        && main != null
        && main.matters()
        && main.ratio() != null
        && main.totalRatio() != null
        && Math.abs(main.totalRatio() - main.ratio()) > analysis.margin()) {
      sentences.add(
          "That is in the typical cell; over all cells together the ratio is "
              + Units.ratio(main.totalRatio()));
    }
    WeakSpots.Loss loss = overview.weakSpots().loss();
    if (loss != null) {
      Comparison found = loss.comparison();
      sentences.add(
          "But %s, against %s, %s %s"
              .formatted(
                  cells == 1
                      ? "in the rounds that passed"
                      : "on " + quoted(words.cell(loss.cell())),
                  quoted(found.baseline()),
                  quoted(found.arm()),
                  Wording.size(found)));
    }

    WeakSpots.Flakiness flaky = overview.weakSpots().flakiness();
    if (flaky != null) {
      sentences.add(
          "%s failed %d of %d attempts of %s"
              .formatted(
                  quoted(requireNonNull(decision.pick()).arm()),
                  flaky.failures(),
                  flaky.attempts(),
                  quoted(words.cell(flaky.cell()))));
    }
    return sentences;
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
