package furlong.batch.plan;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import furlong.model.Cost;
import furlong.support.input.BadInputException;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The most that a batch may cost in each currency. Currencies are never converted. */
public record CostLimit(@JsonIgnore Map<String, BigDecimal> amounts) {
  private static final Pattern AMOUNT =
      Pattern.compile("([A-Z]{3})?\\h*(\\d{1,12}(?:\\.\\d{1,12})?|\\.\\d{1,12})\\h*([A-Z]{3})?");

  public CostLimit {
    amounts = Collections.unmodifiableMap(new TreeMap<>(amounts));
  }

  /** A journal keeps dollars apart, because 0.1.0 knew no other currency. */
  @JsonCreator
  static CostLimit stored(
      @JsonProperty("maxUsd") @Nullable BigDecimal dollars,
      @JsonProperty("maxOtherCurrencies") @Nullable Map<String, BigDecimal> others) {
    Map<String, BigDecimal> amounts = new TreeMap<>(requireNonNullElse(others, Map.of()));
    if (dollars != null) {
      amounts.put(Cost.USD, dollars);
    }
    return new CostLimit(amounts);
  }

  @JsonProperty("maxUsd")
  @Nullable BigDecimal dollars() {
    return amounts.get(Cost.USD);
  }

  @JsonProperty("maxOtherCurrencies")
  @Nullable Map<String, BigDecimal> otherCurrencies() {
    Map<String, BigDecimal> others = new TreeMap<>(amounts);
    others.remove(Cost.USD);
    return others.isEmpty() ? null : others;
  }

  /** Reads {@code 5EUR}, {@code €5} or {@code 5 eur, 10 usd}. */
  public static CostLimit parse(String typed) {
    Map<String, BigDecimal> amounts = new TreeMap<>();
    for (String part :
        typed.toUpperCase(Locale.ROOT).replace("€", "EUR").replace("$", "USD").split(",", -1)) {
      Matcher amount = AMOUNT.matcher(part.strip());
      if (!amount.matches()
          || (amount.group(1) == null) == (amount.group(3) == null)
          || amounts.put(
                  amount.group(amount.group(1) == null ? 3 : 1), new BigDecimal(amount.group(2)))
              != null) {
        throw new BadInputException(
            "--max-cost is \""
                + typed
                + "\"; give one amount for each currency, such as 2.50EUR or 5EUR,10USD");
      }
    }
    return new CostLimit(amounts);
  }

  /** This limit, with the other's amount for each currency that it has. */
  public CostLimit with(CostLimit other) {
    Map<String, BigDecimal> both = new TreeMap<>(amounts);
    both.putAll(other.amounts);
    return new CostLimit(both);
  }

  /** Whether these amounts, by currency, are within the limit. */
  public boolean allows(Map<String, BigDecimal> costs) {
    return costs.entrySet().stream()
        .allMatch(
            cost ->
                cost.getValue().compareTo(amounts.getOrDefault(cost.getKey(), BigDecimal.ZERO))
                    <= 0);
  }

  /** The option that sets such a limit. */
  public String option() {
    return amounts.size() == 1 && amounts.containsKey("USD") ? "--max-usd" : "--max-cost";
  }

  /** The arguments that would allow as much again. */
  public String doubled() {
    boolean dollars = option().equals("--max-usd");
    return option()
        + " "
        + amounts.entrySet().stream()
            .map(
                most ->
                    most.getValue().add(most.getValue()).stripTrailingZeros().toPlainString()
                        + (dollars ? "" : most.getKey()))
            .collect(Collectors.joining(","));
  }

  /** The limit in words, such as {@code 5 EUR or 10 USD}. */
  public String describe() {
    return amounts.entrySet().stream()
        .map(most -> most.getValue().stripTrailingZeros().toPlainString() + " " + most.getKey())
        .collect(Collectors.joining(" or "));
  }
}
