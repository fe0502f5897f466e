package furlong.history.importing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.JobPlan;
import furlong.github.standin.PlayedRun;
import furlong.github.standin.Reply;
import furlong.github.standin.RunPlan;
import furlong.github.standin.Trigger;
import furlong.ledger.Ledger;
import furlong.model.Measurement;
import furlong.testing.Cli;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code import} from the stand-in. */
class ApiImportTest {
  private static final Instant NOW = Instant.parse("2027-01-04T09:00:00Z");

  @TempDir private Path home;
  private final VirtualPacer clock = new VirtualPacer(NOW);
  private GitHubStandIn github;
  private Cli user;

  @BeforeEach
  void start() throws IOException {
    github = new GitHubStandIn(home.resolve("github"), clock);
    user = github.connect(new Cli(home));
  }

  @AfterEach
  void stop() throws IOException {
    github.close();
  }

  @Test
  void eachFinishedJobOfEachAttemptIsRecordedOnce() throws IOException {
    PlayedRun run =
        seed(
            "CI",
            "push",
            "main",
            Duration.ofDays(2),
            job("test", "failure"),
            job("deploy", "skipped"));
    seed("CI", "pull_request", "main", Duration.ofDays(3), job("test", "success"));
    seed("CI", "push", "main", Duration.ofDays(31), job("test", "success"));
    seed("Docs", "push", "main", Duration.ZERO, job("build", "success"));
    seed(
        "furlong-race",
        "push",
        "bench/20270101-000000-abcdef-race-1-big",
        Duration.ofDays(1),
        job("test", "success"));

    JsonNode first = importJobs().succeeds().json();
    run.rerun(NOW.minus(Duration.ofHours(2)), List.of(job("test", "success")));
    JsonNode second = importJobs().succeeds().json();

    assertThat(first.path("imported").asInt()).isEqualTo(2);
    assertThat(first.path("leftOut").toString())
        .contains("\"skipped\":1", "\"unfinishedRuns\":1", "\"raceRuns\":1");
    assertThat(List.of(second.path("imported").asInt(), second.path("alreadyImported").asInt()))
        .containsExactly(1, 2);
    assertThat(records())
        .map(
            record ->
                record.outcome().key()
                    + " "
                    + record.job().run().attempt()
                    + " "
                    + record.job().run().defaultBranch())
        .containsExactly("failure 1 true", "success 1 false", "success 2 true");
    assertThat(
            user.run("bench", "report", "--store", "ledger.jsonl", "--json")
                .succeeds()
                .json()
                .at("/groups/0/medianTotalMs")
                .asInt())
        .isEqualTo(40_000);
  }

  @Test
  void sinceAndWorkflowNarrowIt() {
    seed("CI", "push", "main", Duration.ofDays(40), job("test", "success"));
    seed("Night build", "schedule", "main", Duration.ofDays(40), job("all", "success"));

    assertThat(
            importJobs("--since", "2026-11-01", "--workflow", "night build")
                .succeeds()
                .json()
                .path("imported")
                .asInt())
        .isEqualTo(1);
    assertThat(
            importJobs("--since", "60d", "--workflow", ".github/workflows/CI.yml")
                .succeeds()
                .json()
                .path("imported")
                .asInt())
        .isEqualTo(1);
    importJobs("--workflow", "Nigt build").refuses("did you mean \"Night build\"");
    importJobs("--since", "01/02/2026").refuses("year, month and day");
    user.run("import").refuses("--repo");
  }

  @Test
  void itGetsPastTheCapAndAsksForNoRunTwice() throws IOException {
    // Seven runs share each second, so the cap falls in the middle of one.
    IntStream.range(0, 1100)
        .forEach(
            i ->
                seed(
                    "CI",
                    "push",
                    "main",
                    Duration.ofSeconds(9000 + i / 7),
                    job("test", i % 10 == 0 ? "skipped" : "success")));

    assertThat(importJobs().succeeds().json().path("imported").asInt()).isEqualTo(990);
    int first = github.requests().size();
    assertThat(importJobs().succeeds().json().path("imported").asInt()).isZero();

    assertThat(first).isLessThanOrEqualTo(1155);
    assertThat(github.requests().size() - first).isLessThanOrEqualTo(11 + 8);
    assertThat(records()).hasSize(990);
  }

  @Test
  void jobsThatAnOlderVersionStoredGetTheirRunsWithNoRequestForEach() throws IOException {
    seed("CI", "pull_request", "topic", Duration.ofDays(1), job("test", "success"));
    importJobs().succeeds();
    user.write("ledger.jsonl", user.read("ledger.jsonl").replaceFirst(",\"event\":.*", "}}}"));
    user.write("ledger.jsonl.runs", "\n" + github.runs().all().get(0).id() + "/1 1;\n");
    assertThat(records().get(0).job().run().event()).isNull();
    int before = github.requests().size();

    importJobs().succeeds();

    assertThat(records()).map(record -> record.job().run().event()).containsExactly("pull_request");
    assertThat(github.requests().stream().skip(before))
        .noneMatch(request -> request.is("GET", "/jobs"));
  }

  @Test
  void aFailedImportKeepsWhatItHadAndATornOneIsMadeWhole() throws IOException {
    IntStream.range(0, 6)
        .forEach(
            i ->
                seed(
                    "CI",
                    "push",
                    "main",
                    Duration.ofDays(1 + i),
                    job("a", "success"),
                    job("b", "success")));
    AtomicInteger asked = new AtomicInteger();
    github.inject(
        (request, serve) ->
            !request.is("GET", "/jobs") || asked.incrementAndGet() > 5
                ? serve.get()
                : asked.get() == 2
                    ? Reply.DROPPED
                    : asked.get() == 5 ? Reply.error(403, "No") : serve.get());

    importJobs().refuses("6 jobs imported so far");
    String text = user.read("ledger.jsonl");
    user.write("ledger.jsonl", text.substring(0, text.length() - 200));
    importJobs().succeeds();

    assertThat(records()).map(record -> record.job().id()).hasSize(12).doesNotHaveDuplicates();
    Files.delete(user.path("ledger.jsonl"));
    assertThat(importJobs().succeeds().json().path("imported").asInt()).isEqualTo(12);
  }

  @Test
  void aLargeRunIsReadInSmallerPagesAndAnUnreadableOneBlocksNoOther() throws IOException {
    JobPlan[] many =
        IntStream.range(0, 130).mapToObj(i -> job("leg " + i, "success")).toArray(JobPlan[]::new);
    PlayedRun broken = seed("CI", "push", "main", Duration.ofDays(1), job("a", "success"));
    PlayedRun large = seed("CI", "push", "main", Duration.ofDays(2), many);
    seed("CI", "push", "main", Duration.ofDays(3), job("a", "success"));
    github.runs().largestJobsPage = run -> run == broken ? 0 : 100;
    // Its first page is served, so the smaller ones must go on from there.
    github.inject(
        (request, serve) ->
            request.is("GET", large.id() + "/jobs") && "2".equals(request.query().get("page"))
                ? Reply.error(502, "Server Error")
                : serve.get());

    JsonNode first = importJobs().succeeds().json();
    github.runs().largestJobsPage = run -> 30;
    JsonNode second = importJobs().succeeds().json();

    assertThat(first.path("imported").asInt()).isEqualTo(131);
    assertThat(first.path("alreadyImported").asInt()).isZero();
    assertThat(first.at("/leftOut/unreadableRuns").asInt()).isEqualTo(1);
    assertThat(second.path("imported").asInt()).isEqualTo(1);
    assertThat(clock.ticks()).isLessThan(Duration.ofSeconds(30));
  }

  @Test
  void aRunThatFilteredListingsDoNotShowYetIsImported() {
    github.runs().filteredLag = Duration.ofMinutes(5);
    seed("CI", "push", "main", Duration.ofMinutes(2), job("a", "success"));
    seed("Docs", "push", "main", Duration.ofMinutes(2), job("a", "success"));

    assertThat(importJobs("--workflow", "CI").succeeds().json().path("imported").asInt())
        .isEqualTo(1);
    assertThat(importJobs().succeeds().json().path("imported").asInt()).isEqualTo(1);
  }

  @Test
  void twoImportsAtOnceMakeNoDoubles() throws IOException {
    IntStream.range(0, 60)
        .forEach(i -> seed("CI", "push", "main", Duration.ofHours(5 + i), job("a", "success")));

    CompletableFuture<Cli.Result> other = CompletableFuture.supplyAsync(this::importJobs);
    int imported =
        importJobs().succeeds().json().path("imported").asInt()
            + other.join().succeeds().json().path("imported").asInt();

    assertThat(imported).isEqualTo(60);
    assertThat(records()).hasSize(60);
  }

  private Cli.Result importJobs(String... more) {
    return user.run(
        Stream.concat(
                Stream.of(
                    "import",
                    "--repo",
                    GitHubStandIn.REPO,
                    "--store",
                    "ledger.jsonl",
                    "--format",
                    "json"),
                Stream.of(more))
            .toArray(String[]::new));
  }

  private List<Measurement> records() throws IOException {
    List<Measurement> records = new ArrayList<>();
    try {
      new Ledger(user.path("ledger.jsonl"), warning -> {}).read(records::add);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    return records;
  }

  private PlayedRun seed(String name, String event, String branch, Duration ago, JobPlan... jobs) {
    return github
        .runs()
        .seed(
            NOW.minus(ago),
            new RunPlan(name, ".github/workflows/" + name + ".yml", List.of(jobs)),
            new Trigger(event, branch, "c0ffee", "Change", Map.of()));
  }

  private static JobPlan job(String name, String conclusion) {
    return new JobPlan(
        name,
        List.of("ubuntu-latest"),
        Duration.ZERO,
        Duration.ofSeconds(5),
        List.of(JobPlan.Step.of("Work", 40)),
        conclusion);
  }
}
