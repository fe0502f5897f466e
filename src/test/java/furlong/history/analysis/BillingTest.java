package furlong.history.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furlong.history.OwnTerms;
import furlong.testing.Cli;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BillingTest {
  private static final String OWN =
      """
      [[table]]
      as_of = "2020-01-01"
      [[table.runner]]
      label = "%s"
      provider = "us"
      arch = "x86_64"
      vcpus = 2
      usd_per_minute = 0.001
      rounding = "minute"
      source = "our contract"
      """;

  @TempDir Path home;

  private Billing billing(Path directory, long freeMinutes, String... prices) throws IOException {
    OutputStream none = OutputStream.nullOutputStream();
    return new OwnTerms(directory, List.of(prices), freeMinutes)
        .billing(new Cli(home).environment(none, none));
  }

  private static Spend spend(Billing billing, Waiver waiver, int seconds, String labels) {
    Usage usage = new Usage();
    usage.add(billing.tariff(List.of(labels.split(",")), waiver), seconds, null);
    return usage.spend();
  }

  private static BigDecimal minute(Billing billing, String labels) {
    return spend(billing, null, 60, labels).cost();
  }

  @Test
  void everyKindOfRunnerHasItsListPrice() throws IOException {
    Billing billing = billing(null, 0);
    Map.ofEntries(
            Map.entry("Ubuntu-22.04", "0.006"),
            Map.entry("ubuntu-22.04-arm", "0.005"),
            Map.entry("ubuntu-slim", "0.002"),
            Map.entry("windows-2022", "0.010"),
            Map.entry("macos-14", "0.062"),
            Map.entry("xcode-27", "0.062"),
            Map.entry("xcode-27-xlarge", "0.102"),
            Map.entry("windows-11-vs2026-arm", "0.010"),
            Map.entry("windows-11-arm64-16core", "0.050"),
            Map.entry("ubuntu-24.04-4core-gpu", "0.052"),
            Map.entry("windows-2025-gpu-t4-4-core", "0.102"),
            Map.entry("macos-14-large", "0.077"),
            Map.entry("macos-15-xlarge", "0.102"),
            Map.entry("ubuntu-24.04-64core", "0.162"),
            Map.entry("ubuntu-22.04-16-cores-arm", "0.026"),
            Map.entry("windows-latest-8-cores", "0.042"),
            Map.entry("blacksmith-8vcpu-ubuntu-2204", "0.016"),
            Map.entry("depot-ubuntu-22.04-16", "0.048"),
            Map.entry(
                "nscloud-ubuntu-22.04-amd64-4x16-with-cache,nscloud-cache-size-20gb", "0.012"),
            Map.entry("ubicloud-standard-8", "0.005"))
        .forEach(
            (label, price) ->
                assertThat(minute(billing, label)).as(label).isEqualByComparingTo(price));
    assertThat(spend(billing, null, 60, "self-hosted,ubuntu-latest").isUnpriced()).isTrue();
  }

  @Test
  void onlyAStandardRunnerIsWaived() throws IOException {
    Billing billing = billing(null, 0);
    Spend free = spend(billing, Waiver.PUBLIC_REPOSITORY, 61, "macos-14");
    assertThat(free.cost()).isZero();
    assertThat(free.listValue()).isEqualByComparingTo("0.124");
    assertThat(spend(billing, Waiver.PUBLIC_REPOSITORY, 61, "ubuntu-latest-4-cores").cost())
        .isEqualByComparingTo("0.024");
    assertThat(Waiver.of("x", "dynamic/dependabot/dependabot-updates", false))
        .isEqualTo(Waiver.DEPENDABOT);
    assertThat(Waiver.of("pages build and deployment", "", null)).isEqualTo(Waiver.PAGES);
    assertThat(Waiver.of("Dependabot Updates", ".github/workflows/x.yml", null)).isNull();
  }

  @Test
  void freeMinutesPayForStandardRunnersByTheirPrice() throws IOException {
    Billing billing = billing(null, 100);
    Spend larger = spend(billing, null, 600, "ubuntu-latest-4-cores");
    assertThat(billing.due(larger.plus(spend(billing, null, 600, "windows-latest"))))
        .isEqualByComparingTo("0.12");
    assertThat(billing.due(spend(billing, null, 600, "macos-14"))).isEqualByComparingTo("0.02");
  }

  @Test
  void aTypedPriceWinsAndKeepsTheListedRule() throws IOException {
    Billing billing =
        billing(
            null,
            0,
            "depot-ubuntu-24.04=0.06",
            "self-hosted=$0.01",
            "GPU=0.5",
            "self-hosted, arm64=.002",
            "cpu=4=0.3");
    assertThat(spend(billing, null, 30, "depot-ubuntu-22.04").cost()).isEqualByComparingTo("0.03");
    assertThat(minute(billing, "self-hosted,linux")).isEqualByComparingTo("0.01");
    assertThat(minute(billing, "self-hosted,gpu")).isEqualByComparingTo("0.5");
    assertThat(minute(billing, "ARM64,linux,self-hosted")).isEqualByComparingTo("0.002");
    assertThat(minute(billing, "cpu=4")).isEqualByComparingTo("0.3");
    assertThatThrownBy(() -> billing(null, 0, "box=0,5")).hasMessageContaining("big-box=0.016");
  }

  @Test
  void ownPricesAddToTheBundledOnesAndNeedNoSuite() throws IOException {
    Cli user = new Cli(home);
    user.write("prices/pricing.toml", OWN.formatted("box"));
    Billing named = billing(Path.of("prices"), 0);
    assertThat(minute(named, "box")).isEqualByComparingTo("0.001");
    assertThat(minute(named, "ubuntu-latest")).isEqualByComparingTo("0.006");

    user.write("pricing.toml", OWN.formatted("ubuntu-latest"));
    Billing here = billing(null, 0);
    assertThat(minute(here, "ubuntu-22.04")).isEqualByComparingTo("0.001");
    assertThat(spend(here, Waiver.PAGES, 60, "ubuntu-latest").cost()).isZero();

    user.write("pricing.toml", "[plans]\npro = 20\n");
    assertThat(minute(billing(null, 0), "ubuntu-latest")).isEqualByComparingTo("0.006");
  }
}
