package furlong.audit.analysis;

import static furlong.output.Units.count;
import static java.util.Objects.requireNonNull;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.RaceVerdict;
import furlong.history.analysis.Tariff;
import furlong.replay.Assumption;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What races of one action's patch found for its jobs. */
final class RacedPatch {
  private final Map<JobSeries, RaceVerdict.Timed> timed = new LinkedHashMap<>();
  private final Set<JobSeries> failed = new HashSet<>();

  RacedPatch(Proposal proposal, List<JobFamily> families, AuditScope scope) {
    for (JobFamily family : families) {
      for (JobSeries series : family.series()) {
        RaceVerdict verdict = scope.races().ofPatch(series, proposal.id).orElse(null);
        if (verdict instanceof RaceVerdict.Timed found) {
          timed.put(series, found);
        } else if (verdict != null) {
          failed.add(series);
        }
      }
    }
  }

  boolean failed(JobFamily family) {
    return family.series().stream().anyMatch(failed::contains);
  }

  boolean timedAll(JobFamily family) {
    return timed.keySet().containsAll(family.series());
  }

  Map<JobSeries, RaceVerdict.Timed> timed() {
    return timed;
  }

  /** The ratios that were measured, for the series that were timed, on a runner or on their own. */
  Assumption on(@Nullable Tariff runner) {
    return (job, end) -> job.raced(requireNonNull(timed.get(job.past().series())), runner, end);
  }

  String sentence() {
    return sentence(timed);
  }

  /** What a race measured, for the job that takes the most time. */
  static String sentence(Map<JobSeries, RaceVerdict.Timed> timed) {
    RaceVerdict.Timed race =
        Collections.max(
                timed.entrySet(),
                Comparator.comparingDouble(each -> each.getKey().meanSuccessSeconds()))
            .getValue();
    return String.format(
        Locale.ROOT,
        "In a race of %s on %s, %s took %.2f times as long (95%% interval %.2f to %.2f).",
        count(race.rounds(), "round"),
        race.date(),
        timed.size() == 1 ? "it" : "the longest job",
        race.running().middle(),
        race.running().low(),
        race.running().high());
  }
}
