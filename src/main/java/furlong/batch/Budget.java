package furlong.batch;

import static java.util.Objects.requireNonNull;

import furlong.batch.plan.CostLimit;
import furlong.batch.plan.Work;
import furlong.batch.plan.Workload;
import furlong.model.Arm;
import furlong.model.Cost;
import furlong.model.Measurement;
import furlong.model.Price;
import furlong.model.Rounding;
import furlong.support.time.Pacer;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a batch to its {@link CostLimit}. The budget counts what finished attempts cost, and prices
 * each attempt in flight as if it had been working since it was started. Where an arm's leased
 * machines have cost more than its attempts, the leases count instead.
 */
final class Budget {
  /** How often the budget looks at attempts in flight, and so how far ahead it prices them. */
  static final Duration LOOK = Duration.ofSeconds(1);

  /**
   * A machine that is billed by the hour is priced this far ahead, because it takes a while to
   * delete and must be gone before its next hour begins.
   */
  private static final Duration RELEASE = Duration.ofMinutes(1);

  private final CostLimit limit;
  private final Batch batch;
  private final Drivers drivers;
  private final Pacer pacer;
  private final Function<Attempt, Duration> age;
  private final Map<List<String>, BigDecimal> dearest = new HashMap<>();

  Budget(
      CostLimit limit, Batch batch, Drivers drivers, Pacer pacer, Function<Attempt, Duration> age) {
    this.limit = limit;
    this.batch = batch;
    this.drivers = drivers;
    this.pacer = pacer;
    this.age = age;
    batch
        .journalState()
        .finished()
        .values()
        .forEach(done -> learn(batch.attempt(done.key()), done.measurements().get(0)));
  }

  /**
   * The amount of a cost, without its currency. All of an arm's costs are in the currency of its
   * price.
   */
  static BigDecimal amount(@Nullable Cost cost) {
    return cost == null ? BigDecimal.ZERO : cost.amount();
  }

  /** The most that an attempt in flight can have cost by the next look. */
  static BigDecimal accrued(Driver driver, Attempt attempt, Duration age) {
    return driver.accruedCost(attempt).orElseGet(() -> bill(attempt.arm(), age.plus(LOOK)));
  }

  void learn(Attempt attempt, Measurement measurement) {
    dearest.merge(cellAndArm(attempt), amount(measurement.cost()), BigDecimal::max);
    dearest.merge(List.of(attempt.arm().name()), amount(measurement.cost()), BigDecimal::max);
  }

  /**
   * Whether a round fits the limit beside the attempts in flight. Until each arm has shown what an
   * attempt costs, only one round runs at a time.
   */
  boolean allows(List<Attempt> round, Collection<Attempt> inFlight) {
    if (!inFlight.isEmpty()
        && !round.stream()
            .allMatch(attempt -> dearest.containsKey(List.of(attempt.arm().name())))) {
      return false;
    }
    Map<String, BigDecimal> committed =
        total(inFlight, attempt -> expected(attempt).max(soFar(attempt)));
    round.forEach(
        attempt ->
            committed.merge(price(attempt.arm()).currency(), added(attempt), BigDecimal::add));
    return limit.allows(committed);
  }

  boolean isExceededBy(Collection<Attempt> inFlight) {
    return !inFlight.isEmpty() && !limit.allows(total(inFlight, this::soFar));
  }

  private Map<String, BigDecimal> total(
      Collection<Attempt> inFlight, Function<Attempt, BigDecimal> cost) {
    Work work = batch.plan().work();
    Map<String, BigDecimal> total = new HashMap<>();
    for (int i = 0; i < work.arms().size(); i++) {
      Arm arm = work.arms().get(i);
      List<Duration> leases =
          new Meters(batch).read(arm.name(), pacer.now().plus(isHourly(arm) ? RELEASE : LOOK));
      BigDecimal leased = sum(leases.stream().map(time -> bill(arm, time)));
      BigDecimal flying = sum(inFlight.stream().filter(each -> each.arm().equals(arm)).map(cost));
      // The attempts on a kept machine are only shares of its lease.
      boolean kept = arm.machine().lease().isPresent() && work.warm();
      BigDecimal own = kept ? leased : batch.journalState().spent(i).add(flying).max(leased);
      total.merge(price(arm).currency(), own, BigDecimal::add);
    }
    return total;
  }

  /**
   * What starting the attempt would add to the total. A machine that is already leased has had its
   * billing minimum counted.
   */
  private BigDecimal added(Attempt attempt) {
    if (!drivers.of(attempt.arm()).reusesLease(attempt)) {
      return expected(attempt);
    }
    return isHourly(attempt.arm())
        ? BigDecimal.ZERO
        : dearest.getOrDefault(cellAndArm(attempt), BigDecimal.ZERO);
  }

  private static boolean isHourly(Arm arm) {
    return price(arm).rounding() == Rounding.HOUR;
  }

  /**
   * The arm's price. Every arm has one here, because a limit is refused for a batch with an
   * unpriced arm.
   */
  private static Price price(Arm arm) {
    return requireNonNull(arm.price());
  }

  private static BigDecimal sum(Stream<BigDecimal> amounts) {
    return amounts.reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private BigDecimal expected(Attempt attempt) {
    BigDecimal onArm = dearest.getOrDefault(List.of(attempt.arm().name()), BigDecimal.ZERO);
    Workload workload = attempt.workload();
    int jobs = dearest.containsKey(cellAndArm(attempt)) ? workload.jobs() : workload.mostJobs();
    return dearest
        .getOrDefault(cellAndArm(attempt), onArm)
        .max(bill(attempt.arm(), Duration.ZERO).multiply(BigDecimal.valueOf(jobs)));
  }

  private BigDecimal soFar(Attempt attempt) {
    return accrued(drivers.of(attempt.arm()), attempt, age.apply(attempt));
  }

  private static BigDecimal bill(Arm arm, Duration time) {
    Price price = arm.price();
    return price == null ? BigDecimal.ZERO : price.bill(time).amount();
  }

  private static List<String> cellAndArm(Attempt attempt) {
    return List.of(
        attempt.arm().name(), attempt.workload().fixtureName(), attempt.workload().scenarioName());
  }
}
