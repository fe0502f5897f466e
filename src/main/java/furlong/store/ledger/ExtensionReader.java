package furlong.store.ledger;

import furlong.model.Cost;
import furlong.model.Design;
import furlong.model.Hardware;
import furlong.model.ImportedJob;
import furlong.model.Measure;
import furlong.support.time.Rfc3339;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a record's {@code furlong} object. Keys that a later version adds are passed over. */
final class ExtensionReader {
  private ExtensionReader() {}

  static Extension read(Cursor in) throws IOException {
    BatchAttempt attempt = null;
    ImportedJob job = null;
    while (in.nextKey(Shape.OPEN)) {
      switch (in.key()) {
        case "attempt" -> attempt = in.isObject() ? attempt(in) : null;
        case "job" -> job = in.isObject() ? job(in) : null;
        default -> in.pass();
      }
    }
    return new Extension(attempt, job);
  }

  private static BatchAttempt attempt(Cursor in) throws IOException {
    String batch = "";
    String key = "";
    int round = 0;
    Design design = null;
    String origin = "";
    String clock = "";
    String vendor = "";
    String arch = "";
    int vcpus = 0;
    Map<Measure, Duration> times = Map.of();
    Hardware machine = null;
    Cost cost = null;
    while (in.nextKey(Shape.OPEN)) {
      switch (in.key()) {
        case "batch" -> batch = in.text();
        case "key" -> key = in.text();
        case "round" -> round = in.count();
        case "design" -> design = in.isObject() ? design(in) : null;
        case "origin" -> origin = in.text();
        case "clock" -> clock = in.text();
        case "vendor" -> vendor = in.text();
        case "arch" -> arch = in.text();
        case "vcpus" -> vcpus = in.count();
        case "timesUs" -> times = in.isObject() ? times(in) : Map.of();
        case "machine" -> machine = in.isObject() ? machine(in) : null;
        case "cost" -> cost = in.isObject() ? cost(in) : null;
        default -> in.pass();
      }
    }
    return new BatchAttempt(
        batch, key, round, design, origin, clock, vendor, arch, vcpus, times, machine, cost);
  }

  private static Design design(Cursor in) throws IOException {
    boolean sequential = false;
    int repeats = 0;
    String baseline = "";
    String metric = null;
    double margin = 0;
    long seed = 0;
    while (in.nextKey(Shape.OPEN)) {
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

  private static Map<Measure, Duration> times(Cursor in) throws IOException {
    Map<Measure, Duration> times = new EnumMap<>(Measure.class);
    while (in.nextKey(Shape.OPEN)) {
      for (Measure measure : Measure.values()) {
        if (measure.key().equals(in.key())) {
          times.put(measure, Duration.of(in.count(Long.MAX_VALUE / 1000), ChronoUnit.MICROS));
        }
      }
      in.pass();
    }
    return times;
  }

  private static Hardware machine(Cursor in) throws IOException {
    String cpuModel = null;
    Integer cores = null;
    Long memoryBytes = null;
    String type = null;
    boolean reused = false;
    while (in.nextKey(Shape.OPEN)) {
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

  private static @Nullable Cost cost(Cursor in) throws IOException {
    BigDecimal amount = null;
    String currency = "";
    Duration billed = null;
    BigDecimal perMinute = null;
    LocalDate asOf = null;
    String rule = null;
    String source = null;
    String note = null;
    while (in.nextKey(Shape.OPEN)) {
      switch (in.key()) {
        case "amount" -> amount = in.decimal();
        case "currency" -> currency = in.text();
        case "billedS" -> billed = Duration.ofSeconds(in.count());
        case "perMinute" -> perMinute = in.decimal();
        case "asOf" -> asOf = day(in);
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

  private static LocalDate day(Cursor in) throws IOException {
    Instant start = Rfc3339.parse(in.text() + "T00:00:00Z");
    if (start == null) {
      throw in.wrong("a date such as 2026-10-26");
    }
    return LocalDate.ofInstant(start, ZoneOffset.UTC);
  }

  private static ImportedJob job(Cursor in) throws IOException {
    long id = 0;
    long runId = 0;
    int attempt = 0;
    String repository = "";
    String workflow = "";
    String workflowPath = "";
    String name = "";
    String branch = "";
    Boolean defaultBranch = null;
    List<String> labels = List.of();
    String runConclusion = "";
    boolean neverStarted = false;
    while (in.nextKey(Shape.OPEN)) {
      switch (in.key()) {
        case "id" -> id = in.integer();
        case "runId" -> runId = in.integer();
        case "attempt" -> attempt = in.count();
        case "repository" -> repository = in.text();
        case "workflow" -> workflow = in.text();
        case "workflowPath" -> workflowPath = in.text();
        case "name" -> name = in.text();
        case "branch" -> branch = in.text();
        case "defaultBranch" -> defaultBranch = in.optionalFlag();
        case "labels" -> labels = in.texts();
        case "runConclusion" -> runConclusion = in.text();
        case "neverStarted" -> neverStarted = in.flag();
        default -> in.pass();
      }
    }
    return new ImportedJob(
        id,
        runId,
        attempt,
        repository,
        workflow,
        workflowPath,
        name,
        branch,
        defaultBranch,
        labels,
        runConclusion,
        neverStarted);
  }
}
