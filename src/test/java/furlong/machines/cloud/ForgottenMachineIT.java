package furlong.machines.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.machines.shell.Watch;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However Furlong ends, its leases are found again, and nobody else's are touched. */
@Timeout(240)
class ForgottenMachineIT {
  @TempDir Path home;

  /** The benchmark takes every step with both commands, before and after the request lands. */
  @ParameterizedTest
  @CsvSource({
    "hetzner, POST ssh_keys, clean",
    "hetzner, POST firewalls, resume",
    "hetzner, POST servers, resume",
    "hetzner, command, clean",
    "hetzner, DELETE servers, clean",
    "hetzner, DELETE firewalls, resume",
    "aws, CreateSecurityGroup, clean",
    "aws, RunInstances, resume",
    "aws, TerminateInstances, clean"
  })
  void aKillLeavesNothingOnceRecovered(String provider, String step, String recovery)
      throws Exception {
    KillDrill.Aftermath after = KillDrill.run(home, provider, step, true, recovery);

    after.recovery().succeeds();
    assertThat(after.warned()).isTrue();
    assertThat(after.left()).isEmpty();
    assertThat(after.madeTwice()).isZero();
  }

  @Test
  void resumeFirstReleasesAWarmMachineThatIdledAtTheCrash() throws Exception {
    Cli user = user("ada");
    try (CloudStandIn cloud = CloudStandIn.start("hetzner", user)) {
      Path pid = home.resolve("pid");
      String script = "[ -n \"$SSH_CONNECTION\" ] || [ -f @ ] || { echo $$ >@; sleep 600; }";
      Process furlong =
          Watch.start(
              user,
              "bench",
              "run",
              "--providers",
              "hetzner,local",
              "--warm",
              "--",
              "sh",
              "-c",
              script.replace("@", pid.toString()));
      Watch.pidIn(pid);
      // The line comes a moment before the attempt's release is in the journal.
      Watch.until(
          "the machine idles",
          () ->
              Files.readString(user.home().resolve("output.txt")).contains("on hetzner: success"));
      Thread.sleep(500);
      furlong.destroyForcibly().waitFor();
      List<String> atSecondLease = new CopyOnWriteArrayList<>();
      cloud.once(
          "POST servers",
          serve -> {
            atSecondLease.addAll(cloud.inventory());
            return serve.call();
          });
      user.run("resume").succeeds();

      assertThat(cloud.made()).hasSize(2);
      assertThat(atSecondLease)
          .isNotEmpty()
          .noneMatch(thing -> thing.endsWith(cloud.made().get(0)));
      assertThat(cloud.inventory()).isEmpty();
    }
  }

  @Test
  void ctrlCReleasesEverything() throws Exception {
    Cli user = user("ada");
    try (CloudStandIn cloud = CloudStandIn.start("hetzner", user)) {
      Process furlong = hanging(user);
      furlong.destroy();
      furlong.waitFor();

      assertThat(cloud.made()).hasSize(1);
      assertThat(cloud.inventory()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"aws", "hetzner"})
  void ctrlCWhileTheMachineIsBeingMadeReleasesItToo(String provider) throws Exception {
    Cli user = user("ada");
    try (CloudStandIn cloud = CloudStandIn.start(provider, user)) {
      Thread furlong = Thread.currentThread();
      cloud.once(
          cloud.life().get(2),
          serve -> {
            furlong.interrupt();
            Thread.sleep(300);
            return serve.call();
          });
      user.run("bench", "run", "--provider", provider, "--", "sleep", "600").exits(130);

      assertThat(cloud.made()).hasSize(1);
      assertThat(cloud.inventory()).isEmpty();
    }
  }

  @Test
  void cleanGoesByTagsAndSparesLiveBatchesAndColleagues() throws Exception {
    Cli ada = user("ada");
    Cli colleague = user("grace");
    Cli adaElsewhere = user("elsewhere").env("USER", "ada");
    try (CloudStandIn cloud = CloudStandIn.start("hetzner", ada)) {
      cloud.introduce(colleague);
      cloud.introduce(adaElsewhere);
      Process furlong = hanging(ada);
      for (Cli other : List.of(ada, colleague, adaElsewhere)) {
        assertThat(other.run("clean").succeeds().err()).doesNotContain("is still open");
      }
      furlong.destroyForcibly().waitFor();
      Disk.remove(ada.home().resolve("state"));
      colleague.pacer(new HastyPacer(Duration.ofHours(3))).run("clean").succeeds();
      assertThat(ada.run("clean", "--dry-run").out()).contains("Would remove", "machine");
      assertThat(cloud.inventory()).hasSize(3);

      assertThat(ada.run("clean").succeeds().out()).contains("machine", "firewall", "key");
      assertThat(cloud.inventory()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "aws, TerminateInstances, UnauthorizedOperation",
    "hetzner, DELETE servers, forbidden"
  })
  void aLeaseThatCannotBeReleasedIsReportedUntilALaterUseFindsItExpired(
      String provider, String step, String code) throws Exception {
    Cli user = user("ada");
    try (CloudStandIn cloud = CloudStandIn.start(provider, user)) {
      cloud.refuse(step, 403, code);
      Cli.Result stuck =
          user.run("bench", "run", "--provider", provider, "--repeats", "3", "--", "true");
      assertThat(stuck.code()).isNotZero();
      assertThat(stuck.err()).contains("may still be billed", "furlong clean");
      assertThat(cloud.made()).hasSize(1);
      assertThat(Watch.timings(user).get(0).path("runStatus").asText()).isEqualTo("succeeded");
      assertThat(user.run("bench", "report").err()).contains("is still open");

      cloud.relent();
      user.pacer(new HastyPacer(Duration.ofHours(3)));
      assertThat(user.run("run", "--provider", provider, "--", "true").succeeds().err())
          .contains("removed the expired " + provider + " machine");
      assertThat(cloud.inventory()).isEmpty();
      assertThat(user.run("bench", "report").err()).doesNotContain("is still open");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"aws", "hetzner"})
  void aLostAnswerNeverMakesTwo(String provider) throws Exception {
    Cli user = user("ada");
    try (CloudStandIn cloud = CloudStandIn.start(provider, user)) {
      for (String step : cloud.life()) {
        cloud.once(
            step,
            serve -> {
              serve.call();
              return null;
            });
      }
      user.run("run", "--provider", provider, "--", "true").succeeds();

      assertThat(cloud.calls(cloud.life().get(2))).hasSize(2);
      assertThat(cloud.made()).hasSize(1);
      assertThat(cloud.inventory()).isEmpty();
    }
  }

  private Cli user(String name) {
    Cli user = new Cli(home.resolve(name)).env("USER", name);
    user.git("init");
    return user;
  }

  private Process hanging(Cli user) throws Exception {
    Path pid = home.resolve("pid");
    Process furlong =
        Watch.start(
            user,
            "bench",
            "run",
            "--provider",
            "hetzner",
            "--",
            "sh",
            "-c",
            "echo $$ >" + pid + "; sleep 600");
    Watch.pidIn(pid);
    return furlong;
  }
}
