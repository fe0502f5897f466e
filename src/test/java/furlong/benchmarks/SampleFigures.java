package furlong.benchmarks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.HistoryRoutes;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.MadeUpOrganisation;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * How near a sample comes to the whole, with the history served by the stand-in. Runs are drawn by
 * their ids, so a seed gives them other ids.
 */
final class SampleFigures {
  private static final int SEEDS = 20;

  private static final String REAL = "vllm-project/vllm-ascend";
  private static final Instant APRIL = Instant.parse("2026-04-01T00:00:00Z");
  private static final Instant MARCH = APRIL.minus(Duration.ofDays(30));
  private static final double TOLERANCE = 0.05;

  private SampleFigures() {}

  /** What some seeds' estimates of one figure came to. */
  private static final class Estimates {
    final List<Double> errors = new ArrayList<>();
    int held;

    void add(JsonNode json, String key, double truth) {
      errors.add(Math.abs(json.path(key).asDouble() / truth - 1));
      held +=
          json.path(key + "Low").asDouble() <= truth && truth <= json.path(key + "High").asDouble()
              ? 1
              : 0;
    }

    double percentWithin() {
      return 100.0 * errors.stream().filter(error -> error <= TOLERANCE).count() / errors.size();
    }

    double percentHeld() {
      return 100.0 * held / errors.size();
    }

    @Override
    public String toString() {
      List<Double> sorted = errors.stream().sorted().toList();
      return String.format(
          Locale.ROOT,
          "off by %.1f%% at the median and %.1f%% at worst; the interval holds it in %d of %d",
          100 * sorted.get(sorted.size() / 2),
          100 * sorted.get(sorted.size() - 1),
          held,
          sorted.size());
    }
  }

  /**
   * One {@code audit} in a clone of which the ledger knows nothing, against that of a whole import.
   */
  static void realMonth(RealHistory history, Path scratch, Scorecard card) throws IOException {
    Cli owner = new Cli(scratch.resolve("clone"));
    history.cloneInto(
        owner,
        REAL,
        history.git(
            owner, REAL, "rev-list", "--first-parent", "-1", "--before=" + APRIL, "origin/HEAD"));
    // With no earlier commits, no audit spends its time on what each of them did.
    owner.write(".git/shallow", owner.git("rev-parse", "HEAD") + "\n");
    List<JsonNode> runs = history.runs(REAL, MARCH.minus(Duration.ofDays(1)), APRIL);
    JsonNode whole = null;
    Estimates time = new Estimates();
    Estimates saving = new Estimates();
    Estimates wait = new Estimates();
    Map<String, Integer> largest = new TreeMap<>();
    int mostRequests = 0;
    for (int seed = 0; seed <= SEEDS; seed++) {
      Path home = scratch.resolve("seed");
      try (GitHubStandIn github =
          new GitHubStandIn(home.resolve("github"), new VirtualPacer(APRIL))) {
        HistoryRoutes.Repository served = github.history("vllm-project").repository("vllm-ascend");
        served.description().put("private", false);
        for (JsonNode run : runs) {
          served.add(
              run.<ObjectNode>deepCopy()
                  .put("id", run.get("id").asLong() + seed * 100_000_000_000L),
              history.jobsOf(run));
        }
        Cli user = github.connect(new Cli(home)).in(owner.path(""));
        if (whole == null) {
          user.run("import").succeeds();
          whole = user.run("audit", "--format", "json").succeeds().json();
          card.note(
              "%s, the 30 days to April 2026: %,.0f hours, from %,d requests; the largest actions are %s and %s",
              REAL,
              whole.path("monthlyRunnerSeconds").asDouble() / 3600,
              github.requests().size(),
              whole.at("/actions/0/id").asText(),
              whole.at("/actions/1/id").asText());
          continue;
        }
        JsonNode audit = user.run("audit", "--format", "json").succeeds().json();
        mostRequests = Math.max(mostRequests, github.requests().size());
        time.add(audit, "monthlyRunnerSeconds", whole.path("monthlyRunnerSeconds").asDouble());
        wait.add(audit.path("wait"), "medianSeconds", whole.at("/wait/medianSeconds").asDouble());
        largest.merge(audit.at("/actions/0/id").asText(), 1, Integer::sum);
        for (JsonNode action : whole.path("actions")) {
          for (String key : List.of("runnerSavedSeconds", "waitSavedSeconds")) {
            audit
                .path("actions")
                .valueStream()
                .filter(
                    each ->
                        each.path("id").equals(action.path("id"))
                            && action.path(key).asDouble() > 0)
                .forEach(same -> saving.add(same, key, action.path(key).asDouble()));
          }
        }

      } finally {
        Disk.remove(home);
      }
    }
    card.atMost("sample: requests", mostRequests, 800);
    card.atLeast(
        "sample: % of " + SEEDS + " seeds with the runner time within 5%",
        time.percentWithin(),
        95);
    card.atLeast("sample: % whose interval holds it", time.percentHeld(), 95);
    card.atLeast(
        "sample: % with the same largest action",
        100.0 * largest.getOrDefault(requireNonNull(whole).at("/actions/0/id").asText(), 0) / SEEDS,
        95);
    card.note("sample: the largest action is %s", largest);
    card.note("sample: the runner time is %s", time);
    card.note("sample: the actions' savings are %s", saving);
    card.note("sample: the median wait is %s", wait);
  }

  /** One {@code audit --org} of 200 made-up repositories, ten of which have 90% of the time. */
  static void organisation(Path scratch, Scorecard card) throws IOException {
    Estimates time = new Estimates();
    Estimates cost = new Estimates();
    int mostRequests = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
      Path home = scratch.resolve("organisation");
      try (GitHubStandIn github =
          new GitHubStandIn(home.resolve("github"), new VirtualPacer(MadeUpOrganisation.NOW))) {
        MadeUpOrganisation acme = new MadeUpOrganisation(github.history("acme"), seed);
        IntStream.range(0, 10).forEach(i -> acme.repository("large-" + i, 1000 + 400 * i));
        double large = acme.seconds();
        IntStream.range(0, 190)
            .forEach(i -> acme.repositoryOf("small-" + i, large / 9 / 190 * (i % 5) / 2));
        JsonNode audit =
            github
                .connect(new Cli(home))
                .run("audit", "--org", "acme", "--format", "json")
                .succeeds()
                .json();
        mostRequests = Math.max(mostRequests, github.requests().size());
        time.add(audit, "monthlyRunnerSeconds", acme.seconds());
        cost.add(audit, "monthlyCost", acme.cost());
        if (seed == 1) {
          card.note(
              "organisation: %,d runs, with %.0f%% of the time in ten repositories",
              audit.at("/sample/runsListed").asInt(), 100 * large / acme.seconds());
        }
      } finally {
        Disk.remove(home);
      }
    }
    card.atMost("organisation: requests", mostRequests, 2500);
    card.atLeast(
        "organisation: % of " + SEEDS + " seeds with the runner time within 5%",
        time.percentWithin(),
        95);
    card.note("organisation: the runner time is %s", time);
    card.note("organisation: the bill is %s", cost);
  }
}
