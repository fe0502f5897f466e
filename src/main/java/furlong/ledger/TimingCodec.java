package furlong.ledger;

import static furlong.support.time.Durations.millis;
import static java.util.Objects.requireNonNullElse;

import furlong.model.Breakdown;
import furlong.model.ImportedJob;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.MeasurementBuilder;
import furlong.model.Outcome;
import furlong.model.Span;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record's {@code timing}, which is crabbox's TimingReport. What Furlong does not use is checked,
 * and stays in the file. This is where each stored number gets its meaning.
 */
final class TimingCodec {
  static final TimingCodec NONE = new TimingCodec();

  String provider = "";
  String machineType = "";
  String actionsRunUrl = "";
  long runnerTotalMs;
  private @Nullable String leaseId;
  private List<Span> runnerPhases = List.of();
  private long syncMs;
  private List<Span> syncPhases = List.of();
  private boolean syncSkipped;
  private long commandMs;
  private List<Span> commandPhases = List.of();
  private long totalMs;
  private long exitCode;
  private String runStatus = "";
  private String errorKind = "";

  private TimingCodec() {}

  static TimingCodec read(Cursor in) throws IOException {
    TimingCodec timing = new TimingCodec();
    while (in.nextKey(Shape.TIMING)) {
      switch (in.key()) {
        case "provider" -> timing.provider = in.text();
        case "machineType" -> timing.machineType = in.text();
        case "leaseId" -> timing.leaseId = in.text();
        case "runnerTotalMs" -> timing.runnerTotalMs = in.integer();
        case "runnerPhases" -> timing.runnerPhases = readSpans(in, Shape.RUNNER_PHASE);
        case "syncMs" -> timing.syncMs = in.integer();
        case "syncPhases" -> timing.syncPhases = readSpans(in, Shape.PHASE);
        case "syncSkipped" -> timing.syncSkipped = in.flag();
        case "commandMs" -> timing.commandMs = in.integer();
        case "commandPhases" -> timing.commandPhases = readSpans(in, Shape.PHASE);
        case "totalMs" -> timing.totalMs = in.integer();
        case "exitCode" -> timing.exitCode = in.integer();
        case "runStatus" -> timing.runStatus = in.text();
        case "errorKind" -> timing.errorKind = in.text();
        case "actionsRunUrl" -> timing.actionsRunUrl = in.text();
        default -> in.pass();
      }
    }
    return timing;
  }

  void fill(MeasurementBuilder run) {
    run.outcome(outcome())
        .exitCode((int) exitCode)
        .url(actionsRunUrl.isEmpty() ? null : actionsRunUrl)
        .steps(commandPhases)
        .breakdown(
            new Breakdown(
                Duration.ofMillis(totalMs),
                Duration.ofMillis(syncMs),
                Duration.ofMillis(commandMs),
                runnerPhases,
                syncPhases,
                syncSkipped,
                leaseId));
  }

  /**
   * Adds the times of a record that has none of Furlong's finer ones. crabbox writes 0 for a time
   * that was not measured.
   */
  void fillTimes(MeasurementBuilder run, boolean imported) {
    run.clock(imported ? Measurement.GITHUB_CLOCK : Measurement.CRABBOX_CLOCK);
    if (runnerTotalMs > 0) {
      run.addTimes(Measure.TOTAL, Duration.ofMillis(runnerTotalMs));
    }
    if (commandMs > 0) {
      run.addTimes(Measure.TEST, Duration.ofMillis(commandMs));
    }
    if (imported && runnerTotalMs > 0 && totalMs >= 0) {
      run.addTimes(Measure.QUEUE, Duration.ofMillis(Math.max(0, runnerTotalMs - totalMs)));
    }
  }

  static void write(Measurement run, LineWriter out) throws IOException {
    Breakdown times =
        inWholeMillis(requireNonNullElse(run.breakdown(), Breakdown.ofCommand(Duration.ZERO)));
    long endToEnd = millis(requireNonNullElse(run.endToEnd(), Duration.ZERO));
    ImportedJob job = run.job();
    out.json.writeStartObject();
    out.json.writeStringField("provider", run.subject().provider());
    out.text("leaseId", times.leaseId());
    out.number("runnerTotalMs", endToEnd);
    // crabbox leaves out a phase that took no time, but a job's empty queue is worth knowing.
    writeSpans(
        "runnerPhases",
        times.runnerPhases().stream()
            .filter(phase -> job != null || !phase.time().isZero())
            .toList(),
        out);
    out.json.writeNumberField("syncMs", millis(times.sync()));
    writeSpans("syncPhases", times.syncPhases(), out);
    out.flag("syncSkipped", times.syncSkipped());
    out.json.writeNumberField("commandMs", millis(times.command()));
    writeSpans("commandPhases", inWholeMillis(run.steps()), out);
    out.json.writeNumberField("totalMs", millis(times.onMachine()));
    out.json.writeNumberField("endToEndMs", Math.max(endToEnd, millis(times.onMachine())));
    writeOutcome(run, out);
    out.text("actionsRunUrl", run.url());
    if (run.attempt() != null) {
      out.text("runId", run.attempt().key());
    } else if (job != null) {
      out.text("runId", job.run().id() + "/" + job.run().attempt() + "/" + job.id());
    }
    out.text("machineType", run.subject().machineType());
    out.json.writeEndObject();
  }

  /** Unlike in crabbox, a status that tells of failure outweighs an exit code of 0. */
  private Outcome outcome() {
    return switch (runStatus) {
      case "timed-out" -> Outcome.TIMED_OUT;
      case "canceled" -> Outcome.CANCELLED;
      case "failed" -> errorKind.equals("provider-error") ? Outcome.ERROR : Outcome.FAILURE;
      default -> exitCode == 0 ? Outcome.SUCCESS : Outcome.FAILURE;
    };
  }

  /** A failure never has the code 0, which crabbox would take for success. */
  private static void writeOutcome(Measurement run, LineWriter out) throws IOException {
    Integer code = run.exitCode();
    out.json.writeNumberField(
        "exitCode", run.succeeded() ? 0 : code == null || code == 0 ? 1 : code);
    out.text(
        "runStatus",
        switch (run.outcome()) {
          case SUCCESS -> "succeeded";
          case FAILURE, ERROR -> "failed";
          case CANCELLED -> "canceled";
          case TIMED_OUT -> "timed-out";
        });
    out.text(
        "errorKind",
        switch (run.outcome()) {
          case SUCCESS -> "";
          case FAILURE -> "command-exit";
          case ERROR -> "provider-error";
          case CANCELLED -> "canceled";
          case TIMED_OUT -> "timeout";
        });
  }

  private static Breakdown inWholeMillis(Breakdown exact) {
    return exact.runnerPhases().isEmpty()
        ? exact
        : new Breakdown(
            inWholeMillis(exact.runnerPhases()),
            inWholeMillis(exact.syncPhases()),
            exact.syncSkipped(),
            exact.leaseId());
  }

  /**
   * Rounds spans to milliseconds. The end of each span is rounded, and not its length, so that the
   * rounded spans add up as the exact ones do.
   */
  private static List<Span> inWholeMillis(List<Span> exact) {
    List<Span> rounded = new ArrayList<>();
    Duration end = Duration.ZERO;
    for (Span span : exact) {
      long startMs = millis(end);
      end = span.time().isNegative() ? end : end.plus(span.time());
      rounded.add(
          new Span(
              span.name(),
              Duration.ofMillis(millis(end) - startMs),
              span.skipped(),
              span.opaque()));
    }
    return rounded;
  }

  private static List<Span> readSpans(Cursor in, Shape shape) throws IOException {
    List<Span> spans = new ArrayList<>();
    if (in.isList()) {
      while (in.nextItem()) {
        if (in.isObject()) {
          spans.add(readSpan(in, shape));
        }
      }
    }
    return spans;
  }

  private static Span readSpan(Cursor in, Shape shape) throws IOException {
    String name = "";
    long ms = 0;
    boolean opaque = false;
    boolean skipped = false;
    while (in.nextKey(shape)) {
      switch (in.key()) {
        case "name" -> name = in.text();
        case "ms" -> ms = in.integer();
        case "opaque" -> opaque = in.flag();
        case "skipped" -> skipped = in.flag();
        default -> in.pass();
      }
    }
    return new Span(name, Duration.ofMillis(ms), skipped, opaque);
  }

  private static void writeSpans(String key, List<Span> spans, LineWriter out) throws IOException {
    if (spans.isEmpty()) {
      return;
    }
    out.json.writeArrayFieldStart(key);
    for (Span span : spans) {
      out.json.writeStartObject();
      out.json.writeStringField("name", span.name());
      if (!span.skipped() || !span.time().isZero()) {
        out.json.writeNumberField("ms", millis(span.time()));
      }
      out.flagIfSet("opaque", span.opaque());
      out.flagIfSet("skipped", span.skipped());
      out.json.writeEndObject();
    }
    out.json.writeEndArray();
  }
}
