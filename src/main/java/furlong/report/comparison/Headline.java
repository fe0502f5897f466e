package furlong.report.comparison;

import static java.util.Objects.requireNonNullElse;

import furlong.analysis.comparison.Analysis;
import furlong.analysis.comparison.Comparison;
import furlong.analysis.comparison.Finding;
import furlong.analysis.comparison.Overview;
import furlong.analysis.comparison.Standing;
import furlong.report.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The answer in one sentence for each repository: fastest, cheapest, and what is undecided. */
final class Headline {
  private static final int MOST_REPOSITORIES = 3;

  private final Analysis analysis;
  private final Wording words;

  private Headline(Analysis analysis) {
    this.analysis = analysis;
    this.words = new Wording(analysis);
  }

  static String of(Analysis analysis) {
    List<Overview> overviews = analysis.overviews();
    if (overviews.isEmpty()) {
      return "There are no attempts to compare.";
    }
    String shown =
        overviews.stream()
            .limit(MOST_REPOSITORIES)
            .map(new Headline(analysis)::sentence)
            .collect(Collectors.joining(" "));
    int more = overviews.size() - MOST_REPOSITORIES;
    return more > 0 ? shown + " The tables have " + more + " more." : shown;
  }

  private String sentence(Overview overview) {
    int cells = overview.cells().size();
    String scope =
        cells == 1
            ? "On " + words.cell(overview.cells().get(0))
            : "Across " + Units.count(cells, "cell") + words.in(overview);
    if (overview.times().isEmpty()) {
      return scope + ", " + alone(overview.arms()) + ".";
    }
    List<Comparison> asked = analysis.onCost() ? overview.costs() : overview.times();
    List<Comparison> other =
        (analysis.onCost() ? overview.times() : overview.costs())
            .stream().filter(c -> c.ratio() != null).toList();
    List<String> clauses = new ArrayList<>();
    clauses.add(answer(asked, cells).orElseGet(() -> noAnswer(asked, cells)));
    answer(other, cells).ifPresent(clauses::add);
    if (asked.stream().anyMatch(c -> c.finding() != Finding.UNDECIDED)) {
      undecided(asked).ifPresent(clauses::add);
    }
    undecided(other).ifPresent(clauses::add);
    int attempts = overview.arms().stream().mapToInt(Standing::attempts).sum();
    int passed = overview.arms().stream().mapToInt(Standing::passed).sum();
    if (passed < attempts && asked.stream().anyMatch(c -> c.ratio() != null)) {
      clauses.add(
          Units.count(attempts - passed)
              + " of "
              + Units.count(attempts, "attempt")
              + " did not pass");
    }
    return scope + ", " + String.join("; ", clauses) + ".";
  }

  private static String alone(List<Standing> arms) {
    if (arms.size() > 1) {
      return "no two arms ran the same work, so there is nothing to compare";
    }
    Standing arm = arms.get(0);
    String time =
        arm.seconds() == null
            ? ""
            : " and took "
                + (arm.cells() == 1 ? "a median of " : "")
                + Units.seconds(arm.seconds())
                + (arm.cells() == 1 ? "" : " a cell");
    return Wording.name(arm.arm())
        + " passed "
        + Units.count(arm.passed())
        + " of "
        + Units.count(arm.attempts(), "attempt")
        + time
        + "; a finding needs a second arm";
  }

  /** The finding that matters most: a win, else a tie, else the nearest loss. */
  private Optional<String> answer(List<Comparison> all, int cells) {
    return Stream.of(Finding.FASTER, Finding.EQUIVALENT, Finding.SLOWER)
        .flatMap(
            finding ->
                all.stream()
                    .filter(c -> c.finding() == finding)
                    .min(Comparator.comparing(Headline::ratio))
                    .stream())
        .findFirst()
        .map(best -> claim(best, all) + figures(best, cells));
  }

  private String claim(Comparison best, List<Comparison> all) {
    String arm = Wording.name(best.arm());
    String baseline = Wording.name(best.baseline());
    boolean cost = best.onCost();
    boolean field =
        all.size() > 1 && all.stream().allMatch(c -> c.baseline().equals(best.baseline()));
    String first = " the " + (cost ? "cheapest" : "fastest") + " of " + (all.size() + 1) + " arms";
    if (best.finding() == Finding.EQUIVALENT) {
      return arm
          + (cost ? " costs the same as " : " is as fast as ")
          + baseline
          + (best.cells() > 1 ? " on average" : "")
          + ", to within "
          + Units.percent(analysis.margin());
    } else if (field && all.stream().allMatch(c -> c.finding() == Finding.SLOWER)) {
      return baseline + " is" + first + ", with " + arm + " next, " + size(best);
    } else if (field
        && best.finding() == Finding.FASTER
        && all.stream().allMatch(c -> ratio(c) >= ratio(best))) {
      // Arms are tested against the baseline, not each other, so first place is only a measurement.
      return arm + " measured" + first + ", " + size(best) + " than " + baseline;
    } else if (field && best.finding() == Finding.SLOWER) {
      return "no arm is shown to beat "
          + baseline
          + ", and "
          + arm
          + " is "
          + Wording.finding(best)
          + ", "
          + size(best);
    }
    return arm + " is " + Wording.finding(best) + " than " + baseline + ", " + size(best);
  }

  private static String size(Comparison comparison) {
    double ratio = ratio(comparison);
    if (ratio >= 2) {
      return (comparison.onCost() ? "costing " : "taking ")
          + Units.ratio(ratio)
          + " times as "
          + (comparison.onCost() ? "much" : "long");
    }
    String change =
        (ratio < 0.01 ? "over 99%" : Units.percent(Math.abs(ratio - 1)))
            + (ratio < 1 ? " less" : " more");
    return comparison.onCost() ? "costing " + change : "taking " + change + " time";
  }

  private static String figures(Comparison comparison, int cells) {
    if (comparison.ratio() == null) {
      return "";
    }
    String interval = Wording.interval(comparison);
    boolean phases = comparison.metric().contains("+");
    return " (ratio "
        + Units.ratio(comparison.ratio())
        + (interval == null
            ? ""
            : ", " + (comparison.paired() ? "" : "unpaired ") + "95% interval " + interval)
        + (phases ? ", on " + comparison.metric() : "")
        + (comparison.cells() < cells ? ", in " + comparison.cells() + " of the cells" : "")
        + ")";
  }

  private static String noAnswer(List<Comparison> all, int cells) {
    Comparison first = all.get(0);
    String subject = first.onCost() ? "the cost" : "the time";
    String against = " against " + Wording.name(first.baseline()) + " is undecided";
    if (all.size() == 1) {
      return subject
          + " of "
          + Wording.name(first.arm())
          + against
          + figures(first, cells)
          + ": "
          + Wording.reason(first);
    }
    boolean oneReason = all.stream().map(Comparison::reason).distinct().count() == 1;
    return subject
        + " of "
        + Wording.list(all.stream().map(Comparison::arm).toList())
        + against
        + (oneReason ? ": " + first.reason() : "");
  }

  private static Optional<String> undecided(List<Comparison> all) {
    List<String> arms =
        all.stream()
            .filter(c -> c.finding() == Finding.UNDECIDED)
            .map(Comparison::arm)
            .distinct()
            .toList();
    return arms.isEmpty()
        ? Optional.empty()
        : Optional.of(
            (all.get(0).onCost() ? "cost" : "time")
                + " is still undecided for "
                + Wording.list(arms));
  }

  private static double ratio(Comparison comparison) {
    return requireNonNullElse(comparison.ratio(), Double.POSITIVE_INFINITY);
  }
}
