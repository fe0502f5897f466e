package furlong.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.audit.example.MadeUpRun;
import furlong.history.WorkflowSources;
import furlong.ledger.Ledger;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.WorkflowPlayer;
import furlong.workflow.Workflows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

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
      benchmark.speedUps();
      benchmark.nextMoves();
      benchmark.redShares();
      benchmark.savings();
    } finally {
      Disk.remove(benchmark.scratch);
    }
    benchmark.card.finish();
  }

  /**
   * Each real workflow plays a month of sixty pull requests, at the times that its speed-up states.
   */
  private void speedUps() throws IOException, InterruptedException {
    int found = 0;
    for (String line :
        IOUtils.resourceToString("/speed-ups.tsv", UTF_8)
            .lines()
            .filter(each -> !each.startsWith("#"))
            .toList()) {
      String[] row = line.split("\t", -1);
      Cli user = new Cli(scratch.resolve("audit-" + audits++));
      checkOut(user, row[0], row[2]);
      Workflows files = WorkflowSources.at(user.path(""), (file, problem) -> {});
      List<Measurement> records = new ArrayList<>();
      for (int i = 0; i < 60; i++) {
        MadeUpRun run =
            new MadeUpRun(
                i + 1,
                "CI",
                new MadeUpRun.Trigger(
                    "pull_request",
                    "topic-" + i,
                    i,
                    Instant.parse("2026-11-01T00:00:00Z").plus(Duration.ofHours(12L * i))),
                records::add);
        run.facts.repository(row[0]).workflowPath(".github/workflows/" + row[3]);
        WorkflowPlayer.play(
            run,
            files,
            (leg, step) ->
                Stream.of(row[5].split(";"))
                    .map(rule -> rule.split("=(?=\\d+$)"))
                    .filter(
                        rule ->
                            Pattern.compile(rule[0])
                                .matcher(leg.job().id() + ": " + step.name())
                                .find())
                    .mapToLong(rule -> Long.parseLong(rule[1]))
                    .findFirst()
                    .orElse(5),
            leg -> Outcome.SUCCESS);
      }
      new Ledger(user.home().resolve("state/furlong/timings.jsonl"), warning -> {}).append(records);
      List<JsonNode> first =
          user.run("audit", "--format", "json")
              .succeeds()
              .json()
              .get("actions")
              .valueStream()
              .limit(FIRST_SCREEN)
              .toList();
      Optional<JsonNode> match =
          first.stream().filter(action -> action.get("kind").asText().equals(row[4])).findFirst();
      card.note(
          "%s#%s, %s: %s",
          row[0],
          row[1],
          row[4],
          match
              .map(action -> action.get("action").asText())
              .orElse(
                  "MISSED, among "
                      + first.stream().map(action -> action.get("id").asText()).toList()));
      found += match.isPresent() ? 1 : 0;
      Disk.remove(user.home());
    }
    card.atLeast("speed-ups whose main change is among the first five actions, of 13", found, 7);
  }

  private void checkOut(Cli user, String repository, String commit) {
    user.git(
        "clone",
        "--quiet",
        "--shared",
        "--no-checkout",
        clones.resolve(repository).toString(),
        ".");
    user.git("remote", "set-url", "origin", "https://github.com/" + repository);
    user.git("checkout", "--quiet", commit);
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
    checkOut(user, repository, commit);
    history.importInto(user, repository, from, to, (run, jobs) -> true);
    JsonNode audit = user.run("audit", "--format", "json").succeeds().json();
    Disk.remove(user.home());
    return audit;
  }
}
