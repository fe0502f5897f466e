package furlong.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.batch.plan.CostLimit;
import furlong.batch.plan.Plan;
import furlong.batch.plan.Work;
import furlong.batch.plan.Workload;
import furlong.compare.analysis.Analysis;
import furlong.model.Arm;
import furlong.model.Cost;
import furlong.model.Price;
import furlong.support.input.BadInputException;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows what a plan may cost, asks before a large one, and refuses a spending limit that could not
 * be kept.
 */
public final class Spending {
  private static final int MOST_UNASKED = 50;
  private static final int MOST_CELLS_LISTED = 100;

  private Spending() {}

  /** Refuses a limit that could not be kept. */
  public static void checkLimit(Work work, @Nullable CostLimit limit) {
    if (limit == null) {
      return;
    }
    Problems problems = new Problems();
    String cannot = limit.option() + " cannot ";
    if (work.workloads().stream().anyMatch(Workload::unpriced)) {
      problems.add(
          cannot + "guard jobs that keep a runner without a price; choose the others with --job");
    }
    Map<String, BigDecimal> minimums = new TreeMap<>();
    for (Arm arm : work.arms()) {
      Price price = arm.price();
      String which = cannot + "guard arm \"" + arm.name() + "\", which ";
      if (price == null) {
        problems.add(which + "has no price; give it one in pricing.toml, or leave it out");
      } else if (!limit.amounts().containsKey(price.currency())) {
        problems.add(
            which
                + "is priced in "
                + price.currency()
                + ", and currencies are never converted; give an amount for each, such as --max-cost "
                + work.arms().stream()
                    .flatMap(each -> Stream.ofNullable(each.price()))
                    .map(each -> "5" + each.currency())
                    .distinct()
                    .collect(Collectors.joining(",")));
      } else {
        minimums.merge(price.currency(), price.bill(Duration.ZERO).amount(), BigDecimal::add);
      }
    }
    problems.throwIfAny();
    for (Workload workload : work.workloads()) {
      Map<String, BigDecimal> first = new TreeMap<>(minimums);
      first.replaceAll(
          (currency, amount) -> amount.multiply(BigDecimal.valueOf(workload.mostJobs())));
      if (workload.mostJobs() > workload.jobs() && !limit.allows(first)) {
        throw new BadInputException(
            cannot
                + "hold: the run itself makes a matrix, so it can start "
                + workload.mostJobs()
                + " jobs on each arm at once, whose billing minimums come to "
                + money(first)
                + "; allow more than that, or choose other jobs with --job");
      }
    }
  }

  /** Shows the plan and asks the user, if the plan has many paid attempts. */
  static void confirmIfLarge(Plan plan, Environment environment) throws IOException {
    long paid = plan.attemptsPerArm() * plan.work().arms().stream().filter(Arm::paid).count();
    if (paid > MOST_UNASKED && timeLimit(plan).isEmpty()) {
      environment.err().print(describe(plan));
      confirm(
          "This batch makes "
              + (plan.design().sequential() ? "up to " : "")
              + paid
              + " paid attempts.",
          environment);
    }
  }

  /** Goes on only if the person at the terminal says yes. */
  public static void confirm(String situation, Environment environment) throws IOException {
    if (!environment.streams().terminal().in()) {
      throw new BadInputException(
          situation + " There is no terminal to ask on; add --yes to go ahead");
    }
    environment.err().print(situation + " Go ahead? [y/N] ");
    environment.err().flush();
    // A read cannot be interrupted, so it gets a thread that Ctrl-C can leave behind.
    FutureTask<@Nullable String> answer =
        new FutureTask<>(
            () ->
                new BufferedReader(new InputStreamReader(environment.streams().in(), UTF_8))
                    .readLine());
    Thread reader = new Thread(answer, "question");
    reader.setDaemon(true);
    reader.start();
    try {
      if (requireNonNullElse(answer.get(), "").strip().toLowerCase(Locale.ROOT).matches("y(es)?")) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      throw new IOException("cannot read the answer; add --yes to go ahead", e);
    }
    throw new BadInputException("nothing was started");
  }

  /** The plan, with what is known of its cost. */
  static String describe(Plan plan) {
    Work work = plan.work();
    String upTo = plan.design().sequential() ? "up to " : "";
    List<String> lines = new ArrayList<>();
    lines.add(
        "Plan: "
            + count(work.workloads().size(), "workload")
            + " on "
            + count(work.arms().size(), "arm")
            + ", "
            + upTo
            + count(plan.design().repeats(), "round")
            + (work.warm() ? " after " + count(plan.warmUps().size(), "warm-up") : "")
            + ": "
            + upTo
            + count(plan.attemptsPerArm() * work.arms().size(), "attempt")
            + ".");
    work.workloads().stream()
        .collect(
            Collectors.groupingBy(
                Workload::fixtureName,
                LinkedHashMap::new,
                Collectors.mapping(Workload::scenarioName, Collectors.joining(", "))))
        .entrySet()
        .stream()
        .limit(MOST_CELLS_LISTED)
        .forEach(fixture -> lines.add("  " + fixture.getKey() + ": " + fixture.getValue()));
    timeLimit(plan)
        .ifPresent(
            limit ->
                lines.add(
                    "Rounds after the first "
                        + Analysis.USUAL_MOST_ROUNDS
                        + " begin only in the first "
                        + limit.toSeconds()
                        + " s."));
    lines.add("Arms, at list prices:");
    Map<String, BigDecimal> least = new TreeMap<>();
    for (Arm arm : work.arms()) {
      Price price = arm.price();
      if (price == null) {
        lines.add(
            "  " + arm.name() + " (" + arm.machine().key() + "): no price, so its cost is unknown");
      } else {
        Cost smallest = price.bill(Duration.ZERO);
        least.merge(
            price.currency(),
            smallest.amount().multiply(BigDecimal.valueOf(smallestBills(plan, arm))),
            BigDecimal::add);
        lines.add(
            "  "
                + arm.name()
                + " ("
                + arm.machine().key()
                + "): "
                + money(requireNonNull(smallest.perMinute()), price.currency())
                + " a minute as of "
                + price.asOf()
                + ", billed by the "
                + price.rule()
                + ", so at least "
                + money(smallest.amount(), price.currency())
                + " each time");
      }
    }
    if (!least.isEmpty()) {

      lines.add(
          "Billing minimums alone come to "
              + money(least)
              + (upTo.isEmpty() ? "" : " if no cell stops early")
              + "; the rest depends on how long the attempts take.");
    }
    if (plan.maxCost() != null) {
      lines.add("The batch stops before it passes " + plan.maxCost().describe() + ".");
    }
    return String.join("\n", lines) + "\n";
  }

  private static Optional<Duration> timeLimit(Plan plan) {
    return Optional.ofNullable(plan.work().task().timeLimit());
  }

  /**
   * How many times the arm pays its billing minimum. A warmed cloud arm keeps one machine, and so
   * pays it once.
   */
  private static long smallestBills(Plan plan, Arm arm) {
    if (!plan.work().hostOf(arm).equals(arm)) {
      return 0;
    }
    return plan.work().warm() && arm.machine().lease().isPresent()
        ? 1
        : plan.attemptsPerArm() * plan.work().workloads().get(0).jobs();
  }

  private static String money(Map<String, BigDecimal> byCurrency) {
    return byCurrency.entrySet().stream()
        .map(sum -> money(sum.getValue(), sum.getKey()))
        .collect(Collectors.joining(" and "));
  }

  private static String money(BigDecimal amount, String currency) {
    return amount.round(new MathContext(6)).stripTrailingZeros().toPlainString() + " " + currency;
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
