package furlong.ledger;

import static java.util.Objects.requireNonNullElse;

import furlong.model.BatchAttempt;
import furlong.model.Cost;
import furlong.model.Design;
import furlong.model.Figure;
import furlong.model.Hardware;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.MeasurementBuilder;
import furlong.model.Quantity;
import furlong.support.time.Durations;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A record's {@code furlong.attempt}: what pairing and costing need beyond crabbox's fields. */
final class AttemptCodec {

  private static final Map<String, Measure> MEASURES =
      Arrays.stream(Measure.values()).collect(Collectors.toMap(Measure::key, measure -> measure));

  private final Map<Measure, Duration> times = new EnumMap<>(Measure.class);
  private final Map<Quantity, Long> quantities = new EnumMap<>(Quantity.class);
  private final List<Figure> figures = new ArrayList<>();
  private String batch = "";
  private String key = "";
  private int round;
  private String variant = "";
  private @Nullable Design design;
  private String origin = "";
  private String clock = "";
  private @Nullable String host;
  private String vendor = "";
  private String arch = "";
  private int vcpus;
  private @Nullable Hardware hardware;
  private @Nullable Cost cost;

  private AttemptCodec() {}

  static AttemptCodec read(Cursor in) throws IOException {
    AttemptCodec attempt = new AttemptCodec();
    while (in.nextKey()) {
      switch (in.key()) {
        case "batch" -> attempt.batch = in.text();
        case "key" -> attempt.key = in.text();
        case "round" -> attempt.round = in.count();
        case "variant" -> attempt.variant = in.text();
        case "design" -> attempt.design = in.isObject() ? readDesign(in) : null;
        case "origin" -> attempt.origin = in.text();
        case "clock" -> attempt.clock = in.text();
        case "host" -> attempt.host = in.optionalText();
        case "vendor" -> attempt.vendor = in.text();
        case "arch" -> attempt.arch = in.text();
        case "vcpus" -> attempt.vcpus = in.count();
        case "timesUs" -> attempt.readTimes(in);
        case "quantities" -> attempt.readQuantities(in);
        case "figures" -> attempt.readFigures(in);
        case "machine" -> attempt.hardware = in.isObject() ? readMachine(in) : null;
        case "cost" -> attempt.cost = in.isObject() ? withBasis(readCost(in)) : null;
        default -> in.pass();
      }
    }
    return attempt;
  }

  /**
   * Adds the attempt's values to the measurement. The runner total counts as crabbox would read it;
   * Furlong's own total in microseconds is used only where it rounds to the same.
   */
  void fill(MeasurementBuilder run, long runnerTotalMs) {
    run.attempt(new BatchAttempt(batch, key, design, origin))
        .repeat(round)
        .clock(clock)
        .host(host)
        .provider(vendor)
        .arch(arch)
        .vcpus(vcpus)
        .hardware(hardware)
        .cost(cost);
    times.forEach(run::addTimes);
    quantities.forEach(run::addQuantities);
    figures.forEach(run::addFigures);
    if (runnerTotalMs > 0
        && runnerTotalMs != Durations.millis(times.getOrDefault(Measure.TOTAL, Duration.ZERO))) {
      run.addTimes(Measure.TOTAL, Duration.ofMillis(runnerTotalMs));
    }
    if (!variant.isEmpty()) {
      run.arm(variant);
    }
  }

  static void write(Measurement run, BatchAttempt attempt, LineWriter out) throws IOException {
    out.json.writeObjectFieldStart("attempt");
    out.text("batch", attempt.batch());
    out.text("key", attempt.key());
    out.number("round", run.repeat());
    out.text("variant", run.arm().equals(run.subject().provider()) ? null : run.arm());
    out.text("origin", attempt.origin());
    out.text("clock", requireNonNullElse(run.clock(), Measurement.OWN_CLOCK));
    out.text("host", run.host());
    out.text("vendor", run.provider());
    out.text("arch", run.arch());
    out.number("vcpus", run.vcpus());
    writeTimes(run.times(), out);
    writeQuantities(run.quantitiesByKey(), out);
    writeFigures(run.figures(), out);
    if (attempt.design() != null) {
      writeDesign(attempt.design(), out);
    }
    if (run.hardware() != null) {
      writeMachine(run.hardware(), out);
    }
    Cost cost = withBasis(run.cost());
    if (cost != null) {
      writeCost(cost, out);
    }
    out.json.writeEndObject();
  }

  private void readTimes(Cursor in) throws IOException {
    boolean given = in.isObject();
    while (given && in.nextKey()) {
      Measure measure = MEASURES.get(in.key());
      if (measure != null) {
        times.put(measure, Duration.ofNanos(1000 * in.count(Long.MAX_VALUE / 1000)));
      }
      in.pass();
    }
  }

  private static void writeTimes(Map<Measure, Duration> times, LineWriter out) throws IOException {
    out.json.writeObjectFieldStart("timesUs");
    for (Map.Entry<Measure, Duration> time : times.entrySet()) {
      out.json.writeNumberField(time.getKey().key(), time.getValue().toNanos() / 1000);
    }
    out.json.writeEndObject();
  }

  private void readQuantities(Cursor in) throws IOException {
    boolean given = in.isObject();
    while (given && in.nextKey()) {
      Optional<Quantity> quantity = Quantity.withKey(in.key());
      if (quantity.isPresent() && !in.isNull()) {
        quantities.put(quantity.get(), in.count(Long.MAX_VALUE));
      }
      in.pass();
    }
  }

  private static void writeQuantities(@Nullable Map<String, Long> byKey, LineWriter out)
      throws IOException {
    if (byKey != null) {
      out.json.writeObjectFieldStart("quantities");
      for (Map.Entry<String, Long> quantity : byKey.entrySet()) {
        out.json.writeNumberField(quantity.getKey(), quantity.getValue());
      }
      out.json.writeEndObject();
    }
  }

  private void readFigures(Cursor in) throws IOException {
    boolean given = in.isObject();
    while (given && in.nextKey()) {
      String name = in.key();
      double value = -1;
      String unit = "";
      boolean moreIsBetter = false;
      boolean whole = in.isObject();
      while (whole && in.nextKey()) {
        switch (in.key()) {
          case "value" -> value = in.decimal().doubleValue();
          case "unit" -> unit = in.text();
          case "moreIsBetter" -> moreIsBetter = in.flag();
          default -> in.pass();
        }
      }
      if (value >= 0 && Double.isFinite(value)) {
        figures.add(new Figure(name, value, unit, moreIsBetter));
      }
    }
  }

  private static void writeFigures(List<Figure> figures, LineWriter out) throws IOException {
    if (!figures.isEmpty()) {
      out.json.writeObjectFieldStart("figures");
      for (Figure figure : figures) {
        out.json.writeObjectFieldStart(figure.name());
        out.json.writeNumberField("value", figure.value());
        out.text("unit", figure.unit());
        out.flagIfSet("moreIsBetter", figure.moreIsBetter());
        out.json.writeEndObject();
      }
      out.json.writeEndObject();
    }
  }

  private static Design readDesign(Cursor in) throws IOException {
    boolean sequential = false;
    int repeats = 0;
    String baseline = "";
    String metric = null;
    double margin = 0;
    long seed = 0;
    while (in.nextKey()) {
      switch (in.key()) {
        case "sequential" -> sequential = in.flag();
        case "repeats" -> repeats = in.count();
        case "baseline" -> baseline = in.text();
        case "metric" -> metric = in.optionalText();
        case "margin" -> margin = in.decimal().doubleValue();
        case "seed" -> seed = in.integer();
        default -> in.pass();
      }
    }
    return new Design(sequential, repeats, baseline, metric, margin, seed);
  }

  private static void writeDesign(Design design, LineWriter out) throws IOException {
    out.json.writeObjectFieldStart("design");
    out.flag("sequential", design.sequential());
    out.number("repeats", design.repeats());
    out.text("baseline", design.baseline());
    out.text("metric", design.metric());
    out.json.writeNumberField("margin", design.margin());
    out.json.writeNumberField("seed", design.seed());
    out.json.writeEndObject();
  }

  private static Hardware readMachine(Cursor in) throws IOException {
    String cpuModel = null;
    Integer cores = null;
    Long memoryBytes = null;
    String type = null;
    boolean reused = false;
    while (in.nextKey()) {
      switch (in.key()) {
        case "cpuModel" -> cpuModel = in.optionalText();
        case "cores" -> cores = in.count();
        case "memoryBytes" -> memoryBytes = in.count(Long.MAX_VALUE);
        case "type" -> type = in.optionalText();
        case "reused" -> reused = in.flag();
        default -> in.pass();
      }
    }
    return new Hardware(cpuModel, cores, memoryBytes, type, reused);
  }

  private static void writeMachine(Hardware hardware, LineWriter out) throws IOException {
    out.json.writeObjectFieldStart("machine");
    out.text("cpuModel", hardware.cpuModel());
    out.number("cores", hardware.cores());
    out.number("memoryBytes", hardware.memoryBytes());
    out.text("type", hardware.type());
    out.flag("reused", hardware.reused());
    out.json.writeEndObject();
  }

  /** The cost, or null if it lacks its basis: the price, the price's date and the billing rule. */
  private static @Nullable Cost withBasis(@Nullable Cost cost) {
    return cost == null || cost.perMinute() == null || cost.asOf() == null || cost.rule() == null
        ? null
        : cost;
  }

  private static @Nullable Cost readCost(Cursor in) throws IOException {
    BigDecimal amount = null;
    String currency = "";
    Duration billed = null;
    BigDecimal perMinute = null;
    LocalDate asOf = null;
    String rule = null;
    String source = null;
    String note = null;
    while (in.nextKey()) {
      switch (in.key()) {
        case "amount" -> amount = in.decimal();
        case "currency" -> currency = in.text();
        case "billedS" -> billed = Duration.ofSeconds(in.count());
        case "perMinute" -> perMinute = in.decimal();
        case "asOf" -> asOf = in.day();
        case "rule" -> rule = in.optionalText();
        case "source" -> source = in.optionalText();
        case "note" -> note = in.optionalText();
        default -> in.pass();
      }
    }
    return amount == null || currency.isEmpty()
        ? null
        : new Cost(amount, currency, billed, perMinute, asOf, rule, source, note);
  }

  private static void writeCost(Cost cost, LineWriter out) throws IOException {
    out.json.writeObjectFieldStart("cost");
    out.json.writeNumberField("amount", cost.amount());
    out.text("currency", cost.currency());
    out.number("billedS", requireNonNullElse(cost.billed(), Duration.ZERO).toSeconds());
    out.json.writeNumberField("perMinute", cost.perMinute());
    out.text("asOf", cost.asOf());
    out.text("rule", cost.rule());
    out.text("source", cost.source());
    out.text("note", cost.note());
    out.json.writeEndObject();
  }
}
