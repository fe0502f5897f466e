package furlong.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One attempt of one workload on one arm, or one imported job. Result files and ledgers are read
 * into it, and all analysis takes it. What was not measured is absent, never 0.
 *
 * @param vcpus the size that the arm is sold and priced at; 0 if unknown, as the file format needs
 *     a number
 * @param repeat the round, from 1; rounds pair only within one batch, and 0 pairs with nothing
 * @param clock whose clock gave the times: {@link #GITHUB_CLOCK}, {@link #OWN_CLOCK} or another
 *     tool's
 * @param host equal for attempts on one machine or runner, which drift together
 * @param figures what the command printed about itself, each under a name of its own
 * @param steps a job's steps, or a command's own phases
 * @param subject what a ledger files it under
 * @param endedAt its time in a ledger
 * @param attempt present in a ledger, if Furlong measured it
 * @param job present if it was imported
 */
@RecordBuilder
@RecordBuilder.Options(addSingleItemCollectionBuilders = true, useUnmodifiableCollections = true)
public record Measurement(
    String arm,
    String provider,
    String arch,
    int vcpus,
    String fixture,
    String scenario,
    int repeat,
    Outcome outcome,
    Map<Measure, Duration> times,
    Map<Quantity, Long> quantities,
    List<Figure> figures,
    List<Span> steps,
    @Nullable Cost cost,
    @Nullable Hardware hardware,
    @Nullable Breakdown breakdown,
    @Nullable String clock,
    @Nullable String host,
    @Nullable Instant startedAt,
    @Nullable Integer exitCode,
    @Nullable String url,
    @Nullable String headSha,
    @Nullable String note,
    Subject subject,
    @Nullable Instant endedAt,
    @Nullable BatchAttempt attempt,
    @Nullable ImportedJob job)
    implements MeasurementBuilder.With {
  public static final String GITHUB_CLOCK = "github";
  public static final String OWN_CLOCK = "furlong";
  public static final String CRABBOX_CLOCK = "crabbox";
  public static final String UNKNOWN = "unknown";

  public Measurement {
    Map<Measure, Duration> ordered = new EnumMap<>(Measure.class);
    ordered.putAll(times);
    times = Collections.unmodifiableMap(ordered);
    quantities = Map.copyOf(quantities);
    figures = List.copyOf(figures);
    steps = List.copyOf(steps);
  }

  /**
   * Collects a measurement's parts as they become known. The outcome is an error until it is set.
   */
  public static MeasurementBuilder builder(
      String arm, String fixture, String scenario, int repeat) {
    return MeasurementBuilder.builder()
        .arm(arm)
        .fixture(fixture)
        .scenario(scenario)
        .repeat(repeat)
        .provider(UNKNOWN)
        .arch(UNKNOWN)
        .outcome(Outcome.ERROR)
        .subject(Subject.NONE);
  }

  public @Nullable Duration time(Measure measure) {
    return times.get(measure);
  }

  /** The same measurement with this time, or without the measure if the time is null. */
  public Measurement withTime(Measure measure, @Nullable Duration time) {
    Map<Measure, Duration> changed = new HashMap<>(times);
    changed.compute(measure, (same, old) -> time);
    return withTimes(changed);
  }

  /**
   * The time from asking for a machine to the end, with the queue. A ledger calls this the runner
   * total.
   */
  public @Nullable Duration endToEnd() {
    return time(Measure.TOTAL);
  }

  /** The time from obtaining the machine to the end. A ledger calls this the total. */
  public @Nullable Duration onMachine() {
    return breakdown == null ? null : breakdown.onMachine();
  }

  /** The time of the command alone, without sending the checkout to the machine. */
  public @Nullable Duration command() {
    return breakdown == null ? null : breakdown.command();
  }

  public @Nullable Long quantity(Quantity quantity) {
    return quantities.get(quantity);
  }

  /** The quantities under their spellings in files; absent if there are none. */
  public @Nullable Map<String, Long> quantitiesByKey() {
    Map<String, Long> byKey = new TreeMap<>();
    quantities.forEach((quantity, value) -> byKey.put(quantity.key(), value));
    return byKey.isEmpty() ? null : byKey;
  }

  public boolean succeeded() {
    return outcome == Outcome.SUCCESS;
  }
}
