package furlong.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.audit.example.MadeUpRun;
import furlong.audit.example.MadeUpRun.Trigger;
import furlong.history.WorkflowSources;
import furlong.ledger.Ledger;
import furlong.model.ImportedJob;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Stretch;
import furlong.testing.Cli;
import furlong.testing.WorkflowPlayer;
import furlong.workflow.Leg;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A user whose ledger covers exactly 30 days, so that a month is the history. No job queues. */
public final class AuditFixture {
  public static final Instant START = Instant.parse("2026-11-01T00:00:00Z");
  public static final String LINUX = "ubuntu-latest";

  public final Cli user;
  private final List<Measurement> records = new ArrayList<>();
  private long runs;

  public AuditFixture(Path home) {
    user = new Cli(home);
  }

  public static Instant at(int day, long seconds) {
    return START.plus(Duration.ofDays(day)).plusSeconds(seconds);
  }

  public static void daily(int days, IntConsumer day) {
    IntStream.range(0, days).forEach(day);
  }

  public static Instant job(
      MadeUpRun run, String name, Instant created, long seconds, Outcome outcome) {
    return run.job(name, LINUX, created, 0, outcome, List.of(MadeUpRun.step("Work", seconds)));
  }

  public static Instant job(MadeUpRun run, String name, long seconds) {
    return job(run, name, run.facts.createdAt(), seconds, Outcome.SUCCESS);
  }

  public MadeUpRun run(String event, String branch, long commit, Instant at) {
    return run("CI", event, branch, commit, at);
  }

  public MadeUpRun run(String workflow, String event, String branch, long commit, Instant at) {
    MadeUpRun run =
        new MadeUpRun(++runs, workflow, new Trigger(event, branch, commit, at), records::add);
    run.facts.covered(new Stretch(START, at(30, 0)));
    return run;
  }

  /** The one push to a day's pull request. */
  public MadeUpRun pullRequest(int day) {
    return run("pull_request", "topic-" + day, day, at(day, 0));
  }

  /** Writes ci.yml, with these keys above a job {@code test} that has those. */
  public void workflow(String top, String test) {
    user.write(
        ".github/workflows/ci.yml",
        "name: CI\n" + top + "\njobs:\n  test:\n    runs-on: ubuntu-latest\n" + test.indent(4));
  }

  /**
   * Plays a run through the user's own file for it. A step takes as many seconds as its name's last
   * word says, or else 10.
   */
  public void play(MadeUpRun run, Function<Leg, Outcome> outcomes) {
    try {
      WorkflowPlayer.play(
          run,
          WorkflowSources.at(
              user.path(""),
              (file, problem) -> {
                throw problem;
              }),
          (leg, step) ->
              step.name().matches(".* \\d+")
                  ? Long.parseLong(step.name().replaceFirst(".* ", ""))
                  : 10,
          outcomes);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  public void play(MadeUpRun run) {
    play(run, leg -> Outcome.SUCCESS);
  }

  /** Records a job that was cancelled before it got a runner. */
  public void neverStarted(MadeUpRun run, String name, String label, Duration queue) {
    Instant end = run.facts.createdAt().plus(queue);
    records.add(
        new ImportedJob(-run.facts.id(), name, List.of(label), true, null, run.facts.build())
            .measurement(run.facts.createdAt(), end, end)
            .outcome(Outcome.CANCELLED)
            .build());
  }

  /** Writes a workflow that is named for its file. */
  public void write(String name, String text) {
    user.write(
        ".github/workflows/" + name.toLowerCase(Locale.ROOT) + ".yml",
        "name: " + name + "\n" + text);
  }

  public Cli.Result audit(String... arguments) {
    return furlong("audit", arguments);
  }

  /** Runs a command on the runs that have been made up so far. */
  public Cli.Result furlong(String command, String... arguments) {
    try {
      Path store = user.home().resolve("state/furlong/timings.jsonl");
      Files.deleteIfExists(store);
      new Ledger(store, warning -> {}).append(records);
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
    return user.run(Stream.concat(Stream.of(command), Stream.of(arguments)).toArray(String[]::new));
  }

  public JsonNode json(String... arguments) {
    return audit(
            Stream.concat(Stream.of("--format", "json"), Stream.of(arguments))
                .toArray(String[]::new))
        .succeeds()
        .json();
  }

  /** Some job always decides the wait, so the ids of long poles are left out. */
  public List<String> ids() {
    return json().path("actions").findValuesAsText("id").stream()
        .filter(id -> !id.startsWith("long-pole"))
        .toList();
  }

  public JsonNode action(String id) {
    JsonNode actions = json().path("actions");
    assertThat(actions.findValuesAsText("id")).contains(id);
    return actions
        .valueStream()
        .filter(each -> each.path("id").asText().equals(id))
        .findFirst()
        .orElseThrow();
  }

  /** Applies an action's patch with git, and gives the workflow. */
  public String apply(String id) {
    user.write("fix.patch", audit("--patch", id).succeeds().out());
    user.git("apply", "fix.patch");
    return user.read(".github/workflows/ci.yml");
  }
}
