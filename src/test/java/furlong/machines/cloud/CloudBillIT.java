package furlong.machines.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.machines.shell.Sshd;
import furlong.machines.shell.Watch;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No bill is lost from sight, and none passes its limit. */
@Timeout(240)
class CloudBillIT {
  @TempDir Path home;
  private Cli user;

  @BeforeEach
  void start() {
    user = new Cli(home.resolve("ada")).env("FURLONG_OWNER", "ada");
    user.git("init");
  }

  @ParameterizedTest
  @CsvSource({
    "hetzner, HCLOUD_TOKEN, " + HetznerDialect.OTHER_PROJECT + ", " + HetznerDialect.RENEWED_TOKEN,
    "aws, AWS_ACCESS_KEY_ID, " + MotoApi.OTHER_ACCOUNT + ", renewed-key-id"
  })
  void onlyTheAccountThatMadeALeaseCanSayThatItIsGone(
      String provider, String variable, String foreign, String renewed) throws Exception {
    try (CloudStandIn cloud = CloudStandIn.start(provider, user)) {
      killWithAMachineUp(provider);
      user.env(variable, foreign);
      Cli.Result wrong = user.run("clean").exits(1);
      assertThat(wrong.out()).doesNotContain("Removed", "Nothing");
      assertThat(wrong.err()).contains("may still be billed");
      user.run("resume").refuses("may still be billed");
      user.unset(variable).run("clean").exits(1);
      assertThat(user.run("bench", "report").err()).contains("is still open");

      user.env(variable, renewed).run("clean").succeeds();
      assertThat(cloud.inventory()).isEmpty();
      assertThat(user.run("bench", "report").err()).doesNotContain("is still open");
    }
  }

  @ParameterizedTest
  @CsvSource({"hetzner, 0.2832 EUR", "aws, USD"})
  void anotherOwnersMachineIsListedAndRemovedOnlyOnRequestOnceExpired(String provider, String cost)
      throws Exception {
    Cli colleague = new Cli(home.resolve("grace")).env("FURLONG_OWNER", "grace");
    try (CloudStandIn cloud = CloudStandIn.start(provider, user)) {
      cloud.introduce(colleague);
      killWithAMachineUp(provider);
      assertThat(colleague.run("clean", "--expired").succeeds().out())
          .contains("owned by ada", "not yet expired")
          .doesNotContain("Nothing", "Removed");
      colleague.pacer(new HastyPacer(Duration.ofMinutes(200)));
      assertThat(colleague.run("clean").succeeds().out())
          .contains("3 h 2", cost + " so far, expired", "clean --expired");
      assertThat(cloud.inventory()).isNotEmpty();
      assertThat(colleague.run("clean", "--expired").succeeds().out()).contains("Removed");
      assertThat(cloud.inventory()).isEmpty();
      user.run("clean").succeeds();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLimitInEurosCountsEachServerWhetherItStartsOrNot(boolean starts) throws Exception {
    try (CloudStandIn cloud = CloudStandIn.start("hetzner", user)) {
      if (!starts) {
        cloud.neverStart();
      }
      assertThat(run("--provider hetzner --repeats 2 --max-cost 0.1EUR").exits(1).err())
          .contains("more would pass --max-cost");
      assertThat(cloud.made()).hasSize(1);
      user.run("resume").exits(1);
      assertThat(cloud.made()).hasSize(1);
      user.run("resume", "--max-cost", "€0.15").exits(starts ? 0 : 1);
      assertThat(cloud.made()).hasSize(2);
    }
  }

  @Test
  void aWarmServerIsPaidForOnceAndItsReplacementAgain() throws Exception {
    try (CloudStandIn cloud = CloudStandIn.start("hetzner", user)) {
      String batch = "--provider hetzner --repeats 3 --warm --max-cost 0.0708EUR";
      run(batch).succeeds();
      Path pid = home.resolve("pid");
      Process furlong = hanging(batch, pid);
      cloud.halt(cloud.made().get(1));
      assertThat(furlong.waitFor()).isEqualTo(1);
      assertThat(user.read("../output.txt")).contains("more would pass --max-cost");
      assertThat(cloud.made()).hasSize(2);
    }
  }

  @Test
  void hetznersOwnNetPriceForTheLocationIsUsed() throws Exception {
    Sshd.arms(user, "name = 'far'\nkind = 'hetzner'\nregion = 'SIN'");
    String plan = "--providers hetzner,far --dry-run";
    assertThat(run(plan).succeeds().out())
        .contains("at least 0.0697 EUR", "far (hetzner): no price");
    try (CloudStandIn cloud = CloudStandIn.start("hetzner", user)) {
      assertThat(run(plan).succeeds().out()).contains("at least 0.0708 EUR", "at least 0.1108 EUR");
      run(plan + " --max-usd 5").refuses("--max-cost 5EUR");
      Suites.write(user, "true");
      Suites.price(user, "per_hour = 0.05\ncurrency = 'USD'\nrounding = 'hour'", "ccx13");
      assertThat(run(plan).succeeds().out()).contains("at least 0.05 USD");
      assertThat(cloud.made()).isEmpty();
    }
  }

  private Cli.Result run(String options) {
    return user.run(("bench run " + options + " -- true").split(" "));
  }

  private void killWithAMachineUp(String provider) throws Exception {
    hanging("--provider " + provider, home.resolve("pid")).destroyForcibly().waitFor();
  }

  private Process hanging(String options, Path pid) throws Exception {
    Sshd.script(home.resolve("hang"), "echo $$ >" + pid + "; sleep 600");
    Process furlong =
        Watch.start(user, ("bench run " + options + " -- " + home.resolve("hang")).split(" "));
    Watch.pidIn(pid);
    return furlong;
  }
}
