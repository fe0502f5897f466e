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
  /** Below a checkout's root, a plain {@code git apply} skips the workflows and says nothing. */
  private static final String APPLY = "git -C \"$(git rev-parse --show-toplevel)\" apply";

  /** Less than this in a month is not worth a mention. */
  private static final double LEAST_SECONDS = 60;

  /** A made-up repository has no checkout, so its patches can only be read. */
  Block.Card card(int rank, AuditAction action, boolean madeUp) {
    List<Block.Card.Step> steps = new ArrayList<>();
    if (action.race() != null && !madeUp) {
      steps.add(
          new Block.Card.Step(
              action.race().startsWith("git diff") ? "Edit, then measure" : "Measure",
              action.race()));
    }
    if (action.printPatch() != null) {
      steps.add(
          madeUp
              ? new Block.Card.Step("The patch", action.printPatch())
              : new Block.Card.Step("Apply", action.printPatch() + " | " + APPLY));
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
                Stream.of(action.losses())
                    .filter(losses -> !losses.isEmpty())
                    .map(
                        losses ->
                            losses.stream()
                                .map(LossWording::summary)
                                .collect(joining("; ", "It gives up something: ", "."))),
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

  /** What it saves comes first, and then what it adds. */
  List<String> gains(AuditAction action) {
    Saving saving = action.saving();
    List<String> gains = new ArrayList<>();
    List<String> costs = new ArrayList<>();
    if (saving.month().signum() != 0) {
      boolean more = saving.month().signum() < 0;
      (more ? costs : gains)
          .add(
              range(action, more, each -> bill.money(more ? each.month().negate() : each.month()))
                  + (more ? " more" : ""));
    }
    if (Math.abs(saving.waitSeconds()) >= LEAST_SECONDS) {
      (saving.waitSeconds() < 0 ? costs : gains)
          .add(time(action, Saving::waitSeconds) + " waiting");
    }
    if ((!billed || saving.month().signum() == 0)
        && Math.abs(saving.runnerSeconds()) >= LEAST_SECONDS) {
      (saving.runnerSeconds() < 0 ? costs : gains)
          .add(time(action, Saving::runnerSeconds) + " runner time");
    }
    gains.addAll(costs);
    if (!gains.isEmpty()) {
      gains.set(0, gains.get(0) + " a month");
    }
    return gains;
  }

  private static String time(AuditAction action, Function<Saving, Double> seconds) {
    boolean more = seconds.apply(action.saving()) < 0;
    return range(
            action,
            more,
            each -> (seconds.apply(each) < 0 == more ? "" : "-") + hours(seconds.apply(each)))
        + (more ? " more" : " less");
  }

  private static String range(AuditAction action, boolean adds, Function<Saving, String> figure) {
    String least = figure.apply(adds ? action.most() : action.least());
    String most = figure.apply(adds ? action.least() : action.most());
    return (action.basis() == ActionBasis.NEEDS_RACE && !adds ? "up to " : "")
        + figure.apply(action.saving())
        + (least.equals(most) ? "" : " (" + least + " to " + most + ")");
  }
}
