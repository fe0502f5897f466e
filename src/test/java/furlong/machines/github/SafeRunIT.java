package furlong.machines.github;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.JobPlan;
import furlong.github.standin.PlayedRun;
import furlong.github.standin.Reply;
import furlong.github.standin.Request;
import furlong.github.standin.Trigger;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lost answers, crashes, Ctrl-C and refusals. */
class SafeRunIT {
  private static final String ONE_ROUND = "--scenario leaf";

  @RegisterExtension final Bench bench = new Bench();

  @BeforeEach
  void pushSuite() {
    bench.withSuite().push();
  }

  private static Reply loseAnswer(Request request, Supplier<Reply> serve) {
    serve.get();
    return Reply.DROPPED;
  }

  private void killAfterDispatch(int number) {
    bench.onRequest(
        Request::isDispatch,
        number,
        (request, serve) -> {
          bench.driver.kill();
          return serve.get();
        });
    assertThat(bench.driver.run(bench.user, Bench.runWith(ONE_ROUND))).isEmpty();
  }

  @Test
  void aRunWhoseAnswerWasLostIsFoundEvenWhileItQueuesWithoutItsTag() throws IOException {
    bench.github.runs().listingLag = run -> Duration.ofSeconds(100);
    bench.github.runs().onDispatch = (label, trigger) -> JobPlan.bench(label, 400, 9, "success");
    bench.onRequest(Request::isDispatch, 1, SafeRunIT::loseAnswer);
    bench.run(ONE_ROUND).succeeds();

    assertThat(bench.runs()).hasSize(2);
    assertThat(bench.outcomes()).containsExactly("success", "success");
  }

  @Test
  void aFailedDispatchIsRepeatedOnlyAfterTwoMinutesAndUnderANewTag() {
    bench.onRequest(Request::isDispatch, 1, (request, serve) -> Reply.error(502, "Bad gateway"));
    bench.run(ONE_ROUND + " --arms a").succeeds();

    List<Request> sent = bench.github.requests().stream().filter(Request::isDispatch).toList();
    assertThat(sent)
        .map(request -> request.body().at("/inputs/tag"))
        .hasSize(2)
        .doesNotHaveDuplicates();
    assertThat(Duration.between(sent.get(0).at(), sent.get(1).at()))
        .isGreaterThanOrEqualTo(Duration.ofMinutes(2));
    bench.assertNothingLeft();
  }

  @Test
  void aLateTwinIsCancelledReportedAndNeverMeasured() throws IOException {
    bench.github.runs().listingLag =
        run -> Duration.ofSeconds(run == bench.runs().get(0) ? 200 : 0);
    bench.github.runs().onDispatch = (label, trigger) -> JobPlan.bench(label, 1, 600, "success");
    bench.onRequest(Request::isDispatch, 1, SafeRunIT::loseAnswer);
    Cli.Result result = bench.run(ONE_ROUND + " --arms a").succeeds();

    PlayedRun twin = bench.runs().get(0);
    assertThat(bench.runs()).map(PlayedRun::wasCancelled).containsExactly(true, false);
    assertThat(result.err()).contains("was cancelled, is not measured", "/runs/" + twin.id());
    assertThat(bench.results().get("runs"))
        .singleElement()
        .asString()
        .contains("/runs/" + bench.runs().get(1).id());
    bench.assertNothingLeft();
  }

  @Test
  void everyWriteSurvivesALostAnswer() {
    Set<String> seen = new HashSet<>();
    bench.github.inject(
        (request, serve) ->
            !request.method().equals("GET") && seen.add(request.path())
                ? loseAnswer(request, serve)
                : serve.get());
    bench.run(ONE_ROUND).succeeds();

    assertThat(bench.runs()).hasSize(2);
    bench.assertNothingLeft();
  }

  @Test
  void resumeAdoptsTheRunsInFlightAndStaysOnItsCommit() throws IOException {
    bench.github.runs().listingLag = run -> Duration.ofSeconds(60);
    killAfterDispatch(1);
    bench.user.write("README.md", "Moved on\n");
    bench.push().user.run("resume").succeeds();

    assertThat(bench.runs())
        .hasSize(2)
        .map(run -> run.trigger().sha())
        .containsOnly(bench.runs().get(0).trigger().sha());
    assertThat(bench.results().at("/source/base_commit").asText())
        .isEqualTo(bench.user.git("rev-parse", "HEAD~"));
    assertThat(bench.outcomes()).containsExactly("success", "success");
    bench.assertNothingLeft();
  }

  @Test
  void ctrlCCancelsEvenARunThatHasNotShownAndTheBatchResumes() throws IOException {
    bench.github.runs().listingLag = run -> Duration.ofSeconds(30);
    bench.onRequest(
        Request::isDispatch,
        2,
        (request, serve) -> {
          bench.driver.interrupt();
          return loseAnswer(request, serve);
        });
    bench.run(ONE_ROUND).exits(130);
    assertThat(bench.runs()).hasSize(2).allMatch(PlayedRun::wasCancelled);
    bench.assertNothingLeft();

    bench.user.run("resume").succeeds();
    assertThat(bench.outcomes()).containsExactly("success", "success");
    bench.assertNothingLeft();
  }

  @Test
  void aFirstRunThatCtrlCCancelledInTheQueueGivesNoArmUp() throws IOException {
    bench.github.runs().onDispatch = (label, trigger) -> JobPlan.bench(label, 300, 9, "success");
    bench.onRequest(
        Request::isDispatch,
        2,
        (request, serve) -> {
          bench.driver.interrupt();
          return serve.get();
        });

    bench.run(ONE_ROUND).exits(130);
    bench.user.run("resume").succeeds();

    assertThat(bench.outcomes()).containsExactly("success", "success");
  }

  @Test
  void ctrlCBetweenTwoDispatchesWaitsForNoRun() {
    bench.onRequest(
        Request::isDispatch,
        1,
        (request, serve) -> {
          bench.driver.interrupt();
          return serve.get();
        });
    bench.run(ONE_ROUND).exits(130);

    assertThat(bench.clock.ticks()).isLessThan(Duration.ofSeconds(30));
    assertThat(bench.runs()).singleElement().matches(PlayedRun::wasCancelled);
    bench.assertNothingLeft();
  }

  @Test
  void aRefusedPermissionStopsTheBatchNamesTheScopeAndResumes() throws IOException {
    bench.onRequest(
        Request::isDispatch,
        1,
        (request, serve) -> Reply.error(403, "Resource not accessible by personal access token"));
    bench.run(ONE_ROUND).refuses("Actions: write", "furlong resume");
    assertThat(bench.github.requests()).filteredOn(Request::isDispatch).hasSize(1);

    bench.user.run("resume").succeeds();
    assertThat(bench.outcomes()).containsExactly("success", "success");
  }

  @Test
  void anOutageStopsTheBatchInMinutesAndResumeKeepsTheRunsThatFinished() throws IOException {
    AtomicInteger jobReads = new AtomicInteger();
    bench.github.inject(
        (request, serve) ->
            jobReads.addAndGet(request.is("GET", "/jobs") ? 1 : 0) >= 2
                ? Reply.error(503, "Down")
                : serve.get());
    bench.github.runs().listingLag = run -> Duration.ofSeconds(90);
    bench.run(ONE_ROUND).refuses("503", "furlong resume");
    assertThat(bench.clock.ticks()).isLessThan(Duration.ofMinutes(12));

    bench.github.inject((request, serve) -> serve.get());
    bench.user.run("resume").succeeds();
    assertThat(bench.runs()).hasSize(2);
    assertThat(bench.outcomes()).containsExactly("success", "success");
    bench.assertNothingLeft();
  }

  @Test
  void theSpendingLimitCountsRunsInFlight() {
    bench.github.runs().onDispatch = (label, trigger) -> JobPlan.bench(label, 1, 3000, "success");
    assertThat(bench.run("--repeats 9 --max-usd 0.3").exits(1).err()).contains("--max-usd");

    long minutes =
        bench.runs().stream()
            .mapToLong(run -> Duration.between(run.created(), run.end()).toMinutes() + 1)
            .sum();
    assertThat(minutes * 0.006).isBetween(0.006, 0.3 + 0.006 * bench.runs().size());
    bench.assertNothingLeft();
  }

  @Test
  void cleanRemovesWhatAKilledBatchLeft() {
    killAfterDispatch(2);
    bench.user.run("clean").succeeds();

    assertThat(bench.runs()).hasSize(2).allMatch(PlayedRun::wasCancelled);
    bench.assertNothingLeft();
  }

  @Test
  void filteredListingsThatLagStartNoRunTwiceAndHideNoneFromClean() {
    bench.github.runs().filteredLag = Duration.ofMinutes(5);
    bench.github.flavour(GitHubStandIn.Flavour.ENTERPRISE);
    killAfterDispatch(2);
    bench.user.run("resume").succeeds();
    assertThat(bench.runs()).hasSize(2);

    // A run that the journal has lost is left to the sweep.
    PlayedRun first = bench.runs().get(0);
    PlayedRun stray = bench.github.runs().start(first.plan(), first.trigger());
    bench.user.run("clean", "--repo", GitHubStandIn.REPO).succeeds();

    assertThat(stray.wasCancelled()).isTrue();
  }

  @Test
  void aRulesetThatWouldKeepTheBranchesIsFoundBeforeAnyWrite() {
    bench.github.ruleset().rules.addAll(List.of("deletion", "update"));

    bench.run(ONE_ROUND).refuses("Keep branches", "deleting", "bench/*");
    assertThat(bench.github.requests()).noneMatch(Request::createsContent);

    bench.github.ruleset().rules.remove("deletion");
    bench.run(ONE_ROUND).succeeds();
  }

  @Test
  void aRunWhoseJobsAreNeverListedIsAnErrorAndBlocksNoOther() throws IOException {
    bench.github.runs().largestJobsPage = run -> run == bench.runs().get(0) ? 0 : 20;

    bench.run(ONE_ROUND).exits(1);

    assertThat(bench.outcomes()).containsExactly("success", "error");
    bench.assertNothingLeft();
  }

  @Test
  void withoutAJournalCleanTakesOnlyOursAndOnlyOnceTheyAreQuiet() {
    bench.github.runs().onDispatch = (label, trigger) -> JobPlan.bench(label, 86_400, 9, "success");
    killAfterDispatch(2);
    String lookalike = "bench/20260101-000000-abcdef-app-leaf-1";
    bench.github.git().git("branch", lookalike, "main");
    Trigger theirs =
        new Trigger("push", lookalike, bench.user.git("rev-parse", "HEAD"), "Theirs", Map.of());
    bench.github.runs().start(bench.runs().get(0).plan(), theirs);
    Cli elsewhere = bench.github.connect(new Cli(bench.user.home().resolve("elsewhere")));
    String[] clean = {"clean", "--repo", GitHubStandIn.REPO};

    assertThat(elsewhere.run(clean).succeeds().err()).contains("left alone");
    bench.clock.advance(Duration.ofHours(3));
    assertThat(elsewhere.run("clean", "--dry-run", clean[1], clean[2]).succeeds().out())
        .contains("Would delete");
    assertThat(bench.github.git().branches()).hasSize(3);
    assertThat(bench.runs()).noneMatch(PlayedRun::wasCancelled);

    elsewhere.run(clean).succeeds();
    assertThat(bench.github.git().branches()).containsExactly(lookalike, "main");
    assertThat(bench.runs()).map(PlayedRun::wasCancelled).containsExactly(true, true, false);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theTokenReachesNoOutputAndNoFile(boolean fromGh, @TempDir Path bin) throws IOException {
    Cli user = bench.user.env("FURLONG_DEBUG", "1");
    if (fromGh) {
      Path gh =
          Files.writeString(bin.resolve("gh"), "#!/bin/sh\necho " + GitHubStandIn.TOKEN + "\n");
      gh.toFile().setExecutable(true);
      user.unset("GH_TOKEN").env("PATH", bin + ":" + System.getenv("PATH"));
    }
    bench.onRequest(
        Request::isDispatch,
        2,
        (request, serve) -> Reply.error(403, "No: " + request.headers().get("authorization")));
    List<String> seen = new ArrayList<>();
    seen.add(bench.run(ONE_ROUND).refuses("No: Bearer ***").toString());
    seen.add(user.run("resume").succeeds().toString());
    try (Stream<Path> files = Files.walk(user.home())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        seen.add(Files.readString(file, ISO_8859_1));
      }
    }
    bench.github.requests().forEach(request -> seen.add(request.query() + " " + request.body()));

    assertThat(seen).noneMatch(text -> text.contains(GitHubStandIn.TOKEN));
  }
}
