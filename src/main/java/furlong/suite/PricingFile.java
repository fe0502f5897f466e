package furlong.suite;

import static java.util.Objects.requireNonNullElse;

import furlong.model.Cost;
import furlong.model.Price;
import furlong.model.PriceList;
import furlong.model.Rounding;
import furlong.support.time.Days;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads pricing.toml. */
final class PricingFile {
  private static final List<String> AMOUNTS = List.of("usd_per_minute", "per_minute", "per_hour");

  private PricingFile() {}

  static PriceList read(Section file) {
    List<PriceList.Row> rows = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    for (Section table : file.sections("table")) {
      LocalDate asOf = day(table);
      for (String kind : List.of("runner", "machine")) {
        for (Section entry : table.sections(kind)) {
          boolean runner = kind.equals("runner");
          Price price = price(entry, asOf);
          rows.add(new PriceList.Row(price, runner, entry.flag("default", true)));
          entry.finish();
          if (!seen.add(List.of(kind, asOf, price.label().toLowerCase(Locale.ROOT)))) {
            entry.problem(
                "label", "\"" + price.label() + "\" has two prices dated " + asOf + "; remove one");
          }
        }
      }
      table.finish();
    }
    file.finish();
    return new PriceList(rows);
  }

  private static LocalDate day(Section table) {
    String text = String.valueOf(table.value("as_of"));
    Optional<LocalDate> day = Days.parse(text);
    if (table.require("as_of") && day.isEmpty()) {
      table.problem("as_of", Days.problem(text));
    }
    return day.orElse(LocalDate.EPOCH);
  }

  private static Price price(Section entry, LocalDate asOf) {
    String label = entry.name("label");
    String provider = entry.string("provider");
    entry.require("arch");
    String arch = entry.choice("arch", List.of("x86_64", "aarch64"), name -> name);
    entry.require("vcpus");
    Integer vcpus = entry.integer("vcpus", 1);
    entry.require("rounding");
    Rounding rounding = entry.choice("rounding", List.of(Rounding.values()), Rounding::key);
    return new Price(
        label,
        provider,
        requireNonNullElse(arch, ""),
        requireNonNullElse(vcpus, 0),
        perHour(entry),
        currency(entry),
        requireNonNullElse(rounding, Rounding.MINUTE),
        Duration.ofSeconds(requireNonNullElse(entry.integer("minimum_s", 0), 0)),
        asOf,
        entry.string("source"),
        entry.optionalString("note"));
  }

  private static BigDecimal perHour(Section entry) {
    List<String> given = AMOUNTS.stream().filter(key -> entry.value(key) != null).toList();
    if (given.size() != 1) {
      entry.problem("", "a price needs exactly one of " + String.join(", ", AMOUNTS));
      return BigDecimal.ZERO;
    }
    String key = given.get(0);
    // The shortest decimal that reads back as a double is the decimal that was typed.
    String text = String.valueOf(entry.value(key)).strip();
    if (!text.matches("\\d{1,9}(\\.\\d{1,20})?(E-?\\d{1,2})?")) {
      entry.problem(
          key, "\"" + key + "\" is " + text + "; it must be a number of 0 or more, such as 0.006");
      return BigDecimal.ZERO;
    }
    return new BigDecimal(text).multiply(BigDecimal.valueOf(key.equals("per_hour") ? 1 : 60));
  }

  private static String currency(Section entry) {
    if (entry.value("per_minute") != null || entry.value("per_hour") != null) {
      entry.require("currency");
    }
    String currency =
        requireNonNullElse(entry.optionalString("currency"), Cost.USD).toUpperCase(Locale.ROOT);
    if (!currency.matches("[A-Z]{3}")) {
      entry.problem(
          "currency", "\"" + currency + "\" is not a currency's code; use one such as USD or EUR");
    } else if (entry.value("usd_per_minute") != null && !currency.equals(Cost.USD)) {
      entry.problem(
          "currency", "usd_per_minute is in dollars; use per_minute for a price in " + currency);
    }
    return currency;
  }
}
