package furlong.machines.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.ledger.results.ResultFile;
import furlong.machines.shell.Sshd;
import furlong.machines.shell.Watch;
import furlong.model.Cost;
import furlong.model.Measurement;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** AWS and Hetzner arms against stand-ins, whose machines are real sshds. */
@Timeout(240)
class CloudIT {
  private Cli user;
  private CloudStandIn aws;
  private CloudStandIn hetzner;

  @BeforeEach
  void start(@TempDir Path home) throws Exception {
    user = new Cli(home);
    int port = Sshd.freePort();
    aws = CloudStandIn.start("aws", user, port);
    hetzner = CloudStandIn.start("hetzner", user, port);
    user.git("init");
    user.write("file", "synced\n");
  }

  @AfterEach
  void nothingIsLeft() throws Exception {
    aws.close();
    hetzner.close();
    assertThat(aws.inventory()).isEmpty();
    assertThat(hetzner.inventory()).isEmpty();
  }

  @Test
  void bothNamesWorkWithNoArmsFileAndLeaseSideBySide() throws Exception {
    // Neither machine is made until the other has been asked for.
    CountDownLatch both = new CountDownLatch(2);
    CloudStandIn.Interference meet =
        serve -> {
          both.countDown();
          both.await();
          return serve.call();
        };
    aws.once("RunInstances", meet);
    hetzner.once("POST servers", meet);
    Cli.Result result =
        user.run(
                "bench", "run", "--providers", "aws,hetzner", "--repeats", "2", "--", "cat", "file")
            .succeeds();

    assertThat(result.out()).startsWith("synced\n".repeat(4));
    assertThat(aws.made()).hasSize(2);
    assertThat(hetzner.made()).hasSize(2);
    assertThat(Watch.timings(user).stream().map(timing -> timing.path("machineType").asText()))
        .containsExactlyInAnyOrder("m8a.large", "m8a.large", "ccx13", "ccx13");
    for (JsonNode timing : Watch.timings(user)) {
      assertThat(timing.path("runnerPhases").findValuesAsText("name"))
          .startsWith(
              "provider.acquire",
              "connect.ssh",
              "bootstrap.readiness",
              "workspace.sync",
              "command",
              "cleanup");
    }
    assertThat(MotoApi.parameters(aws.calls("RunInstances").get(0).body()))
        .containsEntry("ImageId", "ami-00000000000000001")
        .containsEntry("InstanceInitiatedShutdownBehavior", "terminate")
        .containsValues("furlong-owner", "furlong-batch", "furlong-expires")
        .doesNotContainKeys("IamInstanceProfile.Arn", "IamInstanceProfile.Name");
    assertThat(aws.bootScripts()).doesNotHaveDuplicates();
    assertBootScriptsAreValid();
  }

  @Test
  void cellsAreSetUpAndPricedByEachProvidersRule() throws Exception {
    // As a Windows editor saves it.
    String setup =
        "setup = '''\r\nmkdir ~/tools\r\necho 'PATH=~/tools:$PATH' >~/.profile\r\ncp /bin/true ~/tools/go\r\n'''";
    Sshd.arms(
        user,
        "name = 'aws'\nkind = 'aws'\ndisk_gb = 77\nssh_from = ['203.0.113.7/32']\n" + setup,
        "name = 'hetzner'\nkind = 'hetzner'\ntype = 'CX23'\nregion = 'hel1'\nnetwork = 'backstage'\n"
            + setup);
    user.env("XDG_STATE_HOME", user.home().resolve("Application Support/100%").toString());
    user.write("fixtures/f/file", "");
    user.write(
        "fixtures.toml",
        "[[fixture]]\nname = 'f'\ntoolchain = 'go'\ntest = 'go && test -f file'\n");
    Files.copy(Path.of("suite/pricing.toml"), user.path("pricing.toml"));
    user.run("run", "--arms", "aws,hetzner", "--scenario", "baseline", "--out", "out.json")
        .succeeds();
    Map<String, Cost> costs =
        ResultFile.read(user.path("out.json"), "out.json").runs().stream()
            .collect(Collectors.toMap(Measurement::arm, Measurement::cost));

    assertThat(costs.get("hetzner").amount()).isEqualByComparingTo("0.0098");
    assertThat(costs.get("hetzner").currency()).isEqualTo("EUR");
    assertThat(costs.get("aws").billed()).isBetween(Duration.ofSeconds(60), Duration.ofMinutes(10));
    assertThat(costs.get("aws").note()).contains("Leaves out");
    assertThat(aws.calls("RunInstances").get(0).body()).contains("Ebs.VolumeSize=77");
    assertThat(aws.calls("AuthorizeSecurityGroupIngress").get(0).body()).contains("203.0.113.7");
    assertThat(hetzner.calls("POST servers").get(0).body())
        .contains("\"cx23\"", "\"hel1\"", "\"networks\"");
  }

  @Test
  void thePlanShowsBillingMinimumsAndLeasesNothing() {
    Cli.Result plan =
        user.run(
            "bench",
            "run",
            "--providers",
            "aws,hetzner",
            "--repeats",
            "3",
            "--dry-run",
            "--",
            "true");

    assertThat(plan.succeeds().out()).contains("0.2124 EUR", "0.006086 USD");
    assertThat(aws.calls("DescribeInstances")).isEmpty();
    assertThat(hetzner.calls("GET servers")).isEmpty();
  }

  @Test
  void warmReusesOneMachineAfterAnUnmeasuredRun() throws Exception {
    Cli.Result result =
        user.run(
                "bench",
                "run",
                "--providers",
                "hetzner,local",
                "--repeats",
                "2",
                "--warm",
                "--",
                "sh",
                "-c",
                "[ -z \"$SSH_CONNECTION\" ] || { echo >>runs; wc -l <runs; }")
            .succeeds();

    assertThat(result.out()).startsWith("1\n2\n3\n").contains("reused");
    assertThat(result.err()).contains("the whole lease costs 0.0708 EUR");
    assertThat(hetzner.made()).hasSize(1);
    assertThat(Watch.timings(user)).hasSize(4);
  }

  @Test
  void theSpendingLimitCountsAWarmMachineThatIdles() throws Exception {
    // A dollar a second. The machine's own attempts are brief, and the local one never ends.
    user.write("fixtures.toml", "[[fixture]]\nname = 'f'\ntest = 'true'\n");
    user.write("fixtures/f/file", "");
    user.write(
        "pricing.toml",
        "[[table]]\nas_of = '2026-01-01'\n" + machine("m8a.large", 3600) + machine("local", 0));
    Cli.Result result =
        user.run(
            "bench",
            "run",
            "--providers",
            "aws,local",
            "--warm",
            "--max-usd",
            "10",
            "--timeout",
            "30s",
            "--",
            "sh",
            "-c",
            "[ -n \"$SSH_CONNECTION\" ] || sleep 600");

    assertThat(result.exits(1).err())
        .contains("--max-usd", "the whole lease costs")
        .doesNotContain("time limit");
    assertThat(aws.made()).hasSize(1);
  }

  private static String machine(String label, int perHour) {
    return "[[table.machine]]\nlabel = '%s'\nprovider = 'aws'\narch = 'x86_64'\nvcpus = 2\nper_hour = %s\ncurrency = 'USD'\nrounding = 'second'\nsource = 'https://example.com'\n"
        .formatted(label, perHour);
  }

  @Test
  void aWarmMachineThatIsLostIsReplacedAndWarmedAgain() throws Exception {
    Path pid = user.home().resolve("pid");
    String script =
        "echo >>runs; wc -l <runs; [ $(wc -l <runs) = 1 ] || [ -f @ ] || { echo $$ >@; sleep 600; }"
            .replace("@", pid.toString());
    CompletableFuture<Cli.Result> result =
        CompletableFuture.supplyAsync(
            () ->
                user.run(
                    "bench",
                    "run",
                    "--provider",
                    "hetzner",
                    "--repeats",
                    "2",
                    "--warm",
                    "--",
                    "sh",
                    "-c",
                    script));
    Watch.pidIn(pid);
    hetzner.halt(hetzner.made().get(0));

    assertThat(result.get().exits(1).out()).endsWith("1\n2\n");
    assertThat(hetzner.made()).hasSize(2);
    assertThat(Watch.timings(user).stream().map(timing -> timing.path("runStatus").asText()))
        .containsExactly("failed", "succeeded");
  }

  @ParameterizedTest
  @CsvSource({
    "aws, RunInstances, 400, VcpuLimitExceeded, Service Quotas",
    "aws, RunInstances, 500, InsufficientInstanceCapacity, no capacity",
    "hetzner, POST servers, 403, resource_limit_exceeded, raise the limit",
    "hetzner, POST servers, 412, resource_unavailable, no capacity"
  })
  void aRefusalNamesItsRemedyAndOtherArmsGoOn(
      String provider, String step, int status, String code, String remedy) {
    (provider.equals("aws") ? aws : hetzner).refuse(step, status, code);

    assertThat(
            user.run("bench", "run", "--providers", provider + ",local", "--", "true")
                .exits(1)
                .err())
        .contains(code, remedy, "on local: success");
  }

  @Test
  void wrongSettingsAndMissingCredentialsLeaseNothing() {
    Sshd.arms(
        user,
        "name = 'a'\nkind = 'aws'\nregion = 'us-eest-1'",
        "name = 'b'\nkind = 'aws'\ntype = 'm99.vast'",
        "name = 'c'\nkind = 'hetzner'\ntype = 'ccx14'",
        "name = 'd'\nkind = 'hetzner'\nregion = 'hel2'");
    assertThat(user.run("bench", "run", "--providers", "a,b,c,d", "--", "true").exits(1).err())
        .contains(
            "AWS region \"us-eest-1\"",
            "m99.vast",
            "did you mean \"ccx13\"",
            "did you mean \"hel1\"");
    assertThat(fails("hetzner", user.env("HCLOUD_TOKEN", "wrong")))
        .contains("HCLOUD_TOKEN is not valid");
    assertThat(fails("hetzner", user.unset("HCLOUD_TOKEN"))).contains("HCLOUD_TOKEN is not set");
    assertThat(fails("aws", user.unset("AWS_ACCESS_KEY_ID")))
        .contains("no AWS credentials", "aws configure");

    assertThat(aws.made()).isEmpty();
    assertThat(hetzner.made()).isEmpty();
  }

  @Test
  void aMachineThatIsNotOursOrNeverAnswersIsReleased() {
    user.run("run", "--provider", "hetzner", "--", "true").succeeds();
    hetzner.impersonate();
    assertThat(fails("hetzner", user)).contains("another host key");
    hetzner.neverAnswerSsh();
    assertThat(fails("hetzner", user)).contains("never answered", "port 22");
  }

  @Test
  void aSetupThatKeepsFailingStopsTheLeasing() {
    Sshd.arms(user, "name = 'h'\nkind = 'hetzner'\nsetup = 'echo no such package; exit 100'");

    assertThat(
            user.run("bench", "run", "--provider", "h", "--repeats", "4", "--", "true")
                .exits(1)
                .err())
        .contains("setup script exited with 100", "no such package", "no machine was leased");
    assertThat(hetzner.made()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"variables", "profile", "process"})
  void noCredentialReachesOutputFilesOrMachines(String source, @TempDir Path elsewhere)
      throws Exception {
    user.env("GH_TOKEN", "github-token-marked-33e1");
    if (!source.equals("variables")) {
      user.unset("AWS_ACCESS_KEY_ID").unset("AWS_SECRET_ACCESS_KEY").unset("AWS_SESSION_TOKEN");
      Sshd.script(
          elsewhere.resolve("fetch"),
          "echo '{\"Version\": 1, \"AccessKeyId\": \""
              + source
              + "\", \"SecretAccessKey\": \""
              + MotoApi.SECRET
              + "\"}'");
      String profile =
          source.equals("process")
              ? "credential_process = " + elsewhere.resolve("fetch")
              : "aws_access_key_id = profile\naws_secret_access_key = " + MotoApi.SECRET;
      Path config =
          Files.writeString(
              elsewhere.resolve("config"), "[profile work]\nregion = eu-west-1\n" + profile + "\n");
      user.env("AWS_CONFIG_FILE", config.toString()).env("AWS_PROFILE", "work");
    }
    user.write("fixtures/f/file", "");
    user.write(
        "fixtures.toml",
        "[[fixture]]\nname = 'f'\ntest = 'env; env >~/env-$$; exit 1'\n"
            .replace("~", user.home().toString()));
    String arms = source.equals("variables") ? "aws,hetzner,local" : "aws";
    Cli.Result result =
        user.run("run", "--arms", arms, "--scenario", "baseline", "--out", "out.json").exits(1);

    assertThat(aws.calls("RunInstances").get(0).authorization())
        .contains(source.equals("variables") ? "fake-key-id/" : source + "/");
    assertThat(result.out() + result.err() + aws.bootScripts() + hetzner.bootScripts())
        .doesNotContain("-marked-");
    assertThat(user.exec("grep", "-rl", "^FURLONG_ATTEMPT=", user.home().toString()).out())
        .contains("env-");
    assertThat(user.exec("grep", "-rl", "-e", "-marked-", user.home().toString()).out()).isEmpty();
  }

  private static String fails(String provider, Cli user) {
    return user.run("run", "--provider", provider, "--", "true").exits(1).err();
  }

  /** cloud-init accepts them, and AWS's arranges to power off when the two hours are over. */
  private void assertBootScriptsAreValid() throws IOException {
    for (CloudStandIn cloud : List.of(aws, hetzner)) {
      Path file = user.write("../user-data", cloud.bootScripts().get(0));
      user.exec("cloud-init", "schema", "--config-file", file.toString()).succeeds();
      assertThat(CloudStandIn.parse(cloud.bootScripts().get(0)).path("ssh_pwauth").asText())
          .isEqualTo("false");
      assertThat(CloudStandIn.parse(cloud.bootScripts().get(0)).path("bootcmd").toString())
          .containsPattern("systemctl mask --now .*apt-daily.timer .*unattended-upgrades");
    }
    String bootCommand = CloudStandIn.parse(aws.bootScripts().get(0)).at("/bootcmd/0").asText();
    // A function takes the place of systemd-run, so nothing is scheduled on this machine.
    String asked =
        user.exec("bash", "-c", "systemd-run() { echo \"$*\"; }; " + bootCommand).succeeds().out();
    assertThat(asked).containsPattern("sleep [67]\\d{3}; systemctl poweroff");
  }
}
