package furlong.trend;

import furlong.model.Breakdown;
import furlong.output.Units;
import furlong.trend.analysis.Trends;
import furlong.trend.analysis.Trends.Change;
import furlong.trend.analysis.Trends.Series;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What every format of the trends leads with: the worst problem that remains, how sure that is, and
 * what to do.
 */
final class TrendAnswer {
  private static final int MOST_NAMED = 5;

  private final Trends trends;
  private final boolean gated;
  private final SeriesNames names;

  TrendAnswer(Trends trends, boolean gated) {
    this.trends = trends;
    this.gated = gated;
    this.names = new SeriesNames(trends.series());
  }

  String decision() {
    return (!gated ? "" : trends.passesGate() ? "Gate passed. " : "Gate failed. ") + worst();
  }

  String certainty() {
    String found =
        slowdown()
            .map(
                change ->
                    "With 95%% confidence that change was %s to %s, from %s before it and %s after, allowing for a runner's slow days."
                        .formatted(
                            Units.percent(change.low() - 1),
                            Units.percent(change.high() - 1),
                            Units.count(change.runsBefore(), "run"),
                            Units.count(change.runsAfter())))
            .orElse(
                stopped().isEmpty() && trends.judged() > 0
                    ? "A step of 10% or less, or one that is a day old, can still hide among a runner's slow days."
                    : "");
    return (found + gate()).strip();
  }

  String next() {
    if (trends.series().isEmpty()) {
      return "add records with `furlong import` or `furlong bench run`.";
    } else if (stopped().isPresent()) {
      Trends.Stopped stopped = stopped().get();
      return "find out why it fails" + between(stopped.commitBefore(), stopped.commitAfter()) + ".";
    }
    return slowdown()
        .map(
            change ->
                "find the cause"
                    + change.moved().stream()
                        .map(Trends.Part::name)
                        .limit(1)
                        .filter(name -> !name.equals(Breakdown.COMMAND))
                        .map(name -> " of the time added to " + name)
                        .collect(Collectors.joining())
                    + between(change.notBefore().commit(), change.notAfter().commit())
                    + ".")
        .orElse(trends.judged() == 0 ? "record more runs, or import a longer time." : "");
  }

  /** What follows the decision, as one paragraph; it may be empty. */
  String support() {
    return (certainty() + (next().isEmpty() ? "" : " Next: " + next())).strip();
  }

  private String worst() {
    if (trends.series().isEmpty()) {
      return "There are no records to follow.";
    }
    String first = names.of(trends.series().get(0));
    long slower = trends.series().stream().filter(series -> series.slowdown().isPresent()).count();
    String of = " of " + Units.count(trends.judged()) + " series " + (slower == 1 ? "is" : "are");
    if (stopped().isPresent()) {
      Trends.Stopped stopped = stopped().get();
      return "%s has stopped passing: its last %s failed or timed out, since %s UTC.%s"
          .formatted(
              first,
              Units.count(stopped.runs(), "run"),
              Units.moment(stopped.since()),
              slower == 0 ? "" : " " + Units.count(slower) + of + " slower than before.");
    } else if (slowdown().isPresent()) {
      Change change = slowdown().get();
      return "%s got %s slower on %s UTC, and %s.%s"
          .formatted(
              first,
              Units.percent(change.ratio() - 1),
              Units.moment(change.after().at()),
              change.now() == change.ratio()
                  ? "still is"
                  : "is now " + Units.percent(change.now() - 1) + " slower than before",
              slower == 1 ? "" : " " + Units.count(slower) + of + " slower than before.");
    } else if (trends.judged() == 0) {
      return "No series has the %s successful runs that it takes to find a change."
          .formatted(Trends.FEWEST_RUNS);
    }
    long changed = trends.series().stream().filter(series -> !series.changes().isEmpty()).count();
    return changed == 0
        ? "No lasting change of %s or more was found in %s series."
            .formatted(Units.percent(trends.question().margin()), Units.count(trends.judged()))
        : "No slowdown stands. %s of %s series got faster, were slower only for a while, or no longer run."
            .formatted(Units.count(changed), Units.count(trends.judged()));
  }

  private String gate() {
    List<Series> breaches = gated ? trends.breaches() : List.of();
    if (!breaches.isEmpty()) {
      return " The gate fails on "
          + breaches.stream().limit(MOST_NAMED).map(names::of).collect(Collectors.joining("; "))
          + (breaches.size() > MOST_NAMED
              ? "; and " + (breaches.size() - MOST_NAMED) + " more."
              : ".");
    }
    return gated && trends.passesGate() && (slowdown().isPresent() || stopped().isPresent())
        ? " The gate takes only what is recent, and clear at a 5%% error rate shared by %s series."
            .formatted(Units.count(trends.judged()))
        : "";
  }

  private Optional<Trends.Stopped> stopped() {
    return trends.series().stream().findFirst().map(Series::stopped).filter(Trends.Stopped::recent);
  }

  private Optional<Change> slowdown() {
    return stopped().isPresent()
        ? Optional.empty()
        : trends.series().stream().findFirst().flatMap(Series::slowdown);
  }

  private static String between(String before, String after) {
    if (before.isEmpty() || after.isEmpty()) {
      return "";
    }
    return before.equals(after)
        ? "; the commit stayed the same, so suspect the runner or a dependency"
        : ", in the commits " + TrendReport.commits(before, after);
  }
}
