package furlong.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.model.Cost;
import furlong.model.Price;
import furlong.model.PriceList;
import furlong.model.Rounding;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The prices for a user's own CI: the bundled ones, with the user's laid over them. */
final class OwnPrices {
  static final String FILE = "pricing.toml";

  private OwnPrices() {}

  /**
   * Later sources win: the bundled table, the configuration directory's, the suite's or else the
   * current directory's, and {@code --price}.
   */
  static PriceList read(
      SuiteLocation suite,
      List<String> typed,
      LocalDate today,
      Environment environment,
      Problems problems)
      throws IOException {
    Path configured = environment.configDirectory().resolve(FILE);
    Path here = environment.directory().resolve(FILE);
    List<Section> files = new ArrayList<>();
    files.add(TomlFile.read(configured, configured.toString(), problems));
    if (!suite.bundled()) {
      files.add(suite.read(FILE, problems));
    } else if (pricesRunners(here)) {
      files.add(TomlFile.read(here, FILE, problems));
    }
    PriceList prices = PricingFile.read(SuiteLocation.ofBundled().read(FILE, problems));
    for (Section file : files) {
      prices = prices.withOwn(PricingFile.read(file).rows());
    }
    for (String option : typed) {
      prices = prices.withOwn(row(option, prices, today, problems).stream().toList());
    }
    return prices;
  }

  /**
   * Whether the file prices CI runners. A project's own pricing.toml may well be about what the
   * project sells.
   */
  private static boolean pricesRunners(Path file) throws IOException {
    String text = Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    // TOML has several spellings of a list of tables, and the file may have a mistake that is to be
    // reported.
    return text.contains("table.runner")
        || (text.contains("runner") && (text.contains("as_of") || text.contains("usd_per_minute")));
  }

  /**
   * The row for one {@code --price}. A label that is already listed keeps its size and its billing
   * rule.
   */
  private static Optional<PriceList.Row> row(
      String option, PriceList listed, LocalDate today, Problems problems) {
    // RunsOn's labels have equals signs of their own.
    int equals = option.lastIndexOf('=');
    String label = option.substring(0, Math.max(0, equals)).strip().replaceAll("\\s*,\\s*", ",");
    String amount = option.substring(equals + 1).strip().replaceFirst("^\\$", "");
    if (label.isEmpty() || !amount.matches("\\d{1,9}(\\.\\d{1,20})?|\\.\\d{1,20}")) {
      problems.add(
          "--price "
              + option
              + ": give a runner's label and its price in dollars a minute, such as big-box=0.016");
      return Optional.empty();
    }
    Optional<Price> known = listed.runner(label, today);
    Price price =
        new Price(
            label,
            known.map(Price::provider).orElse("own"),
            known.map(Price::arch).orElse("unknown"),
            known.map(Price::vcpus).orElse(0),
            new BigDecimal(amount).multiply(BigDecimal.valueOf(60)),
            Cost.USD,
            known.map(Price::rounding).orElse(Rounding.MINUTE),
            known.map(Price::minimum).orElse(Duration.ZERO),
            today,
            "--price",
            null);
    return Optional.of(new PriceList.Row(price, true, false));
  }
}
