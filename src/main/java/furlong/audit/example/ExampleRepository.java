package furlong.audit.example;

import static furlong.audit.example.MadeUpRun.step;
import static java.util.Objects.requireNonNull;

import furlong.audit.example.MadeUpRun.Trigger;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Span;
import furlong.workflow.Workflows;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;

/** A month of a web shop's CI, with the usual waste in it. It is the same every time. */
public final class ExampleRepository {
  private static final Instant START = Instant.parse("2026-11-01T00:00:00Z");
  private static final int DAYS = 30;
  private static final int PULL_REQUESTS_A_DAY = 9;
  private static final int NIGHTLY_BREAKS_ON_DAY = 11;
  private static final String LINUX = "ubuntu-latest";

  private final Random random = new Random(1);
  private final Consumer<Measurement> records;
  private long runs = 1000;
  private long commits;

  private ExampleRepository(Consumer<Measurement> records) {
    this.records = records;
  }

  /** Its workflow files, beside which it has only a lock file. */
  public static Workflows workflows() throws IOException {
    Map<String, byte[]> files = new HashMap<>();
    for (String name : List.of("ci.yml", "lint.yml", "nightly.yml")) {
      try (InputStream in = requireNonNull(ExampleRepository.class.getResourceAsStream(name))) {
        files.put(".github/workflows/" + name, in.readAllBytes());
      }
    }
    return Workflows.read(
        files,
        path -> Optional.of(new byte[0]).filter(lock -> path.equals("package-lock.json")),
        (path, problem) -> {
          throw problem;
        });
  }

  /** Hands over its imported jobs. */
  public static void history(Consumer<Measurement> records) {
    ExampleRepository example = new ExampleRepository(records);
    for (int day = 0; day < DAYS; day++) {
      Instant midnight = START.plus(Duration.ofDays(day));
      example.nightly(midnight.plusSeconds(7200), day < NIGHTLY_BREAKS_ON_DAY);
      for (int i = 0; i < PULL_REQUESTS_A_DAY; i++) {
        example.pullRequest("topic-" + day + "-" + i, midnight.plus(Duration.ofHours(8 + i)));
      }
    }
  }

  private void pullRequest(String branch, Instant opened) {
    Instant at = opened;
    for (int pushes = 1 + random.nextInt(4); pushes > 0; pushes--) {
      Trigger push = new Trigger("pull_request", branch, ++commits, at);
      ci(push);
      lint(push);
      lint(new Trigger("push", branch, commits, at));
      at = at.plusSeconds(pushes > 1 && random.nextBoolean() ? 60 + random.nextInt(400) : 3000);
    }
    Trigger merge = new Trigger("push", MadeUpRun.DEFAULT_BRANCH, ++commits, at);
    ci(merge);
    lint(merge);
  }

  private void ci(Trigger trigger) {
    MadeUpRun run = new MadeUpRun(++runs, "CI", trigger, records);
    Instant planned =
        job(
            run,
            "changes",
            LINUX,
            trigger.at(),
            Outcome.SUCCESS,
            List.of(step("Set up job", 2), step("Find what changed", about(7))));
    Instant built = job(run, "build", LINUX, planned, Outcome.SUCCESS, steps(95, "Build", 110));
    job(run, "test (ubuntu-latest)", LINUX, planned, Outcome.SUCCESS, steps(20, "Test", 300));
    boolean hangs = random.nextInt(130) == 0;
    job(
        run,
        "test (windows-latest)",
        "windows-latest",
        planned,
        hangs ? Outcome.CANCELLED : Outcome.SUCCESS,
        hangs ? List.of(step("Test", Duration.ofHours(6).toSeconds())) : steps(45, "Test", 420));
    boolean flakes = random.nextInt(12) == 0;
    Instant ended =
        job(
            run,
            "e2e",
            "ubuntu-latest-8-cores",
            built,
            flakes ? Outcome.FAILURE : Outcome.SUCCESS,
            steps(20, "Browser tests", 480));
    if (flakes && !hangs) {
      run.facts.attempt(2);
      job(
          run,
          "e2e",
          "ubuntu-latest-8-cores",
          ended.plusSeconds(600),
          Outcome.SUCCESS,
          steps(20, "Browser tests", 480));
    }
  }

  private void lint(Trigger trigger) {
    job(
        new MadeUpRun(++runs, "Lint", trigger, records),
        "eslint",
        LINUX,
        trigger.at(),
        Outcome.SUCCESS,
        steps(20, "Lint", 150));
  }

  private void nightly(Instant at, boolean passes) {
    MadeUpRun run =
        new MadeUpRun(
            ++runs,
            "Nightly",
            new Trigger("schedule", MadeUpRun.DEFAULT_BRANCH, commits, at),
            records);
    job(
        run,
        "safari",
        "macos-latest",
        at,
        passes ? Outcome.SUCCESS : Outcome.FAILURE,
        steps(40, "Browser tests", 1300));
  }

  private Instant job(
      MadeUpRun run,
      String name,
      String label,
      Instant created,
      Outcome outcome,
      List<Span> steps) {
    return run.job(name, label, created, about(label.equals(LINUX) ? 5 : 30), outcome, steps);
  }

  private List<Span> steps(int install, String work, int seconds) {
    return List.of(
        step("Set up job", 2),
        step("Run actions/checkout@v4", about(4)),
        step("Run actions/setup-node@v4", about(6)),
        step("Run npm ci", about(install)),
        step(work, about(seconds)));
  }

  private long about(int seconds) {
    return Math.round(seconds * Math.exp(0.12 * random.nextGaussian()));
  }
}
