package furlong.compare.analysis;

import furlong.model.Cost;
import furlong.model.Measurement;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The finding for one arm against another, or what stands in its way.
 *
 * @param period the interval without drift; absent until there are enough rounds for one
 * @param reason why the finding is undecided
 * @param tooWide whether nothing but the width of the interval keeps the finding undecided
 * @param sound whether the rounds that passed give an interval that says something about the arms,
 *     even if an arm fails too often to win
 * @param closed whether no number of rounds could change the finding
 */
record Judgement(
    RatioEvidence evidence,
    Finding finding,
    Comparison.@Nullable Period period,
    @Nullable String reason,
    boolean tooWide,
    boolean sound,
    boolean closed) {

  /** A reason not to claim what an interval shows. The flags are those of the judgement. */
  record Objection(String reason, boolean sound, boolean closed) {}

  static Judgement of(
      ArmMeasurements arm, ArmMeasurements baseline, Metric metric, EvidenceThreshold threshold) {
    String obstacle = obstacle(arm, baseline, metric);
    if (obstacle != null) {
      return withoutInterval(RatioEvidence.NONE, obstacle, true);
    }
    int fewest = threshold.fewestRounds();
    RatioEvidence typical = RatioEvidence.of(arm, baseline, metric, metric.isCost(), fewest);
    // People wait and pay for the sum, so where the two disagree the totals decide.
    RatioEvidence evidence =
        typical.rounds() >= fewest && typical.isBeliedByTotals(threshold)
            ? RatioEvidence.of(arm, baseline, metric, true, fewest)
            : typical;
    LogRatio estimate = evidence.estimate();
    // Zeros are the best results of one arm, so leaving many out would favour the other.
    if (ArmMeasurements.tooMany(evidence.zeros(), evidence.zeros() + evidence.rounds())) {
      String reason =
          (metric.isCost() ? "a cost" : metric.isTime() ? "a time" : "a figure")
              + " of zero has no ratio";
      return withoutInterval(RatioEvidence.NONE, reason, true);
    } else if (estimate == null) {
      return withoutInterval(evidence, "no round in which both arms passed", false);
    } else if (evidence.rounds() < fewest) {
      String have =
          evidence.rounds()
              + (evidence.paired() ? " round" : " attempt")
              + (evidence.rounds() == 1 ? "" : "s");
      return withoutInterval(evidence, "only " + have + ", and a finding needs " + fewest, false);
    }
    return weigh(
        evidence,
        estimate,
        threshold,
        finding -> objection(finding, evidence, arm, baseline, metric, threshold));
  }

  /** Claims what the intervals show, unless there is an objection to that. */
  static Judgement weigh(
      RatioEvidence evidence,
      LogRatio estimate,
      EvidenceThreshold threshold,
      Function<Finding, @Nullable Objection> objections) {
    LogRatio measured = estimate.period();
    Finding then = measured.finding(threshold);
    Comparison.Period period =
        new Comparison.Period(
            measured.low(threshold),
            measured.high(threshold),
            objections.apply(then) == null ? then : Finding.UNDECIDED);
    Finding finding = estimate.finding(threshold);
    Objection objection = objections.apply(finding);
    if (objection != null) {
      return new Judgement(
          evidence,
          Finding.UNDECIDED,
          period,
          objection.reason,
          false,
          objection.sound,
          objection.closed);
    }
    boolean open = finding == Finding.UNDECIDED;
    return new Judgement(
        evidence, finding, period, open ? width(estimate, threshold) : null, open, true, !open);
  }

  static Judgement withoutInterval(RatioEvidence evidence, String reason, boolean closed) {
    return new Judgement(evidence, Finding.UNDECIDED, null, reason, false, false, closed);
  }

  /** Why an arm may not win. */
  static String failedTooOften(String arm, int failures, int attempts) {
    return arm + " failed " + failures + " of " + attempts + " attempts, so it cannot win here";
  }

  private static String width(LogRatio estimate, EvidenceThreshold threshold) {
    double within = Math.max(estimate.high(threshold), 1 / estimate.low(threshold)) - 1;
    return within < 0.995
        ? "within " + Math.round(within * 100) + "% of each other"
        : "the rounds vary too much to tell the arms apart";
  }

  private static @Nullable Objection objection(
      Finding finding,
      RatioEvidence evidence,
      ArmMeasurements arm,
      ArmMeasurements baseline,
      Metric metric,
      EvidenceThreshold threshold) {
    Optional<Measurement> mispriced =
        metric.isCost() ? arm.mispriced().or(baseline::mispriced) : Optional.empty();
    ArmMeasurements winner = finding == Finding.FASTER ? arm : baseline;
    if (mispriced.isPresent()) {
      return new Objection(
          mispriced.get().arm() + " " + Caveats.sizes(mispriced.get()), false, true);
    } else if (evidence.identical() && metric.isTime()) {
      String reason = "the times are identical, so the clock is too coarse to tell the arms apart";
      return new Objection(reason, true, finding != Finding.UNDECIDED);
    } else if (finding.differs() && winner.unreliable()) {
      return new Objection(
          failedTooOften(winner.name(), winner.failures(), winner.all().size()),
          true,
          ArmMeasurements.tooMany(winner.failures(), threshold.mostRounds()));
    }
    return null;
  }

  private static @Nullable String obstacle(
      ArmMeasurements arm, ArmMeasurements baseline, Metric metric) {
    List<ArmMeasurements> both = List.of(arm, baseline);
    if (both.stream().allMatch(each -> each.passed().isEmpty() && !each.all().isEmpty())) {
      return "both arms failed every attempt";
    }
    for (ArmMeasurements each : both) {
      if (each.all().isEmpty()) {
        return each.name() + " did not run this cell";
      } else if (each.passed().isEmpty()) {
        return each.name() + " failed every attempt";
      } else if (each.values(metric).length == 0) {
        return each.name()
            + (metric.isCost()
                ? " has no price"
                : metric.figure() != null
                    ? " did not print it"
                    : " did not measure " + metric.key());
      }
    }
    if (metric.needsOneClock() && !ArmMeasurements.shareOneClock(both)) {
      return "the arms ran on different clocks, so only phases that both measure can be compared";
    }
    List<String> currencies =
        metric.isCost()
            ? both.stream().flatMap(ArmMeasurements::costs).map(Cost::currency).distinct().toList()
            : List.of();
    return currencies.size() > 1
        ? "the costs are in "
            + String.join(" and ", currencies)
            + ", and currencies are never converted"
        : null;
  }
}
