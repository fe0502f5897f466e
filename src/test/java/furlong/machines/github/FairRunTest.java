package furlong.machines.github;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.JobPlan;
import furlong.github.standin.PlayedRun;
import furlong.github.standin.Request;
import furlong.github.standin.RunPlan;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a batch asks of GitHub, and what it makes of the answers. */
class FairRunTest {
  @RegisterExtension final Bench bench = new Bench();

  @BeforeEach
  void writeSuite() {
    bench.withSuite();
  }

  @ParameterizedTest
  @EnumSource
  void measuresAndPricesEachRunOnEveryKindOfServer(GitHubStandIn.Flavour flavour)
      throws IOException {
    bench.github.flavour(flavour);
    bench.push().run("--scenario leaf").succeeds();

    assertThat(bench.runs()).hasSize(2);
    assertThat(bench.results().at("/source/base_commit").asText())
        .isEqualTo(bench.user.git("rev-parse", "HEAD"));
    for (JsonNode run : bench.results().get("runs")) {
      Map<String, Integer> times = new HashMap<>();
      run.get("times_s").forEachEntry((name, seconds) -> times.put(name, seconds.asInt()));
      assertThat(times)
          .containsOnly(
              entry("queue", 4),
              entry("first_step", 4),
              entry("setup", 2),
              entry("checkout", 3),
              entry("toolchain", 5),
              entry("start", 14),
              entry("install", 7),
              entry("test", 40),
              entry("verdict", 61),
              entry("post", 4),
              entry("total", 65));
      assertThat(run.get("billed_s").asInt()).isEqualTo(120);
      assertThat(run.get("usd").decimalValue()).isEqualByComparingTo("0.012");
      assertThat(run.toString()).contains("Stand-in CPU");
      assertThat(run.toString().contains("Priced at 4 vCPUs, but the job had 2"))
          .isEqualTo(run.get("arm").asText().equals("b"));
    }
    bench.assertNothingLeft();
  }

  @Test
  void roundsShareACommitStartTogetherAndKeepWithinTheLimits() {
    bench.github.runs().onPush = push -> List.of(new RunPlan("ci", "ci.yml", List.of()));
    bench.push().run("--repeats 2 --account-limit 5").succeeds();

    Map<String, List<PlayedRun>> rounds =
        bench.runs().stream().collect(Collectors.groupingBy(run -> run.trigger().branch()));
    assertThat(bench.runs()).allMatch(run -> run.trigger().event().equals("workflow_dispatch"));
    assertThat(rounds.keySet())
        .hasSize(8)
        .allMatch(name -> name.matches("bench/.+-app-[a-z]+-[12]"));
    for (List<PlayedRun> round : rounds.values()) {
      assertThat(round)
          .map(run -> run.plan().name())
          .containsExactlyInAnyOrder("bench-a", "bench-b");
      assertThat(round.get(0).trigger().sha()).isEqualTo(round.get(1).trigger().sha());
      assertThat(Duration.between(round.get(0).created(), round.get(1).created()))
          .isLessThan(Duration.ofSeconds(3));
    }
    assertThat(bench.github.runs().mostInFlight()).isEqualTo(4);
    assertThat(bench.github.requests().stream().filter(Request::createsContent))
        .as("16 dispatches, 8 branches, 2 trees and 3 commits")
        .hasSize(29);
  }

  @Test
  void anArmKeepsToItsOwnLimit() {
    bench.user.write("arms.toml", "[[arm]]\nname = 'a'\nkind = 'github'\nmax_in_flight = 1\n");
    bench.push().run("--arms a --scenario baseline --repeats 3").succeeds();

    assertThat(bench.github.runs().mostInFlight()).isEqualTo(1);
  }

  @Test
  void onlyARunThatWillHitTheWarmCacheSharesItsKey() {
    bench.push().run("--warm --repeats 2").succeeds();

    List<PlayedRun> warmUps = bench.runs().subList(0, 2);
    assertThat(warmUps).allMatch(run -> run.trigger().branch().equals("main") && isShared(run));
    for (PlayedRun run : bench.runs().subList(2, bench.runs().size())) {
      Map<String, String> inputs = run.trigger().inputs();
      assertThat(run.trigger().branch()).startsWith("bench/");
      assertThat(warmUps).allMatch(warmUp -> !warmUp.end().isAfter(run.created()));
      assertThat(inputs.get("cache"))
          .isEqualTo(String.valueOf(!inputs.get("scenario").equals("cold")));
      assertThat(inputs.get("cache_scope"))
          .isEqualTo(inputs.get("scenario").equals("trigger") ? inputs.get("tag") : "shared");
    }
  }

  @Test
  void aLaterBatchIsWarmOnlyIfEveryArmWasWarmed() throws IOException {
    bench.github.runs().onDispatch =
        (label, trigger) ->
            JobPlan.bench(
                label,
                1,
                9,
                label.equals("b") && trigger.branch().equals("main") ? "failure" : "success");
    bench.push().run("--warm --scenario leaf");
    assertThat(bench.runs().subList(2, 4)).noneMatch(FairRunTest::isShared);
    assertThat(bench.results().toString()).contains("its warm-up failed on b");

    Files.delete(bench.user.path("../out.json"));
    bench.run("--arms a --scenario leaf").succeeds();
    assertThat(bench.runs().get(4)).matches(FairRunTest::isShared);
  }

  @Test
  void aBranchHoldsWhatApplyMakesForEveryVerb() throws IOException {
    Cli user = bench.user;
    Files.write(user.path("fixtures/app/latin1.txt"), new byte[] {'a', (byte) 0xe9, '\r', '\n'});
    Files.write(user.path("fixtures/app/image.bin"), new byte[] {0, 1, 2, (byte) 0xff});
    Files.createSymbolicLink(user.path("fixtures/app/link"), Path.of("main.go"));
    user.write("fixtures/app/run.sh", "echo é\r\n").toFile().setExecutable(true);
    user.write("fixtures/app/old.sh", "true\n").toFile().setExecutable(true);
    user.write("fixtures/app/only/one", "1");
    user.write(
        "scenarios.toml",
        """
        [[scenario]]
        fixture = "app"
        name = "all"
        edits = [
          { append = "run.sh", text = "exit\\n" }, { append = "latin1.txt", text = "é" },
          { replace = "main.go", find = "main", text = "app" }, { create = "new/empty", text = "" },
          { delete = "only/one" }, { delete = "old.sh" }, { create = "old.sh/file", text = "x" },
          { rename = "image.bin", to = "a b/image.bin" }, { rename = "link", to = "moved" },
        ]
        """);
    bench.github.truncateTreesAt(4);
    bench.push().run("--arms a --scenario all").succeeds();
    user.run("apply", "--fixture", "app", "--scenario", "all", "--dir", "../applied").succeeds();
    Disk.remove(user.path("fixtures/app"));
    Files.move(user.path("../applied"), user.path("fixtures/app"));
    user.git("add", "--all");

    String branchTree =
        bench.github.git().git("rev-parse", bench.runs().get(0).trigger().sha() + "^{tree}");
    assertThat(branchTree)
        .isEqualTo(user.git("write-tree"))
        .isNotEqualTo(user.git("rev-parse", "HEAD^{tree}"));
  }

  @Test
  void cancelsAfter15MinutesQueuedOr70InAllAndRecordsIt() throws IOException {
    bench.github.runs().cancelDelay = Duration.ofHours(1);
    bench.github.runs().onDispatch =
        (label, trigger) ->
            JobPlan.bench(label, label.equals("a") ? 86_400 : 840, 86_400, "success");
    bench.push().run("--scenario baseline").exits(1);

    Map<String, JsonNode> runs = new HashMap<>();
    bench.results().get("runs").forEach(run -> runs.put(run.get("arm").asText(), run));
    assertThat(bench.outcomes()).containsExactly("cancelled", "cancelled");
    assertThat(runs.get("a").get("note").asText()).contains("15 minutes");
    assertThat(runs.get("a").has("usd")).as("no runner took it").isFalse();
    assertThat(runs.get("a").at("/times_s/total").asInt() / 60)
        .as("forced 5 minutes on")
        .isEqualTo(20);
    assertThat(runs.get("b").get("note").asText()).contains("70 minutes");
    assertThat(runs.get("b").at("/times_s/total").asInt() / 60).isEqualTo(75);
    assertThat(runs.get("b").get("times_s").has("verdict")).isFalse();
    bench.assertNothingLeft();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--repeats 3", "--repeats 3 --warm", "--repeats auto --max-repeats 3"})
  void anArmWhoseFirstRunGetsNoRunnerIsGivenUpAndTheOthersGoOn(String options) throws IOException {
    bench.github.runs().onDispatch =
        (label, trigger) -> JobPlan.bench(label, label.equals("b") ? 86_400 : 4, 40, "success");

    bench.push().run("--scenario leaf,baseline " + options).exits(1);

    assertThat(bench.runs()).filteredOn(run -> run.plan().name().equals("bench-b")).hasSize(1);
    assertThat(bench.outcomes()).filteredOn("success"::equals).hasSize(6);
    assertThat(bench.results().toString())
        .contains("Arm b is given up", "15 minutes")
        .doesNotContain("warm-up failed");
    bench.assertNothingLeft();
  }

  @Test
  void aRenamedRepositoryIsKnownByItsNewName() throws IOException {
    bench
        .push()
        .user
        .run(
            "run",
            "--repo",
            GitHubStandIn.FORMER_NAME,
            "--scenario",
            "leaf",
            "--out",
            "../out.json")
        .succeeds();

    assertThat(bench.results().at("/source/repo").asText()).isEqualTo(GitHubStandIn.REPO);
  }

  @Test
  void refusesWhatIsNotPushedBeforeItSpendsAnything() {
    bench.run("--scenario leaf").refuses("octo/bench@main is empty");
    bench.push();
    bench.github.accept(GitHubStandIn.TOKEN, "gist");
    bench.run("--scenario leaf").refuses("the scope \"repo\"");
    bench.github.accept("another", "repo");
    bench.run("--scenario leaf").refuses("401", "GH_TOKEN");
    bench.github.accept(GitHubStandIn.TOKEN, "repo");
    bench.user.run("run", "--repo", "octo/other").refuses("octo/other", "does not exist");
    bench.user.run("run").refuses("--repo OWNER/NAME");

    bench.user.write("fixtures/app/main.go", "package other\n");
    bench.user.write(
        "arms.toml",
        "[[arm]]\nname = 'a'\nkind = 'github'\nruns_on = 'z'\n[[arm]]\nname = 'c'\nkind = 'github'\n");
    bench
        .run("--arms a,c")
        .refuses(
            "fixtures/app/main.go is changed",
            "bench-a.yml is not this suite's",
            "bench-c.yml is missing");
    assertThat(bench.github.requests()).allMatch(request -> request.method().equals("GET"));
  }

  private static boolean isShared(PlayedRun run) {
    return run.trigger().inputs().get("cache_scope").equals("shared");
  }
}
