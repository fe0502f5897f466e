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
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Reads pricing.toml. */
final class PricingFile {
  private static final List<String> AMOUNTS = List.of("usd_per_minute", "per_minute", "per_hour");

  private static final String SIZE = "{size}";

  private PricingFile() {}

  static PriceList read(Section file) {
    List<PriceList.Row> rows = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    for (Section table : file.sections("table")) {
      LocalDate asOf = day(table);
      for (String kind : List.of("runner", "machine")) {
        for (Section entry : table.sections(kind)) {
          for (PriceList.Row row : rows(entry, kind.equals("runner"), asOf)) {
            rows.add(row);
            String label = row.price().label();
            if (!seen.add(List.of(kind, asOf, label.toLowerCase(Locale.ROOT)))) {
              entry.problem(
                  "label", "\"" + label + "\" has two prices dated " + asOf + "; remove one");
            }
          }
          entry.finish();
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

  /** One size of an entry. Its name stands for {@code {size}} in the label. */
  private record Size(String name, String label, int vcpus, BigDecimal perHour) {}

  private static List<PriceList.Row> rows(Section entry, boolean runner, LocalDate asOf) {
    List<Size> sizes = sizes(entry);
    String provider = entry.string("provider");
    entry.require("arch");
    String arch = entry.choice("arch", List.of("x86_64", "aarch64"), name -> name);
    entry.require("rounding");
    Rounding rounding = entry.choice("rounding", List.of(Rounding.values()), Rounding::key);
    String currency = currency(entry);
    Duration minimum = Duration.ofSeconds(requireNonNullElse(entry.integer("minimum_s", 0), 0));
    String source = entry.string("source");
    String note = entry.optionalString("note");
    boolean byDefault = entry.flag("default", true);
    boolean standard = entry.flag("standard", false);
    String matches = entry.optionalString("matches");
    return sizes.stream()
        .map(
            size ->
                new PriceList.Row(
                    new Price(
                        size.label(),
                        provider,
                        requireNonNullElse(arch, ""),
                        size.vcpus(),
                        size.perHour(),
                        currency,
                        requireNonNullElse(rounding, Rounding.MINUTE),
                        minimum,
                        asOf,
                        source,
                        note),
                    runner,
                    byDefault,
                    standard,
                    matches == null ? null : pattern(entry, matches.replace(SIZE, size.name()))))
        .toList();
  }

  private static List<Size> sizes(Section entry) {
    Section sizes = entry.section("sizes");
    if (sizes == null) {
      String label = entry.name("label");
      entry.require("vcpus");
      return List.of(
          new Size("", label, requireNonNullElse(entry.integer("vcpus", 1), 0), perHour(entry)));
    }
    String label = entry.string("label");
    if (!label.contains(SIZE) || !Section.isName(label.replace(SIZE, "1"))) {
      entry.problem("label", "with \"sizes\", give a label such as \"big-{size}-cores\"");
      return List.of();
    }
    List<Size> all = new ArrayList<>();
    for (String name : sizes.keys()) {
      if (name.matches("[1-9]\\d{0,3}(x\\d{1,4})?")) {
        int vcpus = Integer.parseInt(name.replaceFirst("x.*", ""));
        all.add(new Size(name, label.replace(SIZE, name), vcpus, perHour(sizes, name)));
      } else {
        sizes.problem(name, "\"" + name + "\" is not a size; give the vCPUs, such as 8 or 8x32");
      }
    }
    return all;
  }

  private static @Nullable Pattern pattern(Section entry, String text) {
    try {
      return Pattern.compile(text, Pattern.CASE_INSENSITIVE);
    } catch (PatternSyntaxException e) {
      entry.problem("matches", "\"matches\" is not a regular expression: " + e.getDescription());
      return null;
    }
  }

  private static BigDecimal perHour(Section entry) {
    List<String> given = AMOUNTS.stream().filter(key -> entry.value(key) != null).toList();
    if (given.size() != 1) {
      entry.problem("", "a price needs exactly one of " + String.join(", ", AMOUNTS));
      return BigDecimal.ZERO;
    }
    return perHour(entry, given.get(0));
  }

  private static BigDecimal perHour(Section entry, String key) {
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
