package furlong.testing;

import static furlong.audit.example.MadeUpRun.step;

import furlong.audit.example.MadeUpRun;
import furlong.audit.example.MadeUpRun.Trigger;
import furlong.ledger.Ledger;
import furlong.model.Measurement;
import furlong.model.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * A generated month of one repository, with waste of known size planted in it. It keeps its own
 * account of that waste, and uses none of the audit's arithmetic.
 *
 * <p>With nothing planted it is healthy, but not spotless: commits fail and get fixed, a job flakes
 * now and then, a nightly run fails, and quick pushes are either cancelled or rare.
 */
public final class PlantedMonth {
  public static final List<String> REPLAYED =
      List.of("superseded", "duplicate", "hung", "flaky", "always_failing", "rounding");
  public static final List<String> OTHERS = List.of("uncached", "runner", "queue", "long_pole");

  private static final Instant START = Instant.parse("2026-11-01T00:00:00Z");
  private static final long HANG_SECONDS = 6 * 3600;
  private static final String LINUX = "ubuntu-latest";
  private static final Map<String, Double> PRICES =
      Map.of(LINUX, 0.006, "windows-latest", 0.010, "ubuntu-latest-8-cores", 0.022);

  private final Random random;
  private final Set<String> planted;
  private final boolean cancels;
  private final String testRunner;
  private final int testSeconds;
  private final List<Measurement> pending = new ArrayList<>();
  private final Map<String, Double> waste = new HashMap<>();
  private long runs;
  private long commits;
  private long jobs;
  private int hangs;
  private long longestSuccess;

  public PlantedMonth(long seed, Set<String> planted) {
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.planted = planted;
    this.cancels = random.nextBoolean() && !planted.contains("superseded");
    this.testRunner =
        planted.contains("runner")
            ? LINUX
            : PRICES.keySet().stream().sorted().toList().get(random.nextInt(3));
    // A race counts only for a job that takes about as long as its rounds did.
    int least = planted.contains("runner") ? 400 : 150;
    this.testSeconds = planted.contains("long_pole") ? 1500 : least + random.nextInt(500);
  }

  /** Writes the user's ledger, workflow and races, with 4 to 12 pull requests a day. */
  public void write(Cli user) throws IOException, InterruptedException {
    write(user, 4 + random.nextInt(9));
  }

  public void write(Cli user, int pullRequestsADay) throws IOException, InterruptedException {
    Ledger ledger = new Ledger(user.home().resolve("state/furlong/timings.jsonl"), warning -> {});
    int redFrom = planted.contains("always_failing") ? random.nextInt(15) : Integer.MAX_VALUE;
    for (int day = 0; day < 30; day++) {
      Instant midnight = START.plus(Duration.ofDays(day));
      nightly(midnight, day >= redFrom, day != redFrom - 1);
      for (int i = 0; i < pullRequestsADay; i++) {
        pullRequest("topic-" + day + "-" + i, midnight.plusSeconds(random.nextInt(36_000)));
      }
      jobs += pending.size();
      ledger.append(pending);
      pending.clear();
    }
    user.write(".github/workflows/ci.yml", workflow());
    user.write("package-lock.json", "{}");
    user.write(
        ".github/workflows/nightly.yml",
        "name: Nightly\non: {schedule: [{cron: 0 0 * * *}]}\njobs:\n  soak: {runs-on: windows-latest, steps: [{name: Soak, run: make soak}]}\n");
    if (planted.contains("runner")) {
      new MadeUpRace("test", LINUX, "ubuntu-24.04-arm", 70, Outcome.SUCCESS).save(user, "1");
    }
  }

  public long jobs() {
    return jobs;
  }

  /** In dollars, over the month. That of {@code hung} depends on the timeout that is chosen. */
  public double waste(String kind, long timeoutMinutes) {
    return kind.equals("hung")
        ? hangs * (cost(testRunner, HANG_SECONDS) - cost(testRunner, timeoutMinutes * 60 + 13))
        : waste.getOrDefault(kind, 0.0);
  }

  public long longestSuccessSeconds() {
    return longestSuccess;
  }

  private void pullRequest(String branch, Instant opened) {
    Instant at = opened;
    double quick = planted.contains("superseded") || cancels ? 0.4 : 0.005;
    for (int left = random.nextInt(4); left >= 0; left--) {
      boolean replaced = left > 0 && chance(quick);
      Instant next = at.plusSeconds(replaced ? 30 + random.nextInt(240) : 30_000);
      ci(new Trigger("pull_request", branch, ++commits, at), replaced ? next : Instant.MAX);
      if (planted.contains("duplicate")) {
        ci(new Trigger("push", branch, commits, at.minusSeconds(2)), Instant.MAX);
      }
      at = replaced ? next : at.plusSeconds(planted.contains("hung") ? 23_000 : 6000);
    }
    ci(new Trigger("push", "main", ++commits, at), Instant.MAX);
  }

  private void ci(Trigger trigger, Instant replaced) {
    MadeUpRun run = new MadeUpRun(++runs, "CI", trigger, pending::add);
    boolean twin = trigger.event().equals("push") && !trigger.branch().equals("main");
    if (planted.contains("rounding")) {
      job(run, "label", LINUX, trigger.at(), 5 + random.nextInt(15), Outcome.SUCCESS, replaced);
      add("rounding", 0.004);
    }
    job(
        run,
        "lint",
        LINUX,
        trigger.at(),
        about(90),
        chance(0.04) ? Outcome.FAILURE : Outcome.SUCCESS,
        replaced);
    Instant built = job(run, "build", LINUX, trigger.at(), about(130), Outcome.SUCCESS, replaced);
    if (built.isAfter(replaced) && cancels) {
      return;
    }
    boolean plain = twin || !replaced.equals(Instant.MAX);
    long seconds = about(testSeconds);
    if (!plain && planted.contains("hung") && (chance(0.01) || (hangs == 0 && runs > 50))) {
      hangs++;
      job(run, "test", testRunner, built, HANG_SECONDS, Outcome.CANCELLED, replaced);
    } else if (!plain && chance(planted.contains("flaky") ? 0.1 : 0.002)) {
      Instant failed = job(run, "test", testRunner, built, seconds, Outcome.FAILURE, replaced);
      add("flaky", cost(testRunner, seconds));
      run.facts.attempt(2);
      job(
          run,
          "test",
          testRunner,
          failed.plusSeconds(300),
          about(testSeconds),
          Outcome.SUCCESS,
          replaced);
    } else {
      job(
          run,
          "test",
          testRunner,
          built,
          seconds,
          chance(0.08) ? Outcome.FAILURE : Outcome.SUCCESS,
          replaced);
    }
  }

  private Instant job(
      MadeUpRun run,
      String name,
      String label,
      Instant created,
      long wanted,
      Outcome outcome,
      Instant replaced) {
    long queue = about(planted.contains("queue") ? 200 : 6);
    Instant started = created.plusSeconds(queue);
    boolean overtaken = started.plusSeconds(wanted).isAfter(replaced);
    long needed = overtaken ? Math.max(0, Duration.between(started, replaced).toSeconds()) : wanted;
    long seconds = overtaken && cancels ? Math.min(wanted, needed + 15) : wanted;
    Outcome ended = overtaken && cancels ? Outcome.CANCELLED : outcome;
    // GitHub takes 45 s to end a job that has started.
    add(
        "superseded",
        cost(label, seconds)
            - cost(label, overtaken && needed > 0 ? Math.min(seconds, needed + 45) : needed));
    if ("push".equals(run.facts.event()) && !run.facts.branch().equals("main")) {
      add("duplicate", cost(label, seconds));
    }
    if (name.equals("test") && ended == Outcome.SUCCESS) {
      longestSuccess = Math.max(longestSuccess, seconds);
    }
    long install =
        name.equals("build") && planted.contains("uncached") ? seconds / 2 : seconds / 20;
    return run.job(
        name,
        label,
        created,
        queue,
        ended,
        List.of(step("Run npm ci", install), step("Work", seconds - install)));
  }

  private void nightly(Instant at, boolean red, boolean mayFail) {
    long seconds = about(3000);
    boolean fails = red || (mayFail && chance(0.05));
    new MadeUpRun(++runs, "Nightly", new Trigger("schedule", "main", ++commits, at), pending::add)
        .job(
            "soak",
            "windows-latest",
            at,
            5,
            fails ? Outcome.FAILURE : Outcome.SUCCESS,
            List.of(step("Soak", seconds)));
    add("always_failing", red ? cost("windows-latest", seconds) : 0);
  }

  private String workflow() {
    String job =
"""
  %s:
    runs-on: %s
    needs: [%s]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
      - run: npm ci
      - {name: Work, run: npm run %1$s}
      - {uses: actions/%s-artifact@v4, with: {name: %s}}
""";
    return "name: CI\non: [push, pull_request]\n"
        + (cancels
            ? "concurrency: {group: 'ci-${{ github.event.pull_request.number || github.run_id }}', cancel-in-progress: true}\n"
            : "")
        + "jobs:\n  label: {runs-on: ubuntu-latest, steps: [{uses: actions/labeler@v5}]}\n"
        + job.formatted("lint", LINUX, "", "upload", "report")
        + job.formatted("build", LINUX, "", "upload", "app")
        + job.formatted("test", testRunner, "build", "download", "app");
  }

  private void add(String kind, double dollars) {
    waste.merge(kind, dollars, Double::sum);
  }

  private static double cost(String label, long seconds) {
    return Math.ceil(seconds / 60.0) * PRICES.getOrDefault(label, 0.0);
  }

  private boolean chance(double share) {
    return random.nextDouble() < share;
  }

  private long about(int seconds) {
    return Math.max(1, Math.round(seconds * Math.exp(0.2 * random.nextGaussian())));
  }
}
