package furlong.compare.report;

import static java.util.Objects.requireNonNull;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.CellName;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Finding;
import furlong.compare.analysis.Overview;
import furlong.model.Outcome;
import furlong.output.Text;
import furlong.output.Units;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The words for names, ratios and findings, which every part of the report shares. */
final class Wording {
  private static final int LONGEST_NAME = 80;
  private static final int MOST_LISTED = 3;

  private final boolean severalRepositories;
  private final boolean figuresOfOneCommand;

  Wording(Analysis analysis) {
    severalRepositories = analysis.overviews().size() > 1;
    figuresOfOneCommand =
        !severalRepositories
            && analysis.cells().stream()
                .allMatch(
                    cell ->
                        cell.isFigure()
                            && cell.name()
                                .fixture()
                                .equals(analysis.cells().get(0).name().fixture()));
  }

  String cell(CellName name) {
    return (severalRepositories ? name(name.repo()) + ": " : "")
        + (figuresOfOneCommand ? "" : name(name.fixture()) + " / ")
        + name(name.scenario());
  }

  /** What a cell's attempts ran, which for a figure is the command that printed it. */
  String workload(CellResult cell) {
    return cell.isFigure() ? name(cell.name().fixture()) : cell(cell.name());
  }

  /** The end of a caption about one repository, where there are several. */
  String in(Overview overview) {
    return severalRepositories ? " in " + name(overview.repo()) : "";
  }

  /** The start of a sentence about one repository, where there are several. */
  String repository(Overview overview) {
    return severalRepositories ? name(overview.repo()) + ": " : "";
  }

  /**
   * A name that is short enough to show. Paths are hidden before it is clipped, since a path that
   * is cut in two is no longer recognised as one.
   */
  static String name(String name) {
    return name.length() <= LONGEST_NAME ? name : Text.clip(Text.printable(name), LONGEST_NAME);
  }

  /** An arm's name in a sentence, where a command would run into the words around it. */
  static String quoted(String arm) {
    return arm.contains(" ") ? "'" + name(arm) + "'" : name(arm);
  }

  /** Such as {@code a, b and c} or {@code a, b, c and 2 more}. */
  static String list(List<String> names) {
    List<String> quoted = names.stream().map(Wording::quoted).toList();
    int last = quoted.size() - 1;
    return last == 0 || last >= MOST_LISTED
        ? Units.firstFew(quoted, MOST_LISTED)
        : String.join(", ", quoted.subList(0, last)) + " and " + quoted.get(last);
  }

  static String finding(Comparison comparison) {
    return comparison.finding().differs()
        ? comparative(comparison.metric(), comparison.finding() == Finding.FASTER)
        : comparison.finding().key();
  }

  static String comparative(String metric, boolean better) {
    return switch (metric) {
      case "cost" -> better ? "cheaper" : "dearer";
      case "memory" -> better ? "lighter" : "heavier";
      case "figure" -> better ? "better" : "worse";
      default -> better ? "faster" : "slower";
    };
  }

  /** What a comparison is of, to begin a sentence. */
  static String subject(String metric) {
    return switch (metric) {
      case "cost" -> "Cost";
      case "memory" -> "Memory";
      case "figure" -> "Figure";
      default -> "Time";
    };
  }

  /** The finding where it stands alone, as in a table. */
  static String verdict(Comparison comparison) {
    return comparison.tooSmall() ? "too small to matter" : finding(comparison);
  }

  /** Such as {@code takes 44% less time} or {@code costs 2.10 times as much}. */
  static String size(Comparison comparison) {
    double ratio = requireNonNull(comparison.ratio());
    String change =
        ratio >= 2
            ? Units.ratio(ratio) + " times as much"
            : (ratio < 0.01 ? "over 99%" : Units.percent(Math.abs(ratio - 1)))
                + (ratio < 1 ? " less" : " more");
    return switch (comparison.metric()) {
      case "cost" -> "costs " + change;
      case "memory" -> "uses " + change + " memory";
      case "cpu" -> "uses " + change + " CPU time";
      case "figure" -> "gives " + change;
      default -> "takes " + change + " time" + (comparison.ofTotals() ? " in all" : "");
    };
  }

  /** Why a finding is undecided. */
  static String cause(Comparison comparison) {
    return String.valueOf(comparison.reason()).replace(Comparison.ANOTHER_DAY, "");
  }

  static @Nullable String interval(Comparison comparison) {
    return comparison.low() == null || comparison.high() == null
        ? null
        : Units.ratio(comparison.low()) + " to " + Units.ratio(comparison.high());
  }

  /** Why a finding is undecided, and what would settle it. */
  static String reason(Comparison comparison) {
    Integer more = comparison.moreRounds();
    return comparison.reason()
        + (more == null ? "" : "; about " + Units.count(more, "more round") + " may settle it");
  }

  static String outcome(Outcome outcome) {
    return switch (outcome) {
      case SUCCESS -> "passed";
      case FAILURE -> "failed";
      case CANCELLED -> "cancelled";
      case TIMED_OUT -> "timed out";
      case ERROR -> "errored";
    };
  }
}
