package furlong.forecast;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.forecast.analysis.EditForecast;
import furlong.forecast.analysis.Range;
import furlong.history.BillWording;
import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Report;
import furlong.output.Sheet;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.output.Units;
import furlong.replay.Loss;
import furlong.replay.LossWording;
import furlong.replay.Prediction;
import furlong.replay.Replayed;
import furlong.replay.Wait;
import furlong.replay.WaitReport;
import furlong.support.command.Action;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The forecast of an edit as a report.
 *
 * @param margin of the gate; absent without one
 */
record EditReport(EditForecast edit, @Nullable Double margin) implements Report {
  private static final int MOST_LISTED = 8;

  /** One workflow's runs, before the edit and at each end of the estimates after it. */
  private record Row(
      String path,
      Replayed.Runs before,
      Range runs,
      Range runnerSeconds,
      @Nullable Range medianSeconds) {}

  /** The gate's exit code. It passes only what it has judged. */
  int exitCode() {
    return margin == null
        ? 0
        : !breaches().isEmpty()
            ? Action.FAILED
            : prediction().unknown().isEmpty() ? 0 : Action.BAD_INPUT;
  }

  /** The gate's verdict in sentences; empty without a gate. */
  String verdict() {
    if (margin == null) {
      return "";
    }
    return switch (exitCode()) {
      case 0 ->
          prediction().assumptions().isEmpty()
              ? "The gate passed."
              : "The gate passed, taking the changed commands to last and to check as before.";
      case Action.FAILED -> "The gate failed. " + String.join(". ", breaches()) + ".";
      default -> "The gate cannot judge this edit: " + prediction().unknown().get(0) + ".";
    };
  }

  private List<String> breaches() {
    return Stream.concat(
            prediction().losses().stream().map(loss -> capitalized(LossWording.summary(loss))),
            edit.rises(requireNonNull(margin)).stream())
        .toList();
  }

  @Override
  public Object json() {
    ObjectNode json = new ForecastReport(edit.today(), null).json().put("headline", headline());
    ObjectNode change =
        json.putObject("change").put("basis", prediction().isExact() ? "replayed" : "estimated");
    put(change, "monthlySaving", edit.today().month().isUnpriced() ? null : edit.monthlySaving());
    put(change, "monthlyRunnerSecondsSaved", whole(edit.monthlyRunnerSecondsSaved()));
    edit.today()
        .waits()
        .today()
        .ifPresent(
            before -> {
              ObjectNode wait = change.putObject("wait").set("before", WaitReport.json(before));
              ObjectNode after = WaitReport.json(requireNonNull(prediction().middle().waitAfter()));
              put(after, "medianSeconds", whole(edit.medianWait()));
              wait.set("after", after);
            });
    ArrayNode workflows = change.putArray("workflows");
    for (Row row : rows()) {
      ObjectNode each = workflows.addObject().put("path", row.path());
      Double median = row.before().medianSeconds();
      each.putObject("before")
          .put("runs", row.before().count())
          .put("runnerSeconds", Math.round(row.before().runnerSeconds()))
          .put("medianRunSeconds", median == null ? null : Long.valueOf(Math.round(median)));
      ObjectNode after = each.putObject("after");
      put(after, "runs", whole(row.runs()));
      put(after, "runnerSeconds", whole(row.runnerSeconds()));
      put(after, "medianRunSeconds", whole(row.medianSeconds()));
    }
    change.set("losses", LossWording.json(prediction().losses()));
    prediction().unknown().forEach(change.putArray("unknown")::add);
    prediction().estimates().forEach(change.putArray("estimated")::add);
    prediction().assumptions().forEach(change.putArray("assumed")::add);
    if (margin != null) {
      breaches()
          .forEach(
              change
                      .putObject("gate")
                      .put("passed", exitCode() == 0)
                      .put("margin", margin)
                      .putArray("breaches")
                  ::add);
    }
    return json;
  }

  @Override
  public Sheet sheet() {
    return Sheet.of(rows().stream())
        .column("path", Row::path)
        .column("runs_before", row -> row.before().count())
        .column("runs_after", row -> whole(row.runs()), Range::value)
        .column("runner_s_before", row -> Math.round(row.before().runnerSeconds()))
        .column("runner_s_after", row -> whole(row.runnerSeconds()), Range::value)
        .column("runner_s_after_low", row -> whole(row.runnerSeconds()), Range::low)
        .column("runner_s_after_high", row -> whole(row.runnerSeconds()), Range::high)
        .column("median_run_s_before", row -> row.before().medianSeconds(), Math::round)
        .column("median_run_s_after", row -> whole(row.medianSeconds()), Range::value)
        .column("median_run_s_after_low", row -> whole(row.medianSeconds()), Range::low)
        .column("median_run_s_after_high", row -> whole(row.medianSeconds()), Range::high)
        .build();
  }

  @Override
  public Document document() {
    BillWording bill = new BillWording(edit.today().history(), edit.today().month());
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        new Block.Paragraph(
            "This rests on "
                + bill.source()
                + ", run again through the edited files. "
                + (prediction().isExact()
                    ? "Every time is one that was recorded."
                    : "Some times are estimates, and the ranges put them all at one end.")));
    for (Loss loss : prediction().losses()) {
      list(
          capitalized(LossWording.summary(loss)),
          Stream.concat(
              firstFew(loss.causes()), loss.evidence().stream().limit(1).map(url -> "See " + url)),
          blocks);
    }
    list("Unknown, and in no figure", firstFew(prediction().unknown()), blocks);
    Table.of(rows())
        .text("Workflow", row -> row.path().substring(row.path().lastIndexOf('/') + 1))
        .count("Runs", row -> row.before().count())
        .number("After", Row::runs, runs -> entry(runs, count -> Units.count(Math.round(count))))
        .number(
            "Runner time",
            row -> row.before().runnerSeconds(),
            seconds -> TableEntry.number(WaitReport.time(seconds), seconds))
        .number("After", Row::runnerSeconds, seconds -> entry(seconds, WaitReport::time))
        .number(
            "Median run",
            row -> row.before().medianSeconds(),
            seconds -> TableEntry.number(WaitReport.time(seconds), seconds))
        .number("After", Row::medianSeconds, seconds -> entry(seconds, WaitReport::time))
        .build("The runs that the edit could affect")
        .ifAnyRows()
        .ifPresent(blocks::add);
    list("Estimated", firstFew(prediction().estimates()), blocks);
    list("Assumed", firstFew(prediction().assumptions()), blocks);
    return new Document(
        "Forecast of an edit to " + edit.today().history().checkout().repository(),
        headline(),
        blocks,
        bill.caveats());
  }

  private String headline() {
    List<String> effects = effects();
    String figures =
        effects.isEmpty()
            ? prediction().middle().workflows().isEmpty()
                ? "touches no run in this history"
                : "would leave the bill and the wait as they are"
            : "would " + String.join(", and ", effects);
    return Stream.of(
            verdict(),
            (prediction().unknown().isEmpty()
                    ? "This edit "
                    : "Apart from what is unknown, this edit ")
                + figures
                + ".",
            margin != null
                ? ""
                : prediction().losses().isEmpty()
                    ? "No loss was found."
                    : "But "
                        + prediction().losses().stream()
                            .map(LossWording::summary)
                            .collect(joining("; "))
                        + ".")
        .filter(sentence -> !sentence.isEmpty())
        .collect(joining(" "));
  }

  /** Each completes "this edit would". */
  private List<String> effects() {
    List<String> effects = new ArrayList<>();
    Range saving = edit.monthlySaving();
    Range seconds = edit.monthlyRunnerSecondsSaved();
    String currency = edit.today().currency();
    if (saving.low().signum() != 0 || saving.high().signum() != 0) {
      effects.add(
          saving(
                  saving,
                  "cost",
                  amount ->
                      Units.money(
                          BigDecimal.valueOf(amount).setScale(2, RoundingMode.HALF_UP), currency))
              + " a month");
    } else if (Math.max(
            Math.abs(seconds.low().doubleValue()), Math.abs(seconds.high().doubleValue()))
        >= 1) {
      effects.add(saving(seconds, "take", WaitReport::time) + " runner time a month");
    }
    Range wait = edit.medianWait();
    double before = edit.today().waits().today().map(Wait::medianSeconds).orElse(0.0);
    if (wait != null && (Math.abs(wait.value().doubleValue() - before) >= 1 || !wait.isExact())) {
      effects.add(
          "take the median wait from "
              + WaitReport.time(before)
              + " to "
              + entry(wait, WaitReport::time).text());
    }
    return effects;
  }

  private static String saving(Range saved, String otherwise, DoubleFunction<String> shown) {
    return saved.value().signum() >= 0
        ? "save " + entry(saved, shown).text()
        : otherwise
            + " "
            + entry(
                    new Range(saved.value().negate(), saved.high().negate(), saved.low().negate()),
                    shown)
                .text()
            + " more";
  }

  private List<Row> rows() {
    Set<String> paths = new TreeSet<>();
    Stream.of(prediction().low(), prediction().middle(), prediction().high())
        .forEach(replayed -> paths.addAll(replayed.workflows().keySet()));
    return paths.stream()
        .map(
            path -> {
              Double median = prediction().middle().runsOf(path).after().medianSeconds();
              return new Row(
                  path,
                  prediction().middle().runsOf(path).before(),
                  edit.range(replayed -> replayed.runsOf(path).after().count()),
                  edit.range(replayed -> replayed.runsOf(path).after().runnerSeconds()),
                  median == null
                      ? null
                      : edit.range(
                          replayed ->
                              requireNonNullElse(
                                  replayed.runsOf(path).after().medianSeconds(), median)));
            })
        .toList();
  }

  private Prediction prediction() {
    return edit.prediction();
  }

  private void put(ObjectNode json, String key, @Nullable Range figure) {
    json.put(key, figure == null ? null : plain(figure.value()));
    if (figure != null && !prediction().isExact()) {
      json.put(key + "Low", plain(figure.low())).put(key + "High", plain(figure.high()));
    }
  }

  private static BigDecimal plain(BigDecimal number) {
    return new BigDecimal(number.stripTrailingZeros().toPlainString());
  }

  private static @Nullable Range whole(@Nullable Range figure) {
    UnaryOperator<BigDecimal> round = number -> number.setScale(0, RoundingMode.HALF_UP);
    return figure == null
        ? null
        : new Range(
            round.apply(figure.value()), round.apply(figure.low()), round.apply(figure.high()));
  }

  private static TableEntry entry(Range figure, DoubleFunction<String> shown) {
    String low = shown.apply(figure.low().doubleValue());
    String high = shown.apply(figure.high().doubleValue());
    return TableEntry.number(
        shown.apply(figure.value().doubleValue())
            + (low.equals(high) ? "" : " (" + low + " to " + high + ")"),
        figure.value().doubleValue());
  }

  private static void list(String heading, Stream<String> items, List<Block> blocks) {
    List<String> all = items.toList();
    if (!all.isEmpty()) {
      blocks.addAll(List.of(new Block.Heading(heading), new Block.Bullets(all)));
    }
  }

  private static Stream<String> firstFew(List<String> items) {
    return Stream.concat(
        items.stream().limit(MOST_LISTED),
        Stream.of("And " + (items.size() - MOST_LISTED) + " more")
            .filter(more -> items.size() > MOST_LISTED));
  }

  private static String capitalized(String clause) {
    return clause.substring(0, 1).toUpperCase(Locale.ROOT) + clause.substring(1);
  }
}
