package furlong.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.ledger.Ledger;
import furlong.model.Breakdown;
import furlong.model.CommandId;
import furlong.model.ImportedJob;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.RepositoryId;
import furlong.model.Subject;
import furlong.model.WorkflowRun;
import furlong.model.WorkflowRunBuilder;
import furlong.support.input.Json;
import furlong.testing.Cli;
import furlong.testing.HistoryJob;
import furlong.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a store holds counts once and in its own place, however the store came about. */
class JoinedStoresTest {
  private static final String STORE = "--store=t.jsonl";
  private static final String RECORD = Records.timing("'provider':'aws','totalMs':10");

  private Cli user;

  @BeforeEach
  void setUp(@TempDir Path home) {
    user = new Cli(home);
  }

  @Test
  void anAttemptOrAJobCountsOnceAndALineWithNoKeyEachTime() throws Exception {
    user.run("bench", "run", STORE, "--repeats=2", "--", "true").succeeds();
    store(IntStream.range(0, 1000).mapToObj(run -> new HistoryJob("test", run).record()).toList());
    user.write("t.jsonl", (user.read("t.jsonl") + RECORD).repeat(3));

    assertThat(report().json().get("observationCount").asInt()).isEqualTo(2 + 1000 + 3);
  }

  @Test
  void aStoreCutAtAnyByteCanBeJoinedWithAnother() {
    String torn =
        Records.timing("'provider':'é','runnerPhases':[{'name':'a','ms':12}],'syncSkipped':true");
    StringBuilder joined = new StringBuilder();
    for (int cut = 1; cut < torn.length(); cut++) {
      joined.append(torn, 0, cut).append(cut % 2 == 0 ? "" : "\uFEFF").append(RECORD);
    }
    user.write("t.jsonl", joined.toString());

    Cli.Result result = report();

    // The last cut takes only the line feed.
    assertThat(result.json().get("groups").findValuesAsText("n"))
        .startsWith(String.valueOf(torn.length() - 1), "1");
    assertThat(result.err()).contains("t.jsonl:1: skipped the part of line 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\n  \"schema\" : \"ci-bench/1\",\n  \"runs\" : []\n}\n",
        "{\"schema\":\"ci-bench/1\",\"runs\":[]}",
        "# Notes\n",
        "{\"jobs\":[]}\n",
        "{\"schemaVersion\":1,\"matchedCount\":0}\n"
      })
  void anotherKindOfFileIsNotTakenForAStore(String text) {
    user.write("t.jsonl", text);
    user.write("jobs.json", "{\"jobs\":[]}");

    user.stdin("{\"provider\":\"aws\"}").run("bench", "record", STORE).refuses("not a ledger");
    user.run("bench", "run", STORE, "--", "touch", "ran").refuses("not a ledger");
    user.run("run", "--timing-record=t.jsonl", "--", "touch", "ran").refuses("not a ledger");
    user.run("import", "jobs.json", STORE).refuses("not a ledger");

    assertThat(user.path("t.jsonl")).hasContent(text);
    assertThat(user.path("ran")).doesNotExist();
    if (text.contains("ci-bench")) {
      user.run("trend", STORE).refuses("is a result file", "furlong compare");
    }
  }

  @Test
  void aStoreThatBeginsTornOrBlankIsStillOne() {
    for (String text : List.of("{\"sche", "\n\r\n", "\0\0\0", "\uFEFF" + RECORD, "{\n" + RECORD)) {
      user.write("t.jsonl", text);
      user.stdin("{\"provider\":\"aws\"}").run("bench", "record", STORE).succeeds();
    }
  }

  @Test
  void aCheckHoldsEachRepositoryToThePolicy() throws Exception {
    store(Collections.nCopies(60, run("blog", "", "aws", 0, 10)));
    store(Collections.nCopies(2, run("", "", "aws", 0, 10)));
    assertThat(check().succeeds().out())
        .as("unnamed records stay with the only repository")
        .contains("1 group");

    store(Collections.nCopies(3, run("shop", "", "aws", 0, 500)));
    assertThat(check().exits(1).out())
        .containsPattern("shop.* p95_runner_total_exceeded")
        .containsPattern("blog.* passed");
    assertThat(check("--json").exits(1).out() + check("--public").exits(1).out())
        .doesNotContain("shop");
  }

  @Test
  void aComparisonIsOfTheNewestCommitWhateverTheOrderOfTheLines() throws Exception {
    List<Measurement> records = new ArrayList<>();
    for (int commit = 0; commit < 10; commit++) {
      for (int round = 0; round < 6; round++) {
        records.add(run("shop", "c" + commit, "a", 10 * commit + round, 100 + round));
        records.add(
            run("shop", "c" + commit, "b", 10 * commit + round, (commit == 9 ? 200 : 100) + round));
      }
    }
    records.add(run("shop", "c0", "a", 1_000_000, 100));
    Collections.shuffle(records, new Random(1));
    store(records);

    assertThat(compare().exits(1).out().replaceAll("\\s+", " "))
        .contains("leaves out 109 of 121 records", "--commit all");
    compare("--commit=C3").succeeds();
    assertThat(compare("--commit=all").succeeds().out().replaceAll("\\s+", " "))
        .contains("several commits");
    compare("--commit=d").refuses("no records of the commit");
    store(List.of(run("shop", "c10", "b", 200, 100)));
    compare().refuses("unknown arm", "--commit");
  }

  @Test
  void aResultFileBesideItsLedgerOrItsOwnBeginningCountsOnce() throws IOException {
    user.run("bench", "run", STORE, "--repeats=3", "--", "true").succeeds();
    String file;
    try (Stream<Path> all = Files.walk(user.home().resolve("state"))) {
      file = all.filter(path -> path.endsWith("results.json")).findAny().orElseThrow().toString();
    }
    ObjectNode partial = (ObjectNode) Json.MAPPER.readTree(Path.of(file).toFile());
    partial.withArray("runs").remove(2);
    user.write("partial.json", partial.toString());

    for (List<String> inputs :
        List.of(
            List.of(file, STORE), List.of("partial.json", STORE), List.of("partial.json", file))) {
      Cli.Result raw = user.run("compare", "--raw", inputs.get(0), inputs.get(1)).succeeds();
      assertThat(raw.out().lines()).as("%s", inputs).hasSize(1 + 3);
      assertThat(raw.err()).contains("once");
    }
  }

  @Test
  void aRunsIdInALabelAndItsOwnNameMakeNoSeriesButOtherDifferencesDo() throws Exception {
    List<Measurement> jobs = new ArrayList<>();
    for (long run = 2020; run < 2024; run++) {
      jobs.add(job(run, "ci.yml", "Deploy " + run, "runs-on=" + run + "-1/cpu=2"));
      jobs.add(job(run, "ci.yml", "Deploy " + run, "runs-on=" + run + "-1/cpu=4"));
      jobs.add(job(run, "ci.yml", "Deploy " + run, "self-hosted", String.valueOf(run)));
      jobs.add(job(run, "ci.yml", "Deploy " + run, "windows-2022"));
      jobs.add(job(run + 100, "other.yml", "Deploy 2020", "windows-2022"));
    }
    store(jobs);

    JsonNode groups = report().json().get("groups");

    assertThat(groups.findValuesAsText("provider"))
        .containsExactly(
            "runs-on={run}/cpu=2",
            "runs-on={run}/cpu=4",
            "self-hosted,{run}",
            "windows-2022",
            "windows-2022");
    assertThat(groups.findValuesAsText("observationCount")).containsOnly("4");
  }

  private Cli.Result report() {
    return user.run("bench", "report", STORE, "--json").succeeds();
  }

  private Cli.Result check(String... more) {
    return command("bench check --max-p95-runner-total=2m", more);
  }

  private Cli.Result compare(String... more) {
    return command("compare --baseline=a --fail-if=slower", more);
  }

  private Cli.Result command(String words, String... more) {
    return user.run(
        Stream.concat(Stream.of((words + " " + STORE).split(" ")), Stream.of(more))
            .toArray(String[]::new));
  }

  private void store(List<Measurement> records) throws Exception {
    new Ledger(user.path("t.jsonl"), warning -> {}).append(records);
  }

  private static Measurement run(
      String repository, String commit, String provider, int hour, int seconds) {
    return Subject.of(
            Subject.RUN,
            provider,
            CommandId.ofText("make"),
            RepositoryId.of(repository, "", commit))
        .measurement(0)
        .outcome(Outcome.SUCCESS)
        .endedAt(Instant.parse("2020-01-01T00:00:00Z").plus(Duration.ofHours(hour)))
        .addTimes(Measure.TOTAL, Duration.ofSeconds(seconds))
        .breakdown(Breakdown.ofCommand(Duration.ofSeconds(seconds)))
        .build();
  }

  private static Measurement job(long id, String file, String name, String... labels) {
    WorkflowRunBuilder run = WorkflowRun.builder();
    run.id(id);
    run.workflow(name);
    run.workflowPath(".github/workflows/" + file);
    return new ImportedJob(
            List.of(labels).hashCode(), "test", List.of(labels), false, null, run.build())
        .measurement(null, HistoryJob.START, HistoryJob.START.plusSeconds(9))
        .build();
  }
}
