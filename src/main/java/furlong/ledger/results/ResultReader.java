package furlong.ledger.results;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.model.Breakdown;
import furlong.model.Cost;
import furlong.model.Design;
import furlong.model.Figure;
import furlong.model.Hardware;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.MeasurementBuilder;
import furlong.model.Outcome;
import furlong.model.Quantity;
import furlong.model.RaceFacts;
import furlong.model.Results;
import furlong.model.Span;
import furlong.model.WarmUp;
import furlong.support.input.BadInputException;
import furlong.support.input.Json;
import furlong.support.input.JsonFault;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads one result file a run at a time, so that a problem has its line and memory holds only the
 * measurements.
 */
final class ResultReader {
  private static final int MOST_RUNS = 5_000_000;
  private static final Map<String, Outcome> OUTCOMES =
      Arrays.stream(Outcome.values())
          .collect(
              Collectors.toMap(Outcome::key, outcome -> outcome, (a, b) -> a, LinkedHashMap::new));
  private static final Map<String, Measure> MEASURES =
      Arrays.stream(Measure.values()).collect(Collectors.toMap(Measure::key, measure -> measure));

  /** Version 0.2.0 named the action of a raced patch only in this note. */
  private static final Pattern ACTION_NOTE = Pattern.compile("Raced the audit action (\\S+)\\.");

  private final String file;
  private final Problems problems = new Problems();
  private final Map<String, String> texts = new HashMap<>();
  private final List<Measurement> runs = new ArrayList<>();
  private final Map<List<Object>, Integer> linesOfRuns = new HashMap<>();

  ResultReader(String file) {
    this.file = file;
  }

  Results read(InputStream in) throws IOException {
    ObjectNode top = Json.MAPPER.createObjectNode();
    try (JsonParser json = Json.MAPPER.createParser(in)) {
      try {
        readTop(json, top);
      } catch (StreamConstraintsException e) {
        throw refuse(
            json,
            "past the limits of a result file (1,000 levels of nesting, 1,000 digits, 20 million characters in a text)");
      } catch (JsonProcessingException e) {
        boolean cutShort =
            e instanceof JsonEOFException || e.getOriginalMessage().contains("end-of-input");
        throw refuse(
            json,
            cutShort
                ? "the file is cut short; copy it again, or finish its batch with `furlong resume`"
                : JsonFault.of(e) + "; correct it, or name another file");
      }
    } catch (CharConversionException e) {
      throw new BadInputException(file + ":1: not JSON text; save it as UTF-8", e);
    }
    checkSchema(top);
    ResultFields fields = new ResultFields(top, file + ":1", problems, texts);
    ResultFields source = fields.required("source").object("source");
    ResultFields ours = fields.object(ResultFile.OURS);
    List<String> notes =
        List.of(requireNonNullElse(ours.bound("notes", String[].class), new String[0]));
    Results results =
        new Results(
            requireNonNullElse(
                fields.required("date").required("runs").day("date"), LocalDate.EPOCH),
            requireNonNullElse(fields.optionalText("label"), ""),
            new Results.Source(
                source.text("tool"),
                source.text("version"),
                source.text("repo"),
                source.text("base_commit")),
            design(ours),
            notes,
            runs,
            ours.objects("warm_ups").stream().map(ResultReader::warmUp).toList(),
            race(ours, notes));
    problems.throwIfAny();
    return results;
  }

  private void readTop(JsonParser json, ObjectNode top) throws IOException {
    if (json.nextToken() != JsonToken.START_OBJECT) {
      throw refuse(
          json,
          (json.currentToken() == null ? "the file is empty" : "not a JSON object")
              + "; name a file that `furlong run --out` or ci-bench wrote");
    }
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      boolean isRuns = name.equals("runs");
      if (json.nextToken() == JsonToken.START_ARRAY && isRuns) {
        top.putArray(name);
        while (json.nextToken() != JsonToken.END_ARRAY) {
          if (runs.size() == MOST_RUNS) {
            throw refuse(json, "more than the limit of 5,000,000 runs; split the file");
          }
          int line = json.currentTokenLocation().getLineNr();
          readRun(
              new ResultFields(Json.MAPPER.readTree(json), file + ":" + line, problems, texts),
              line);
        }
      } else if (isRuns) {
        throw refuse(json, "\"runs\" must be a list");
      } else {
        top.set(name, Json.MAPPER.readTree(json));
      }
      if (name.equals("schema")) {
        checkSchema(top);
      }
    }
    if (top.has("schema") && json.nextToken() != null) {
      throw refuse(
          json, "more follows the first JSON object; keep each batch in a file of its own");
    }
  }

  private void checkSchema(ObjectNode top) {
    if (!top.path("schema").asText().strip().equalsIgnoreCase(ResultFile.SCHEMA)) {
      String found =
          top.has("schema") ? "its schema is " + top.get("schema") : "it has no \"schema\"";
      String remedy =
          top.has("timing")
              ? "read a ledger with --store"
              : "name a file that `furlong run --out` or ci-bench wrote";
      throw new BadInputException(
          file + ":1: not a " + ResultFile.SCHEMA + " result file: " + found + "; " + remedy);
    }
  }

  private static @Nullable Design design(ResultFields ours) {
    Design design = ours.bound("design", Design.class);
    if (design != null
        && (design.repeats() < 1
            || !(design.margin() >= 0)
            || !ours.object("design").has("baseline"))) {
      ours.problem(
          "\"design\" needs \"repeats\" of 1 or more, a \"margin\" of 0 or more and a \"baseline\"");
    }
    return design;
  }

  private static RaceFacts race(ResultFields ours, List<String> notes) {
    RaceFacts race = requireNonNullElse(ours.bound("race", RaceFacts.class), RaceFacts.NONE);
    return race.actions().isEmpty()
        ? race.withActions(
            notes.stream()
                .map(ACTION_NOTE::matcher)
                .filter(Matcher::matches)
                .map(note -> note.group(1))
                .toList())
        : race;
  }

  private void readRun(ResultFields run, int line) {
    ResultFields ours = run.object(ResultFile.OURS);
    String outcome = run.text("outcome").strip().toLowerCase(Locale.ROOT);
    if (run.has("outcome") && !OUTCOMES.containsKey(outcome)) {
      run.problem(Names.unknown("outcome", outcome, OUTCOMES.keySet()));
    }
    MeasurementBuilder builder =
        Measurement.builder(
                run.text("arm"),
                run.text("fixture"),
                run.text("scenario"),
                requireNonNullElse(run.required("repeat").whole("repeat", 1), -line))
            .provider(requireNonNullElse(run.optionalText("provider"), Measurement.UNKNOWN))
            .arch(requireNonNullElse(run.optionalText("arch"), Measurement.UNKNOWN))
            .vcpus(requireNonNullElse(run.whole("vcpus", 0), 0))
            .outcome(OUTCOMES.getOrDefault(outcome, Outcome.ERROR))
            .url(run.optionalText("url"))
            .headSha(run.optionalText("head_sha"))
            .note(run.optionalText("note"))
            .cost(cost(run, ours))
            .clock(ours.optionalText("clock"))
            .host(ours.optionalText("host"))
            .startedAt(ours.bound("started_at", Instant.class))
            .exitCode(ours.whole("exit_code", Integer.MIN_VALUE))
            .hardware(ours.bound("machine", Hardware.class))
            .figures(ours.objects("figures").stream().map(ResultReader::figure).toList())
            .steps(phases(ours, "steps"));
    ResultFields times = run.object("times_s");
    MEASURES.forEach(
        (key, measure) ->
            Optional.ofNullable(times.seconds(key))
                .ifPresent(time -> builder.addTimes(measure, time)));
    for (Quantity quantity : Quantity.values()) {
      Optional.ofNullable(ours.object("quantities").count(quantity.key()))
          .ifPresent(value -> builder.addQuantities(quantity, value));
    }
    if (ours.has("sync_skipped")) {

      builder.breakdown(
          new Breakdown(
              phases(ours, "runner_phases"),
              phases(ours, "sync_phases"),
              ours.flag("sync_skipped"),
              ours.optionalText("lease_id")));
    }
    Measurement measurement = builder.build();
    Integer earlier =
        linesOfRuns.putIfAbsent(
            List.of(
                measurement.arm(),
                measurement.fixture(),
                measurement.scenario(),
                measurement.repeat()),
            line);
    if (earlier != null) {
      run.problem(
          "the run on line "
              + earlier
              + " has the same arm, fixture, scenario and repeat; number the repeats, or keep each batch in a file of its own");
    }
    runs.add(measurement);
  }

  private static @Nullable Cost cost(ResultFields run, ResultFields ours) {
    boolean dollars = !ours.has("cost");
    BigDecimal amount = dollars ? run.amount("usd") : ours.amount("cost");
    BigDecimal perMinute = dollars ? run.amount("usd_per_minute") : ours.amount("per_minute");
    Duration billed = run.seconds("billed_s");
    LocalDate asOf = run.day("pricing_as_of");
    return amount == null
        ? null
        : new Cost(
            amount,
            dollars ? Cost.USD : ours.text("currency"),
            billed,
            perMinute,
            asOf,
            ours.optionalText("billing_rule"),
            ours.optionalText("price_source"),
            ours.optionalText("price_note"));
  }

  private static WarmUp warmUp(ResultFields fields) {
    return new WarmUp(
        fields.text("arm"),
        fields.text("fixture"),
        fields.text("scenario"),
        fields.required("passed").flag("passed"),
        fields.seconds("s"));
  }

  private static Figure figure(ResultFields fields) {
    return new Figure(
        fields.text("name"),
        fields.required("value").figure("value"),
        fields.text("unit"),
        fields.flag("moreIsBetter"));
  }

  private static List<Span> phases(ResultFields owner, String name) {
    return owner.objects(name).stream()
        .map(
            phase ->
                new Span(
                    phase.text("name"),
                    requireNonNullElse(phase.required("s").seconds("s"), Duration.ZERO)))
        .toList();
  }

  private BadInputException refuse(JsonParser json, String problem) {
    return new BadInputException(file + ":" + json.currentLocation().getLineNr() + ": " + problem);
  }
}
