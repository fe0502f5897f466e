package furlong.analysis.comparison;

import furlong.model.Cost;
import furlong.model.Measurement;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The finding for one arm against the baseline, or what stands in its way.
 *
 * @param reason why it is undecided
 * @param sound whether the evidence has an interval that says something about the arms
 * @param closed whether more rounds are pointless
 */
record Judgement(
    RatioEvidence evidence,
    Finding finding,
    @Nullable String reason,
    boolean sound,
    boolean closed) {
  static final String TOO_WIDE = "the interval includes 1 and reaches beyond the margin";

  static Judgement of(
      ArmMeasurements arm, ArmMeasurements baseline, Metric metric, EvidenceThreshold standard) {
    String obstacle = obstacle(arm, baseline, metric);
    if (obstacle != null) {
      return withoutEvidence(obstacle);
    }
    RatioEvidence evidence = RatioEvidence.of(arm, baseline, metric, standard.fewestRounds());
    LogRatio estimate = evidence.estimate();
    // Zeros are the best results of one arm, so leaving many out would favour the other.
    if (ArmMeasurements.tooMany(evidence.zeros(), evidence.zeros() + evidence.rounds())) {
      return withoutEvidence((metric.isCost() ? "a cost" : "a time") + " of zero has no ratio");
    } else if (estimate == null) {
      return new Judgement(
          evidence, Finding.UNDECIDED, "no round in which both arms passed", false, false);
    } else if (evidence.rounds() < standard.fewestRounds()) {
      String have =
          evidence.rounds()
              + (evidence.paired() ? " round" : " attempt")
              + (evidence.rounds() == 1 ? "" : "s");
      String reason = "only " + have + ", and a finding needs " + standard.fewestRounds();
      return new Judgement(evidence, Finding.UNDECIDED, reason, false, false);
    }
    return weigh(evidence, estimate.finding(standard), arm, baseline, metric, standard);
  }

  /** Why an arm may not win. */
  static String failedTooOften(String arm, int failures, int attempts) {
    return arm + " failed " + failures + " of " + attempts + " attempts, so it cannot win";
  }

  private static Judgement weigh(
      RatioEvidence evidence,
      Finding finding,
      ArmMeasurements arm,
      ArmMeasurements baseline,
      Metric metric,
      EvidenceThreshold standard) {
    Optional<Measurement> mispriced =
        metric.isCost() ? arm.mispriced().or(baseline::mispriced) : Optional.empty();
    if (mispriced.isPresent()) {
      String reason = mispriced.get().arm() + " " + Caveats.sizes(mispriced.get());
      return new Judgement(evidence, Finding.UNDECIDED, reason, false, true);
    } else if (evidence.identical() && !metric.isCost()) {
      String reason = "the times are identical, so the clock is too coarse to tell the arms apart";
      return new Judgement(evidence, Finding.UNDECIDED, reason, true, finding != Finding.UNDECIDED);
    } else if (finding == Finding.UNDECIDED) {
      return new Judgement(evidence, finding, TOO_WIDE, true, false);
    }
    ArmMeasurements winner = finding == Finding.FASTER ? arm : baseline;
    if (finding != Finding.EQUIVALENT && winner.unreliable()) {
      String reason = failedTooOften(winner.name(), winner.failures(), winner.all().size());
      boolean hopeless = ArmMeasurements.tooMany(winner.failures(), standard.mostRounds());
      return new Judgement(evidence, Finding.UNDECIDED, reason, false, hopeless);
    }
    return new Judgement(evidence, finding, null, true, true);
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
            + (metric.isCost() ? " has no price" : " did not measure " + metric.key());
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

  private static Judgement withoutEvidence(String reason) {
    return new Judgement(RatioEvidence.NONE, Finding.UNDECIDED, reason, false, true);
  }
}
