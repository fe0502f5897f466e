package furlong.history.analysis;

import furlong.model.Arm;
import furlong.model.Cost;
import furlong.model.Filter;
import furlong.model.Measurement;
import furlong.model.Price;
import furlong.model.PriceList;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Today's terms for a user's jobs: the tariff of each runner, and the plan's free minutes. It is in
 * one currency, and a price in another counts as none.
 */
public final class Billing {
  /** A free minute is a minute on this runner. Others use them up in proportion to their price. */
  private static final String FREE_MINUTE = "ubuntu-latest";

  private static final String GITHUB = "github";

  private final PriceList prices;
  private final List<Arm> arms;
  private final LocalDate today;
  private final long freeMinutes;
  private final String currency;
  private final Map<List<String>, Arm> armsByLabels = new LinkedHashMap<>();
  private final Map<List<@Nullable Object>, Tariff> tariffs = new HashMap<>();

  /**
   * The terms begin in dollars. Of the arms, those of kind github name runners and can have prices.
   */
  public Billing(PriceList prices, List<Arm> arms, LocalDate today, long freeMinutes) {
    this(prices, arms, today, freeMinutes, Cost.USD);
  }

  private Billing(
      PriceList prices, List<Arm> arms, LocalDate today, long freeMinutes, String currency) {
    this.prices = prices;
    this.arms = arms;
    this.today = today;
    this.freeMinutes = freeMinutes;
    this.currency = currency;
    for (Arm arm : arms) {
      labels(arm).ifPresent(labels -> armsByLabels.putIfAbsent(labels, arm));
    }
  }

  /** The same terms, in the currency in which most jobs are priced. */
  Billing inCurrencyOf(Map<List<String>, Long> jobsByLabels) {
    Map<String, Long> jobs = new TreeMap<>();
    jobsByLabels.forEach(
        (labels, count) ->
            price(Filter.names(labels))
                .ifPresent(price -> jobs.merge(price.currency(), count, Long::sum)));
    String most =
        jobs.isEmpty()
            ? Cost.USD
            : Collections.max(jobs.entrySet(), Map.Entry.comparingByValue()).getKey();
    return new Billing(prices, arms, today, freeMinutes, most);
  }

  public String currency() {
    return currency;
  }

  public Billing withFreeMinutes(long minutes) {
    return new Billing(prices, arms, today, minutes, currency);
  }

  public long freeMinutes() {
    return freeMinutes;
  }

  /** The tariff of a job with these labels. A waiver holds only on a standard runner. */
  public Tariff tariff(List<String> labels, @Nullable Waiver waiver) {
    return tariffs.computeIfAbsent(
        Arrays.asList(labels, waiver),
        unseen -> {
          List<String> key = Filter.names(labels);
          Optional<Price> price = price(key);
          boolean standard = key.size() == 1 && prices.isStandard(key.get(0));
          String runner =
              price
                  .map(Price::label)
                  .orElse(key.isEmpty() ? Measurement.UNKNOWN : String.join(",", key));
          return new Tariff(
              runner,
              Tariff.system(key),
              price.filter(each -> each.currency().equals(currency)).orElse(null),
              standard,
              standard ? waiver : null);
        });
  }

  /** The tariff behind an arm's name, which is its label unless arms.toml says otherwise. */
  public Tariff named(String arm, @Nullable Waiver waiver) {
    return tariff(labelsOf(arm), waiver);
  }

  /** What {@code runs-on} must say for a job to run on this arm. */
  public List<String> labelsOf(String arm) {
    return arms.stream()
        .filter(each -> each.name().equalsIgnoreCase(arm))
        .flatMap(each -> labels(each).stream())
        .findFirst()
        .orElse(List.of(arm));
  }

  /** The name of every runner that is declared or has a price. */
  public List<String> runners() {
    return armsByLabels.values().stream().map(Arm::name).toList();
  }

  /** What is left to pay for a month's spend, once the plan's free minutes are used. */
  public BigDecimal due(Spend month) {
    BigDecimal free =
        prices
            .runner(FREE_MINUTE, today)
            .filter(price -> price.currency().equals(currency))
            .map(price -> price.amountFor(Duration.ofMinutes(freeMinutes)))
            .orElse(BigDecimal.ZERO);
    return month.cost().subtract(free.min(month.standard()));
  }

  /** A part of a month's spend, less its share of the free minutes. */
  public Spend due(Spend part, Spend month) {
    BigDecimal free = month.cost().subtract(due(month));
    return free.signum() == 0
        ? part
        : part.lessFree(
            free.multiply(part.standard()).divide(month.standard(), MathContext.DECIMAL64));
  }

  /** The user's own prices for these jobs that are dated after today, and so do not apply yet. */
  public List<Price> ownPricesToCome(Set<List<String>> labelsOfJobs) {
    return prices.ownRunners().stream()
        .filter(row -> row.price().asOf().isAfter(today) && isUsed(row, labelsOfJobs))
        .map(PriceList.Row::price)
        .toList();
  }

  /** The labels that only the user has priced, and that none of these jobs has. */
  public List<String> ownPricesUnused(Set<List<String>> labelsOfJobs) {
    List<String> listed = prices.bundled().runnerLabels();
    return prices.ownRunners().stream()
        .filter(row -> !listed.contains(row.price().label()) && !isUsed(row, labelsOfJobs))
        .map(row -> row.price().label())
        .distinct()
        .toList();
  }

  private boolean isUsed(PriceList.Row row, Set<List<String>> labelsOfJobs) {
    return labelsOfJobs.stream()
        .map(Filter::names)
        .anyMatch(
            labels ->
                labels.stream().anyMatch(row::isFor)
                    || labels.containsAll(Filter.names(List.of(row.price().label())))
                    || price(labels).filter(price -> row.isFor(price.label())).isPresent()
                    || Optional.ofNullable(armsByLabels.get(labels))
                        .filter(arm -> row.isFor(arm.name()))
                        .isPresent());
  }

  private Optional<Price> price(List<String> labels) {
    if (labels.size() == 1) {
      return prices.listedRunner(labels.get(0), today).or(() -> armPrice(labels));
    }
    return prices.runnerLabels().stream()
        .filter(listed -> listed.contains(",") && labels.containsAll(Filter.names(List.of(listed))))
        .max(Comparator.comparingInt(listed -> Filter.names(List.of(listed)).size()))
        .flatMap(listed -> prices.listedRunner(listed, today))
        .or(() -> armPrice(labels))
        .or(() -> priceOfOne(labels));
  }

  private Optional<Price> armPrice(List<String> labels) {
    return Optional.ofNullable(armsByLabels.get(labels)).map(Arm::price);
  }

  /**
   * Among several labels, the dearest is the one that tells most, as {@code gpu} does beside {@code
   * self-hosted}. GitHub's runners have one label, so a job with more is not on them.
   */
  private Optional<Price> priceOfOne(List<String> labels) {
    return labels.stream()
        .flatMap(label -> prices.listedRunner(label, today).stream())
        .filter(price -> !price.provider().equals(GITHUB))
        .max(Comparator.comparing(Price::perHour));
  }

  private static Optional<List<String>> labels(Arm arm) {
    return arm.machine()
        .runsOn()
        .map(
            on ->
                Filter.names(
                    Stream.concat(on.labels().stream(), Stream.ofNullable(on.group())).toList()));
  }
}
