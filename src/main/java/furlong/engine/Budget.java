package furlong.engine;

import furlong.model.Arm;
import furlong.model.Cost;
import furlong.model.Measurement;
import furlong.model.Price;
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
 * The {@code --max-usd} guard. It counts what finished, and what is in flight as if it had been
 * working all along. Where an arm's leases have cost more than its attempts, it counts those.
 */
final class Budget {
  /** How often the guard looks at attempts in flight, and so how far ahead it prices them. */
  static final Duration LOOK = Duration.ofSeconds(1);

  private final BigDecimal limit;
  private final Batch batch;
  private final Drivers drivers;
  private final Pacer pacer;
  private final Function<Attempt, Duration> age;
  private final Map<List<String>, BigDecimal> dearest = new HashMap<>();

  Budget(
      BigDecimal limit,
      Batch batch,
      Drivers drivers,
      Pacer pacer,
      Function<Attempt, Duration> age) {
    this.limit = limit;
    this.batch = batch;
    this.drivers = drivers;
    this.pacer = pacer;
    this.age = age;
    batch
        .history()
        .finished()
        .values()
        .forEach(done -> learn(batch.attempt(done.key()), done.measurements().get(0)));
  }

  static BigDecimal dollars(@Nullable Cost cost) {
    return cost != null && cost.currency().equals(Cost.USD) ? cost.amount() : BigDecimal.ZERO;
  }

  /** The most that an attempt in flight can have cost by the next look. */
  static BigDecimal accrued(Driver driver, Attempt attempt, Duration age) {
    return driver.accruedUsd(attempt).orElseGet(() -> bill(attempt.arm(), age.plus(LOOK)));
  }

  void learn(Attempt attempt, Measurement measurement) {
    dearest.merge(cellAndArm(attempt), dollars(measurement.cost()), BigDecimal::max);
    dearest.merge(List.of(attempt.arm().name()), dollars(measurement.cost()), BigDecimal::max);
  }

  /**
   * Whether a round fits beside those in flight. Until each arm has shown a cost, only one round
   * flies.
   */
  boolean allows(List<Attempt> round, Collection<Attempt> inFlight) {
    if (!inFlight.isEmpty()
        && !round.stream()
            .allMatch(attempt -> dearest.containsKey(List.of(attempt.arm().name())))) {
      return false;
    }
    BigDecimal committed = total(inFlight, attempt -> expected(attempt).max(soFar(attempt)));
    return committed.add(sum(round.stream().map(this::expected))).compareTo(limit) <= 0;
  }

  boolean isExceededBy(Collection<Attempt> inFlight) {
    return !inFlight.isEmpty() && total(inFlight, this::soFar).compareTo(limit) > 0;
  }

  private BigDecimal total(Collection<Attempt> inFlight, Function<Attempt, BigDecimal> cost) {
    Map<String, List<Duration>> leases = new Meters(batch).read(pacer.now().plus(LOOK));
    List<Arm> arms = batch.plan().work().arms();
    BigDecimal total = BigDecimal.ZERO;
    for (int i = 0; i < arms.size(); i++) {
      Arm arm = arms.get(i);
      BigDecimal flying = sum(inFlight.stream().filter(each -> each.arm().equals(arm)).map(cost));
      BigDecimal leased =
          sum(leases.getOrDefault(arm.name(), List.of()).stream().map(time -> bill(arm, time)));
      total = total.add(batch.history().spentUsd(i).add(flying).max(leased));
    }
    return total;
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
    return price == null ? BigDecimal.ZERO : dollars(price.bill(time));
  }

  private static List<String> cellAndArm(Attempt attempt) {
    return List.of(
        attempt.arm().name(), attempt.workload().fixtureName(), attempt.workload().scenarioName());
  }
}
