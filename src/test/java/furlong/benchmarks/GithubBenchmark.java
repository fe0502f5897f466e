package furlong.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.batch.TestingBatch;
import furlong.github.standin.BenchSuite;
import furlong.github.standin.Chaos;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.JobPlan;
import furlong.github.standin.Request;
import furlong.github.standin.Trigger;
import furlong.support.input.Json;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The full matrix on the stand-in for GitHub, in virtual time, against ci-bench's protocol with the
 * same run times. Its figures do not depend on the machine.
 */
public final class GithubBenchmark {

  /** The four runners whose queue times were recorded as well as their wall times. */
  private static final List<String> RUNNERS =
      List.of("github-2vcpu", "blacksmith-2vcpu", "ubicloud-2vcpu", "vitko-2vcpu");

  /** The shape of the bundled scenarios. The stand-in builds nothing, so the files are tiny. */
  private static final Map<String, String> EDITS =
      new TreeMap<>(
          Map.of(
              "leaf", "append = 'leaf', text = 'x'",
              "mid_graph", "append = 'middle', text = 'x'",
              "trigger", "append = 'go.mod', text = 'x'",
              "test_only", "append = 'test', text = 'x'",
              "docs_only", "append = 'README', text = 'x'",
              "add", "create = 'new', text = 'x'",
              "delete", "delete = 'test'",
              "rename", "rename = 'test', to = 'moved'"));

  private static final int FIXTURES = 8;
  private static final int REPEATS = 3;
  private static final int ATTEMPTS = FIXTURES * (EDITS.size() + 2) * RUNNERS.size() * REPEATS;
  private static final int KILLS = 20;
  private static final Duration ROUND_TRIP = Duration.ofMillis(200);
  private static final String[] RUN = {
    "run",
    "--repo",
    GitHubStandIn.REPO,
    "--repeats",
    "" + REPEATS,
    "--seed",
    "1",
    "--yes",
    "--out",
    "../out.json"
  };

  private final VirtualPacer clock = new VirtualPacer(Instant.parse("2027-01-04T09:00:00Z"));
  private final Map<String, Long> seconds = new HashMap<>();
  private final Map<String, Integer> dispatched = new HashMap<>();
  private final GitHubStandIn github;
  private final Cli user;
  private final long seed;

  private GithubBenchmark(Path home, long seed, List<RunnerDurations.Row> durations)
      throws IOException {
    this.seed = seed;
    for (RunnerDurations.Row row : durations) {
      seconds.put(row.series() + "#" + row.round(), Math.round(row.seconds()));
    }
    github = new GitHubStandIn(home.resolve("github"), clock);
    github.runs().onDispatch = this::draw;
    github.inject(
        (request, serve) -> {
          clock.advance(ROUND_TRIP);
          return serve.get();
        });
    user = github.connect(new Cli(home));
    pushSuite();
  }

  /** The one argument, if any, is the seed of the draws and the faults. */
  public static void main(String[] arguments) throws Exception {
    long seed = arguments.length > 0 ? Long.parseLong(arguments[0]) : 1;
    Path home = Files.createTempDirectory("furlong-github");
    Scorecard card = new Scorecard();
    List<RunnerDurations.Row> durations = RunnerDurations.rows(card);

    GithubBenchmark serial = new GithubBenchmark(home.resolve("serial"), seed, durations);
    new SerialProtocol(serial.github, serial.clock, TestingBatch.suiteOf(serial.user)).run(REPEATS);
    serial.describe(card, "ci-bench's protocol");

    GithubBenchmark ours = new GithubBenchmark(home.resolve("ours"), seed, durations);
    ours.user.run(RUN).succeeds();
    ours.describe(card, "Furlong");
    assertThat(ours.measuredRuns()).hasSize(ATTEMPTS);
    assertThat(ours.dispatched).isEqualTo(serial.dispatched);
    card.atLeast("times sooner", serial.hours() / ours.hours(), 4.5);
    card.atMost(
        "share of the requests",
        (double) ours.github.log().size() / serial.github.log().size(),
        0.25);
    card.atMost("limits tripped", ours.github.limits().tripped(), 0);
    card.atMost("runs in flight", ours.github.runs().mostInFlight(), 20);

    GithubBenchmark shaken = new GithubBenchmark(home.resolve("shaken"), seed, durations);
    Chaos chaos = new Chaos(shaken.github, shaken.clock, seed, KILLS, 200);
    chaos.run(shaken.user, RUN);
    shaken.describe(card, "Furlong with " + chaos.faults() + " faults");
    card.atLeast("kills", chaos.killed(), KILLS);
    card.atMost(
        "runs started twice",
        shaken.dispatched.values().stream().mapToInt(count -> Math.max(0, count - REPEATS)).sum(),
        0);
    card.atMost("results lost", ATTEMPTS - shaken.measuredRuns().size(), 0);
    card.atMost("branches left", shaken.github.git().branches().size() - 1, 0);
    card.atMost("limits tripped with faults and kills", shaken.github.limits().tripped(), 0);

    Disk.remove(home);
    card.finish();
  }

  /** The runners of a round replay one recorded round, chosen by the cell and the repeat alone. */
  private JobPlan draw(String runner, Trigger trigger) {
    String cell = trigger.inputs().get("fixture") + "/" + trigger.inputs().get("scenario");
    int repeat = dispatched.merge(cell + "/" + runner, 1, Integer::sum);
    int order =
        1 + new SplittableRandom(((long) (cell + repeat).hashCode() << 20) + seed).nextInt(30);
    long queue = seconds.get("pydantic/" + runner + "/queue#" + order);
    long wall = seconds.get("pydantic/" + runner + "/wall#" + order);
    return JobPlan.bench(runner, queue, wall - queue - JobPlan.BENCH_OVERHEAD_SECONDS, "success");
  }

  private void pushSuite() {
    StringBuilder fixtures = new StringBuilder();
    StringBuilder scenarios = new StringBuilder();
    for (int i = 1; i <= FIXTURES; i++) {
      String name = "f" + i;
      fixtures.append("[[fixture]]\nname = '" + name + "'\ntoolchain = 'go'\ntest = 'go test'\n");
      Stream.of("leaf", "middle", "go.mod", "test", "README")
          .forEach(file -> user.write("fixtures/" + name + "/" + file, name + file));
      EDITS.forEach(
          (scenario, edit) ->
              scenarios.append(
                  "[[scenario]]\nfixture = '%s'\nname = '%s'\nedits = [{ %s }]\n"
                      .formatted(name, scenario, edit)));
    }
    user.write("fixtures.toml", fixtures.toString());
    user.write("scenarios.toml", scenarios.toString());
    user.write(
        "pricing.toml",
        BenchSuite.prices(RUNNERS.stream().map(label -> Map.entry(label, 2)).toList()));
    BenchSuite.push(user, github);
  }

  /** The distinct runs of which the result file holds a success. */
  private Set<String> measuredRuns() throws IOException {
    return Json.MAPPER
        .readTree(user.read("../out.json"))
        .get("runs")
        .valueStream()
        .filter(run -> run.get("outcome").asText().equals("success"))
        .map(run -> run.get("url").asText())
        .collect(Collectors.toSet());
  }

  private double hours() {
    return clock.ticks().toSeconds() / 3600.0;
  }

  private void describe(Scorecard card, String who) throws IOException {
    github.close();
    card.note(
        "%s: %d runs in %.2f h, with %d requests, of which %d create content",
        who,
        github.runs().all().size(),
        hours(),
        github.log().size(),
        github.requests().stream().filter(Request::createsContent).count());
  }
}
