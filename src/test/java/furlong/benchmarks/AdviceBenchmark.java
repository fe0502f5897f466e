package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Whether {@code audit} says on real history what its maintainers did next, and what an independent
 * count gives. The directory is that of {@link ReplayBenchmark}.
 */
public final class AdviceBenchmark {
  private static final String OZONE = "apache/ozone";
  private static final String VLLM = "vllm-project/vllm-ascend";
  private static final int FIRST_SCREEN = 5;

  private final Path clones;
  private final Path scratch;
  private final RealHistory history;
  private final Scorecard card = new Scorecard();
  private int audits;

  private AdviceBenchmark(Path clones, Path scratch) {
    this.clones = clones;
    this.scratch = scratch;
    this.history = new RealHistory(clones);
  }

  public static void main(String[] args) throws Exception {
    if (args.length != 1) {
      System.err.println(
          "usage: benchmarks/run advice DIR, where DIR has the clones; see docs/benchmarks.md");
      System.exit(2);
    }
    AdviceBenchmark benchmark =
        new AdviceBenchmark(
            Path.of(args[0]).toAbsolutePath(), Files.createTempDirectory("furlong-advice"));
    try {
      benchmark.nextMoves();
      benchmark.redShares();
      benchmark.savings();
    } finally {
      Disk.remove(benchmark.scratch);
    }
    benchmark.card.finish();
  }

  private void nextMoves() throws IOException {
    int found = 0;
    for (List<String> move :
        List.of(
            List.of(OZONE, "bccb8c2c8", "long_pole", "integration"),
            List.of(OZONE, "536a6e7de", "repeated", "acceptance"),
            List.of(VLLM, "a43ca1415", "legs", "e2e"))) {
      Instant made =
          OffsetDateTime.parse(
                  new Cli(scratch)
                      .in(clones.resolve(move.get(0)))
                      .git("show", "--no-patch", "--format=%cI", move.get(1))
                      .strip())
              .toInstant();
      List<JsonNode> first =
          audit(move.get(0), made.minus(Duration.ofDays(30)), made, move.get(1) + "^")
              .get("actions")
              .valueStream()
              .limit(FIRST_SCREEN)
              .toList();
      first.forEach(
          action -> card.note("before %s: %s", move.get(1), action.get("action").asText()));
      found +=
          first.stream()
                  .anyMatch(
                      action ->
                          action.get("kind").asText().equals(move.get(2))
                              && action.get("jobs").toString().contains(move.get(3)))
              ? 1
              : 0;
    }
    card.atLeast("maintainers' next moves among the first five actions, of 3", found, 3);
  }

  private void redShares() throws IOException {
    red(period(OZONE, "2023-03-01", "2023-04-01"), 0.342, "integration (om)");
    red(period("apache/ratis", "2026-01-01", "2027-01-01"), 0.311, "unit (misc)");
  }

  private void red(JsonNode audit, double share, String worst) {
    String name = audit.at("/repositories/0").asText();
    card.atMost(
        name + ": error of the red share of " + audit.get("redShare"),
        Math.abs(audit.get("redShare").asDouble() - share),
        0.0005);
    card.atLeast(
        name + ": its worst job is " + worst,
        audit.at("/redJobs/0/job").asText().contains(worst) ? 1 : 0,
        1);
  }

  private void savings() throws IOException {
    JsonNode audit = period(VLLM, "2026-03-01", "2026-04-01");
    saving(audit, "fail-fast-pr-test-full", "runnerSavedSeconds", 173);
    saving(audit, "cheap-first-pr-test-full", "runnerSavedSeconds", 768);
    saving(audit, "unchanged-schedule-image-build-and-push-schedule", "runnerSavedSeconds", 171);
    saving(audit, "long-pole-pr-test-full-e2e-full-multicard-4-full", "waitSavedSeconds", 164);
  }

  private void saving(JsonNode audit, String id, String key, double counted) {
    double hours =
        Stream.of("actions", "heldBack")
            .flatMap(list -> audit.get(list).valueStream())
            .filter(action -> action.get("id").asText().equals(id))
            .mapToDouble(action -> action.get(key).asDouble() / 3600)
            .findFirst()
            .orElse(0);
    card.atMost(
        String.format(
            Locale.ROOT, "%s: %.0f h against %.0f h, error in percent", id, hours, counted),
        100 * Math.abs(hours / counted - 1),
        25);
  }

  /** A period that ends before a day, at the last commit before that. */
  private JsonNode period(String repository, String from, String until) throws IOException {
    Instant end = Instant.parse(until + "T00:00:00Z").minusSeconds(1);
    return audit(
        repository,
        Instant.parse(from + "T00:00:00Z"),
        end,
        new Cli(scratch)
            .in(clones.resolve(repository))
            .git("rev-list", "-1", "--first-parent", "--before=" + end, "HEAD")
            .strip());
  }

  private JsonNode audit(String repository, Instant from, Instant to, String commit)
      throws IOException {
    Cli user = new Cli(scratch.resolve("audit-" + audits++));
    history.importInto(user, repository, from, to, (run, jobs) -> true);
    user.git(
        "clone",
        "--quiet",
        "--shared",
        "--no-checkout",
        clones.resolve(repository).toString(),
        "clone");
    user.in(user.path("clone"));
    user.git("remote", "set-url", "origin", "https://github.com/" + repository);
    user.git("checkout", "--quiet", commit);
    JsonNode audit = user.run("audit", "--format", "json").succeeds().json();
    Disk.remove(user.home());
    return audit;
  }
}
