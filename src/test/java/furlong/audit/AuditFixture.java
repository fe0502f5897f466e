package furlong.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.audit.example.MadeUpRun;
import furlong.audit.example.MadeUpRun.Trigger;
import furlong.ledger.Ledger;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Stretch;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A user whose ledger covers exactly 30 days, so that a month is the history. No job queues. */
final class AuditFixture {
  static final Instant START = Instant.parse("2026-11-01T00:00:00Z");
  static final String LINUX = "ubuntu-latest";

  final Cli user;
  private final List<Measurement> records = new ArrayList<>();
  private long runs;

  AuditFixture(Path home) {
    user = new Cli(home);
  }

  static Instant at(int day, long seconds) {
    return START.plus(Duration.ofDays(day)).plusSeconds(seconds);
  }

  static void daily(int days, IntConsumer day) {
    IntStream.range(0, days).forEach(day);
  }

  static Instant job(MadeUpRun run, String name, Instant created, long seconds, Outcome outcome) {
    return run.job(name, LINUX, created, 0, outcome, List.of(MadeUpRun.step("Work", seconds)));
  }

  static Instant job(MadeUpRun run, String name, long seconds) {
    return job(run, name, run.facts.createdAt(), seconds, Outcome.SUCCESS);
  }

  MadeUpRun run(String event, String branch, long commit, Instant at) {
    return run("CI", event, branch, commit, at);
  }

  MadeUpRun run(String workflow, String event, String branch, long commit, Instant at) {
    MadeUpRun run =
        new MadeUpRun(++runs, workflow, new Trigger(event, branch, commit, at), records::add);
    run.facts.covered(new Stretch(START, at(30, 0)));
    return run;
  }

  /** The one push to a day's pull request. */
  MadeUpRun pullRequest(int day) {
    return run("pull_request", "topic-" + day, day, at(day, 0));
  }

  /** Writes ci.yml, with these keys above a job {@code test} that has those. */
  void workflow(String top, String test) {
    user.write(
        ".github/workflows/ci.yml",
        "name: CI\n" + top + "\njobs:\n  test:\n    runs-on: ubuntu-latest\n" + test.indent(4));
  }

  Cli.Result audit(String... arguments) {
    try {
      Path store = user.home().resolve("state/furlong/timings.jsonl");
      Files.deleteIfExists(store);
      new Ledger(store, warning -> {}).append(records);
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
    return user.run(Stream.concat(Stream.of("audit"), Stream.of(arguments)).toArray(String[]::new));
  }

  JsonNode json(String... arguments) {
    return audit(
            Stream.concat(Stream.of("--format", "json"), Stream.of(arguments))
                .toArray(String[]::new))
        .succeeds()
        .json();
  }

  List<String> ids() {
    return json().path("actions").findValuesAsText("id");
  }

  JsonNode action(String id) {
    JsonNode actions = json().path("actions");
    assertThat(actions.findValuesAsText("id")).contains(id);
    return actions
        .valueStream()
        .filter(each -> each.path("id").asText().equals(id))
        .findFirst()
        .orElseThrow();
  }

  /** Applies an action's patch with git, and gives the workflow. */
  String apply(String id) {
    user.write("fix.patch", audit("--patch", id).succeeds().out());
    user.git("apply", "fix.patch");
    return user.read(".github/workflows/ci.yml");
  }
}
