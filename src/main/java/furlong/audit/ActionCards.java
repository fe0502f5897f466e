package furlong.audit;

import static java.util.stream.Collectors.joining;

import furlong.audit.analysis.ActionBasis;
import furlong.audit.analysis.AuditAction;
import furlong.audit.analysis.Saving;
import furlong.history.BillWording;
import furlong.output.Block;
import furlong.output.Units;
import furlong.replay.LossWording;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Words each action: what it gains, how sure that is, and the commands that come next. */
record ActionCards(BillWording bill, boolean billed) {
  /** Less than this in a month is not worth a mention. */
  private static final double LEAST_SECONDS = 60;

  Block.Card card(int rank, AuditAction action) {
    List<Block.Card.Step> steps = new ArrayList<>();
    if (action.race() != null) {
      steps.add(
          new Block.Card.Step(
              action.race().startsWith("git diff") ? "Edit, then measure" : "Measure",
              action.race()));
    }
    if (action.printPatch() != null) {
      steps.add(new Block.Card.Step("Apply", action.printPatch() + " | git apply"));
    }
    return new Block.Card(
        rank + ". " + action.advice(),
        gains(action),
        switch (action.basis()) {
          case REPLAYED -> "replayed";
          case RACED -> "raced, with its 95% interval";
          case NEEDS_RACE ->
              action.race() == null ? "an upper bound" : "an upper bound, which needs a race";
        },
        Stream.of(
                Stream.of(action.reason()),
                action.losses().stream()
                    .map(loss -> "It gives up something: " + LossWording.summary(loss) + "."),
                Stream.ofNullable(action.heldBack()).map(why -> "No patch: " + why + "."))
            .flatMap(each -> each)
            .collect(joining(" ")),
        action.evidence(),
        steps);
  }

  /** A month's time, to the precision that an extrapolation has. */
  static String hours(double seconds) {
    double size = Math.abs(seconds);
    return size < 5400
        ? Math.round(size / 60) + " min"
        : size < 36_000
            ? Units.fixed(size / 3600, 1) + " h"
            : Units.count(Math.round(size / 3600)) + " h";
  }

  List<String> gains(AuditAction action) {
    Saving saving = action.saving();
    List<String> gains = new ArrayList<>();
    if (saving.month().signum() != 0) {
      gains.add(
          range(
                  action,
                  each ->
                      bill.money(
                          saving.month().signum() < 0 ? each.month().negate() : each.month()))
              + (saving.month().signum() < 0 ? " more" : "")
              + " a month");
    }
    if (Math.abs(saving.waitSeconds()) >= LEAST_SECONDS) {
      gains.add(
          time(action, Saving::waitSeconds) + " waiting" + (gains.isEmpty() ? " a month" : ""));
    }
    if ((!billed || saving.month().signum() == 0)
        && Math.abs(saving.runnerSeconds()) >= LEAST_SECONDS) {
      gains.add(
          time(action, Saving::runnerSeconds)
              + " runner time"
              + (gains.isEmpty() ? " a month" : ""));
    }
    return gains;
  }

  private static String time(AuditAction action, Function<Saving, Double> seconds) {
    boolean more = seconds.apply(action.saving()) < 0;
    return range(
            action,
            each -> (seconds.apply(each) < 0 == more ? "" : "-") + hours(seconds.apply(each)))
        + (more ? " more" : " less");
  }

  private static String range(AuditAction action, Function<Saving, String> figure) {
    String least = figure.apply(action.least());
    String most = figure.apply(action.most());
    return (action.basis() == ActionBasis.NEEDS_RACE ? "up to " : "")
        + figure.apply(action.saving())
        + (least.equals(most) ? "" : " (" + least + " to " + most + ")");
  }
}
