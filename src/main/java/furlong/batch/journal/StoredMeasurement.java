package furlong.batch.journal;

import furlong.model.Breakdown;
import furlong.model.Cost;
import furlong.model.Hardware;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.MeasurementBuilder;
import furlong.model.Outcome;
import furlong.model.Quantity;
import furlong.model.Span;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One measurement of a finished attempt. {@code times} are under the keys of the result file. */
public record StoredMeasurement(
    String arm,
    String provider,
    String arch,
    int vcpus,
    String fixture,
    String scenario,
    int repeat,
    String outcome,
    Map<String, Duration> times,
    @Nullable Map<String, Long> quantities,
    List<StoredSpan> steps,
    @Nullable StoredCost cost,
    @Nullable StoredHardware machine,
    @Nullable StoredBreakdown breakdown,
    @Nullable String clock,
    @Nullable String host,
    @Nullable Instant startedAt,
    @Nullable Integer exitCode,
    @Nullable String url,
    @Nullable String headSha,
    @Nullable String note) {

  public static StoredMeasurement of(Measurement run) {
    Map<String, Duration> times = new LinkedHashMap<>();
    run.times().forEach((measure, time) -> times.put(measure.key(), time));
    return new StoredMeasurement(
        run.arm(),
        run.provider(),
        run.arch(),
        run.vcpus(),
        run.fixture(),
        run.scenario(),
        run.repeat(),
        run.outcome().key(),
        times,
        run.quantitiesByKey(),
        StoredSpan.of(run.steps()),
        StoredCost.of(run.cost()),
        StoredHardware.of(run.hardware()),
        StoredBreakdown.of(run.breakdown()),
        run.clock(),
        run.host(),
        run.startedAt(),
        run.exitCode(),
        run.url(),
        run.headSha(),
        run.note());
  }

  public Measurement toMeasurement() {
    MeasurementBuilder run = Measurement.builder(arm, fixture, scenario, repeat);
    times.forEach(
        (key, time) -> run.addTimes(Spellings.find(Measure.values(), Measure::key, key), time));
    for (Quantity quantity : Quantity.values()) {
      Optional.ofNullable(quantities)
          .map(all -> all.get(quantity.key()))
          .ifPresent(value -> run.addQuantities(quantity, value));
    }
    return run.provider(provider)
        .arch(arch)
        .vcpus(vcpus)
        .outcome(Spellings.find(Outcome.values(), Outcome::key, outcome))
        .steps(StoredSpan.toSpans(steps))
        .cost(cost == null ? null : cost.toCost())
        .hardware(machine == null ? null : machine.toHardware())
        .breakdown(breakdown == null ? null : breakdown.toBreakdown())
        .clock(clock)
        .host(host)
        .startedAt(startedAt)
        .exitCode(exitCode)
        .url(url)
        .headSha(headSha)
        .note(note)
        .build();
  }

  record StoredSpan(String name, Duration time) {
    static List<StoredSpan> of(List<Span> spans) {
      return spans.stream().map(span -> new StoredSpan(span.name(), span.time())).toList();
    }

    static List<Span> toSpans(List<StoredSpan> spans) {
      return spans.stream().map(span -> new Span(span.name(), span.time())).toList();
    }
  }

  record StoredCost(
      BigDecimal amount,
      String currency,
      @Nullable Duration billed,
      @Nullable BigDecimal perMinute,
      @Nullable LocalDate asOf,
      @Nullable String rule,
      @Nullable String source,
      @Nullable String note) {
    static @Nullable StoredCost of(@Nullable Cost cost) {
      return cost == null
          ? null
          : new StoredCost(
              cost.amount(),
              cost.currency(),
              cost.billed(),
              cost.perMinute(),
              cost.asOf(),
              cost.rule(),
              cost.source(),
              cost.note());
    }

    Cost toCost() {
      return new Cost(amount, currency, billed, perMinute, asOf, rule, source, note);
    }
  }

  record StoredHardware(
      @Nullable String cpuModel,
      @Nullable Integer cores,
      @Nullable Long memoryBytes,
      @Nullable String type,
      boolean reused) {
    static @Nullable StoredHardware of(@Nullable Hardware machine) {
      return machine == null
          ? null
          : new StoredHardware(
              machine.cpuModel(),
              machine.cores(),
              machine.memoryBytes(),
              machine.type(),
              machine.reused());
    }

    Hardware toHardware() {
      return new Hardware(cpuModel, cores, memoryBytes, type, reused);
    }
  }

  record StoredBreakdown(
      List<StoredSpan> runnerPhases,
      List<StoredSpan> syncPhases,
      boolean syncSkipped,
      @Nullable String leaseId) {
    static @Nullable StoredBreakdown of(@Nullable Breakdown parts) {
      return parts == null
          ? null
          : new StoredBreakdown(
              StoredSpan.of(parts.runnerPhases()),
              StoredSpan.of(parts.syncPhases()),
              parts.syncSkipped(),
              parts.leaseId());
    }

    Breakdown toBreakdown() {
      return new Breakdown(
          StoredSpan.toSpans(runnerPhases), StoredSpan.toSpans(syncPhases), syncSkipped, leaseId);
    }
  }
}
