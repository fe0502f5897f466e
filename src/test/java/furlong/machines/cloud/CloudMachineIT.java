package furlong.machines.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.machines.shell.Sshd;
import furlong.machines.shell.ThrowawayAccount;
import furlong.machines.shell.Watch;
import furlong.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A leased machine's first minutes, and its last. */
@Timeout(240)
class CloudMachineIT {
  private Cli user;
  private final HastyPacer clock = new HastyPacer(Duration.ZERO);

  @BeforeEach
  void start(@TempDir Path home) {
    user = new Cli(home);
    user.git("init");
  }

  /** The test adds the group on the script's behalf, so that the account needs no sudo. */
  @Test
  void aGroupThatSetupAddsApplies() throws Exception {
    Path asked = user.home().resolve("asked");
    try (CloudStandIn cloud = CloudStandIn.start("hetzner", user);
        ThrowawayAccount account = new ThrowawayAccount(user)) {
      account.logsIn();
      cloud.once(
          "POST servers",
          serve -> {
            CloudStandIn.Answer answer = serve.call();
            account.owns(cloud.homeOf(cloud.made().get(0)));
            return answer;
          });
      Sshd.arms(
          user,
          "name = 'h'\nkind = 'hetzner'\nsetup = 'echo $$ >@; while [ -f @ ]; do sleep 0.05; done'"
              .replace("@", asked.toString()));
      CompletableFuture<Cli.Result> result =
          CompletableFuture.supplyAsync(
              () -> user.run("run", "--provider", "h", "--", "id", "-nG"));
      await(asked, result);
      user.exec("usermod", "--append", "--groups", account.group(), account.name()).succeeds();
      Files.delete(asked);
      assertThat(result.get().succeeds().out()).contains(account.group());
    }
  }

  /** The SDK reads the process's own variables here, so Furlong gets a process. */
  @Test
  void aSessionOfAwsLoginServes() throws Exception {
    String session = "arn:aws:iam::123456789012:user/ada";
    user.write("../aws/config", "[default]\nregion = us-east-1\nlogin_session = " + session + "\n");
    Path cached =
        user.write(
            "../aws/login/" + DigestUtils.sha256Hex(session) + ".json",
            """
            {"accessToken": {"accessKeyId": "from-login", "secretAccessKey": "s", "sessionToken": "t",
              "accountId": "123456789012", "expiresAt": "2999-01-01T00:00:00Z"},
             "tokenType": "aws_sigv4", "refreshToken": "r", "clientId": "c", "dpopKey": "k"}
            """);
    try (CloudStandIn cloud = CloudStandIn.start("aws", user)) {
      user.unset("AWS_ACCESS_KEY_ID")
          .env("AWS_LOGIN_CACHE_DIRECTORY", cached.getParent().toString());
      Watch.start(user, "clean").waitFor();
      assertThat(user.read("../output.txt")).isEqualTo("Nothing was left behind.\n");
      assertThat(cloud.calls("DescribeInstances").get(0).authorization()).contains("from-login/");
    }
  }

  @Test
  void aServerThatFailsToStartIsLeasedAtMostTwice() throws Exception {
    try (CloudStandIn cloud = CloudStandIn.start("hetzner", user)) {
      cloud.neverStart();
      Cli.Result result =
          user.run("bench", "run", "--provider", "hetzner", "--repeats", "5", "--", "true");
      assertThat(result.exits(1).err()).contains("did not start", "no machine was leased");
      assertThat(cloud.made()).hasSize(2);
      assertThat(cloud.inventory()).isEmpty();
    }
  }

  /** Attempts of 30 minutes: after three, a lease of two hours has no room for a fourth. */
  @Test
  void aWarmMachineIsReplacedBeforeItPowersOff() throws Exception {
    try (CloudStandIn cloud = CloudStandIn.start("aws", user)) {
      Cli.Result result = batch(cloud, "--warm", 30, 30, 30, 30, 30).succeeds();
      assertThat(result.out()).isEqualTo("1\n2\n3\n1\n2\n");
      assertThat(result.err()).doesNotContain("time to live");
    }
  }

  @Test
  void anAttemptThatItsMachineDoesNotOutlastRunsAgain() throws Exception {
    try (CloudStandIn cloud = CloudStandIn.start("aws", user)) {
      Cli.Result result = batch(cloud, "--warm", 1, 1, 1, 130, 1, 1).succeeds();
      assertThat(result.err()).contains("time to live");
      assertThat(Watch.timings(user).stream().map(timing -> timing.path("runStatus").asText()))
          .containsExactly("succeeded", "succeeded", "succeeded");
    }
  }

  @Test
  void aTimeToLiveThatNoAttemptFitsInStopsTheBatch() throws Exception {
    try (CloudStandIn cloud = CloudStandIn.start("aws", user)) {
      batch(cloud, "--cold", 130).refuses("raise ttl_minutes");
      assertThat(cloud.made()).hasSize(1);
      assertThat(cloud.inventory()).isEmpty();
      assertThat(user.run("bench", "report", "--json").json().path("observationCount").asInt(-1))
          .isZero();
    }
  }

  /**
   * Three rounds, whose runs take this long. A machine powers off in one that is over two hours.
   */
  private Cli.Result batch(CloudStandIn cloud, String warmth, int... minutes) throws Exception {
    Path running = user.home().resolve("running");
    String script =
        "echo >>runs; wc -l <runs; echo $$ >@; while [ -f @ ]; do sleep 0.02; done"
            .replace("@", running.toString());
    user.pacer(clock);
    CompletableFuture<Cli.Result> result =
        CompletableFuture.supplyAsync(
            () ->
                user.run(
                    "bench",
                    "run",
                    "--provider",
                    "aws",
                    "--repeats",
                    "3",
                    warmth,
                    "--",
                    "sh",
                    "-c",
                    script));
    for (int length : minutes) {
      await(running, result);
      clock.skip(Duration.ofMinutes(length));
      if (length > 120) {
        cloud.halt(cloud.made().get(cloud.made().size() - 1));
      }
      Files.delete(running);
    }
    return result.get();
  }

  private static void await(Path file, CompletableFuture<Cli.Result> running) throws Exception {
    Watch.until(file + " is written", () -> running.isDone() || file.toFile().length() > 0);
    assertThat(running.getNow(null)).isNull();
  }
}
