package furlong.batch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import furlong.batch.journal.Event;
import furlong.batch.journal.Journal;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.JobPlan;
import furlong.github.standin.RunPlan;
import furlong.github.standin.Trigger;
import furlong.machines.shell.Watch;
import furlong.support.input.Json;
import furlong.support.process.Secrets;
import furlong.testing.Cli;
import furlong.testing.Suites;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Journals that released versions wrote open whole, and those of this machine and of GitHub resume.
 */
class OldJournalsTest {
  private static final String COPY = ".github/workflows/furlong-race.yml";

  private final VirtualPacer clock = new VirtualPacer(Instant.parse("2027-01-04T09:00:00Z"));
  @TempDir private Path home;

  static Stream<Path> journals() throws IOException {
    return OldBatch.files(OldBatch.SAMPLES).stream().filter(file -> file.endsWith("journal.jsonl"));
  }

  @ParameterizedTest
  @MethodSource("journals")
  void everyValueSurvivesBeingReadAndWrittenAgain(Path journal) throws IOException {
    List<Event> events = new ArrayList<>();
    OutputStream nowhere = OutputStream.nullOutputStream();
    Secrets secrets = Secrets.of(new Cli(home).environment(nowhere, nowhere));
    Journal.read(journal, secrets, events::add);

    Path copy = home.resolve("copy.jsonl");
    try (Journal again = new Journal(copy)) {
      again.append(events, secrets);
    }

    List<String> lines = Files.readAllLines(journal);
    List<String> written = Files.readAllLines(copy);
    assertThat(written).hasSameSizeAs(lines);
    for (int i = 0; i < lines.size(); i++) {
      assertThat(values(written.get(i))).containsAllEntriesOf(values(lines.get(i)));
    }
  }

  @Test
  void theSamplesHaveEveryEventAndKind() throws IOException {
    Set<String> seen = new TreeSet<>();
    for (Path journal : journals().toList()) {
      for (String line : Files.readAllLines(journal)) {
        Stream.of("event", "is")
            .map(Json.MAPPER.readTree(line)::findValuesAsText)
            .forEach(seen::addAll);
      }
    }

    assertThat(String.join(" ", seen))
        .isEqualTo(
            "ab cancelled cell cloud command completed dropped finished github local noted planned recorded released ssh started tidied workflow");
  }

  @Test
  void aFinishedBatchGivesItsResultsAgain() throws IOException {
    Cli user = OldBatch.restore("0.1.0/command-local-completed", home).user();

    user.run("resume", "--out", "later.json").succeeds();

    assertThat(Suites.runs(user, "later.json"))
        .containsExactly("local 1 success", "local 2 success");
    assertThat(Watch.records(user)).hasSize(2);
  }

  /**
   * Runs in flight are adopted. Those that Ctrl-C cancelled are made again, on branches warmed
   * anew.
   */
  @ParameterizedTest
  @CsvSource({
    "0.1.0/cells-github, 4, 6",
    "0.1.0/workflow-runners, 8, 6",
    "0.1.0/workflow-edit, 8, 10"
  })
  void aBatchOnGitHubResumes(String name, int measurements, int runs) throws IOException {
    OldBatch batch = OldBatch.restore(name, home);
    try (GitHubStandIn github = new GitHubStandIn(home.resolve("github"), clock)) {
      github.connect(batch.user());
      restore(github, batch);

      assertThat(batch.resume()).hasSize(measurements);

      assertThat(github.runs().all()).hasSize(runs);
      assertThat(github.git().branches()).containsExactly("main");
    }
  }

  @ParameterizedTest
  @CsvSource({"0.2.0/ab-local, 8", "0.2.0/cells-euros, 4"})
  void aBatchOnThisMachineResumes(String name, int measurements) throws IOException {
    assertThat(OldBatch.restore(name, home).resume()).hasSize(measurements);
  }

  /** The race ran three rounds on one day, and was killed in its second round on the next. */
  @Test
  void aResumedRaceIsPooledWithTheOneBeforeIt() throws IOException {
    OldBatch batch = OldBatch.restore("0.2.0/workflow-pooled", home);
    try (GitHubStandIn github = new GitHubStandIn(home.resolve("github"), clock)) {
      github.connect(batch.user());
      restore(github, batch);

      assertThat(batch.user().run("resume").succeeds().out()).contains("6 rounds on 2 days");
      assertThat(github.runs().all()).hasSize(16);
      assertThat(github.git().branches()).containsExactly("main");
    }
  }

  /** Gives the stand-in the branches and runs that the old one had. */
  private void restore(GitHubStandIn github, OldBatch batch) throws IOException {
    batch
        .user()
        .stdin(batch.user().read("../github.fast-export"))
        .git("-C", github.git().directory().toString(), "fast-import", "--quiet");
    for (String line : Files.readAllLines(batch.sample().resolve("github-runs.tsv"))) {
      // Created, workflow, its path, event, branch, commit, title, runner and conclusion.
      String[] run = line.split("\t", -1);
      clock.advance(Duration.between(clock.now(), Instant.parse(run[0])));
      JobPlan job = run[3].equals("push") ? test(run[7]) : JobPlan.bench(run[7], 4, 40, "success");
      github
          .runs()
          .start(
              new RunPlan(run[1], run[2], List.of(job.ending(run[8]))),
              new Trigger(run[3], run[4], run[5], run[6], Map.of()));
    }
    clock.advance(Duration.ofMinutes(10));
    github.runs().onPush =
        push ->
            github.git().texts(push.sha(), COPY).isEmpty()
                ? List.of()
                : List.of(new RunPlan("copy", COPY, List.of(test("ubuntu-latest"))));
  }

  private static JobPlan test(String runner) {
    return new JobPlan(
        "test",
        List.of(runner),
        Duration.ZERO,
        Duration.ofSeconds(3),
        List.of(JobPlan.Step.of("Run make test", 40)),
        "success");
  }

  /** Each value of a line, by its path. Later versions may add to them. */
  private static Map<String, String> values(String line) throws IOException {
    Map<String, String> values = new TreeMap<>();
    try (JsonParser json = Json.MAPPER.createParser(line)) {
      while (json.nextToken() != null) {
        if (json.currentToken().isScalarValue()) {
          values.put(
              json.getParsingContext().pathAsPointer().toString(),
              json.currentToken().isNumeric()
                  ? json.getDecimalValue().stripTrailingZeros().toString()
                  : json.getText());
        }
      }
    }
    return values;
  }
}
