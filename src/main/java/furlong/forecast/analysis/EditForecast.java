package furlong.forecast.analysis;

import static java.util.Objects.requireNonNull;

import furlong.history.analysis.Billing;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.Spend;
import furlong.output.Units;
import furlong.replay.Change;
import furlong.replay.Prediction;
import furlong.replay.Replay;
import furlong.replay.Replayed;
import furlong.replay.Wait;
import furlong.workflow.WorkflowFile;
import furlong.workflow.Workflows;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * What an edit to the workflows does to the bill and the wait.
 *
 * @param today the forecast without the edit, and with no other runner
 */
public record EditForecast(Forecast today, Prediction prediction) {
  /** The history's own inferred workflows are no part of any edit, and stay as they are. */
  public static EditForecast of(Replay replay, Workflows edited) {
    List<WorkflowFile> inferred =
        replay.history().workflows().stream()
            .filter(PastWorkflow::isInferred)
            .map(workflow -> workflow.graph().file())
            .toList();
    return new EditForecast(
        new Forecaster(replay).today(), replay.of(Change.editing(edited.with(inferred))));
  }

  /** A figure of the replay, at the middle and at both ends of its estimates. */
  public Range range(ToDoubleFunction<Replayed> figure) {
    return Range.ofSeconds(end -> figure.applyAsDouble(prediction.at(end)));
  }

  /** What comes off a month's bill, after a plan's free minutes; below 0, the edit adds. */
  public Range monthlySaving() {
    Billing billing = today.history().billing();
    Range saving =
        Range.over(
            end ->
                billing
                    .due(today.month())
                    .subtract(
                        billing.due(today.month().minus(prediction.at(end).saved().month()))));
    return saving.widenedBy(prediction.middle().saved().month().marginOf(saving.value()));
  }

  public Range monthlyRunnerSecondsSaved() {
    return range(replayed -> replayed.saved().month().seconds())
        .widenedBy(
            BigDecimal.valueOf(
                Math.round(prediction.middle().saved().month().errors().seconds().margin())));
  }

  /** The median wait after the edit; absent if the history has none. */
  public @Nullable Range medianWait() {
    return today.waits().today().isEmpty()
        ? null
        : range(replayed -> requireNonNull(replayed.waitAfter()).medianSeconds());
  }

  /**
   * Each figure that rises by more than a margin, in words. Where runners are free or have no
   * price, the bill is their time. Where there are no pushes, the wait is that of each workflow's
   * runs.
   */
  public List<String> rises(double margin) {
    Map<String, Double> rises = new LinkedHashMap<>();
    Spend month = today.month();
    Spend saved = prediction.middle().saved().month();
    if (month.cost().signum() > 0 || saved.cost().signum() != 0) {
      rises.put(
          "The bill", rise(month.cost().doubleValue(), month.minus(saved).cost().doubleValue()));
    }
    if (month.cost().signum() == 0 || saved.unpricedSeconds() != 0) {
      rises.put("The runner time", rise(month.seconds(), month.minus(saved).seconds()));
    }
    Wait after = prediction.middle().waitAfter();
    if (after != null) {
      Wait before = today.waits().today().orElseThrow();
      rises.put(
          "The wait",
          Math.max(
              rise(before.medianSeconds(), after.medianSeconds()),
              rise(before.monthSeconds(), after.monthSeconds())));
    } else {
      prediction
          .middle()
          .workflows()
          .forEach(
              (path, runs) -> {
                Double was = runs.before().medianSeconds();
                Double now = runs.after().medianSeconds();
                rises.put("A run of " + path, was == null || now == null ? 0 : rise(was, now));
              });
    }
    return rises.entrySet().stream()
        .filter(each -> each.getValue() > margin)
        .map(
            each ->
                each.getKey()
                    + (each.getValue().isInfinite()
                        ? " rises from nothing"
                        : " rises by " + Units.percent(each.getValue())))
        .toList();
  }

  private static double rise(double before, double after) {
    return after <= before ? 0 : after / before - 1;
  }
}
