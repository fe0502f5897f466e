package furlong.compare.report;

import static furlong.compare.report.Wording.quoted;
import static java.util.Objects.requireNonNull;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.ArmAverages;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Decision;
import furlong.compare.analysis.Overview;
import furlong.compare.analysis.Pick;
import furlong.compare.analysis.Reliability;
import furlong.compare.analysis.WeakSpots;
import furlong.output.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What every format leads with: the decision, how sure it is, and what to do next. */
record Answer(String decision, String certainty, String next) {
  private static final int MOST_REPOSITORIES = 3;
  private static final int MOST_KEPT_JOBS = 5;

  static Answer of(Analysis analysis) {
    if (analysis.overviews().isEmpty()) {
      return new Answer("There are no attempts to compare.", "", "");
    }
    int more = analysis.overviews().size() - MOST_REPOSITORIES;
    Wording words = new Wording(analysis);
    return new Answer(
        each(analysis, overview -> new Headline(analysis, overview).text())
            + (more > 0 ? " The tables have " + more + " more." : ""),
        each(
            analysis,
            overview ->
                named(
                    words,
                    overview,
                    FigureAnswer.of(analysis, overview)
                        .map(FigureAnswer::certainty)
                        .orElseGet(() -> certainty(overview)))),
        each(analysis, overview -> named(words, overview, next(analysis, overview))));
  }

  /** What follows the decision, as one paragraph; it may be empty. */
  String support() {
    return (certainty + (next.isEmpty() ? "" : " Next: " + next)).strip();
  }

  private static String each(Analysis analysis, Function<Overview, String> text) {
    return analysis.overviews().stream()
        .limit(MOST_REPOSITORIES)
        .map(text)
        .filter(sentence -> !sentence.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private static String named(Wording words, Overview overview, String text) {
    return text.isEmpty() ? "" : words.repository(overview) + text + ".";
  }

  private static String certainty(Overview overview) {
    Decision decision = overview.decision();
    Pick pick = decision.pick();
    Comparison main = decision.main();
    if (pick == null || main == null || main.ratio() == null) {
      return "";
    }
    boolean several = overview.arms().size() > 2;
    String interval = Wording.interval(main);
    List<String> sentences = new ArrayList<>();
    if (several && pick.certain() && decision.hasWinner()) {
      sentences.add(
          quoted(pick.arm())
              + " is shown to be "
              + Wording.comparative(main.metric(), true)
              + " than every other arm");
    }
    sentences.add(
        (several
                ? "Ratio of %s to %s: ".formatted(quoted(main.arm()), quoted(main.baseline()))
                : "Ratio ")
            + Units.ratio(main.ratio())
            + (interval == null
                ? ""
                : " (" + (main.paired() ? "" : "unpaired ") + "95% interval " + interval + ")")
            + (main.metric().contains("+") ? " on " + main.metric() : "")
            + ", from "
            + Units.count(main.rounds(), main.paired() ? "round" : "attempt")
            + (overview.cells().size() == 1 ? "" : " of " + Units.count(main.cells(), "cell"))
            + (main.drifts() || main.days() > 1 ? " on " + Units.count(main.days(), "day") : "")
            + (main.drifts() && interval != null ? ", allowing for drift between days" : ""));
    Comparison open = decision.open();
    if (several && open != null && open.low() != null) {
      sentences.add(
          "Undecided between %s and %s: %s"
              .formatted(quoted(open.arm()), quoted(open.baseline()), Wording.cause(open)));
    }
    int attempts = overview.arms().stream().mapToInt(ArmAverages::attempts).sum();
    int failures = attempts - overview.arms().stream().mapToInt(ArmAverages::passed).sum();
    if (failures > overview.failing().stream().mapToInt(Reliability::failures).sum()) {
      sentences.add(
          Units.count(failures) + " of " + Units.count(attempts, "attempt") + " did not pass");
    }
    return String.join(". ", sentences);
  }

  /** What to do with the pick. No other arm is ever advised. */
  private static String advice(Analysis analysis, Overview overview, Pick pick) {
    Decision decision = overview.decision();
    String arm = quoted(pick.arm());
    Comparison open = decision.open();
    Comparison main = decision.main();
    boolean cost = analysis.onCost();
    if (overview.lacking().contains(pick.arm())) {
      return "run " + arm + " on every cell before you rely on it";
    } else if (overview.isBaseline(pick.arm())) {
      return "keep " + arm + (open != null && !decision.hasWinner() ? " for now" : "");
    } else if (!overview.advisesPick(cost) && main != null && main.arm().equals(pick.arm())) {
      return open == null
          ? "change nothing, as " + arm + " shows no gain that matters"
          : "change nothing yet, as no gain of " + arm + " is shown so far";
    } else if (overview.cells().size() > 1 && !overview.weakSpots().equals(WeakSpots.NONE)) {
      return "use " + arm + ", but not for the cell that it loses or fails";
    }
    Pick best = overview.best(cost).pick();
    boolean byOther = !decision.hasWinner() || (best != null && !best.arm().equals(pick.arm()));
    Double high = open == null ? null : open.high();
    return "use "
        + arm
        + (byOther && high != null
            ? ", if you can risk its "
                + (cost ? "costing" : "taking")
                + " up to "
                + Units.ratio(high)
                + (cost ? " times as much" : " times as long")
                + " as "
                + quoted(requireNonNull(open).baseline())
            : "");
  }

  private static String next(Analysis analysis, Overview overview) {
    Optional<FigureAnswer> figures = FigureAnswer.of(analysis, overview);
    Decision decision = overview.decision();
    Pick pick = decision.pick();
    Comparison open = figures.isPresent() ? null : decision.open();
    List<String> steps = new ArrayList<>();
    if (pick != null
        && figures
            .map(each -> decision.hasWinner() && !each.losesAnywhere(pick.arm()))
            .orElse(true)) {
      steps.add(advice(analysis, overview, pick));
      List<String> staying =
          analysis.kept().stream()
              .filter(job -> job.arm().equals(pick.arm()))
              .map(job -> quoted(job.job()))
              .toList();
      if (!staying.isEmpty()) {
        steps.add("leave " + Units.firstFew(staying, MOST_KEPT_JOBS) + " on the baseline's runner");
      }
    }
    if (open != null && open.moreRounds() != null) {
      steps.add("about " + Units.count(open.moreRounds(), "more round") + " may settle it");
    } else if (open != null && open.drifts()) {
      steps.add(
          overview.raced()
              ? "race again on another day to narrow it"
              : "to narrow it, run again on another day and compare the results together");
    }
    if (!overview.failing().isEmpty() && !overview.times().isEmpty()) {
      steps.add(
          "find out why "
              + Wording.list(overview.failing().stream().map(Reliability::arm).toList())
              + " failed");
    }
    return String.join("; ", steps);
  }
}
