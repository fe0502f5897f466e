package furlong.benchmarks;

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
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/**
 * Audits real workflows on made-up histories that have every kind of waste, and checks each patch
 * that is offered. git applies it, actionlint checks it, the YAML library's own loader says what
 * has changed, and {@code forecast} must find no loss in the patched text.
 */
final class PatchFigures {
  private static final Instant START = Instant.parse("2026-11-01T00:00:00Z");
  private static final Map<String, String> OWN_PLACES =
      Map.of(
          "superseded",
          "/concurrency(/.*)?",
          "duplicate",
          "/on(/push(/(branches|tags).*)?)?",
          "hung",
          "/jobs/[^/]+/timeout-minutes",
          "rounding",
          "/jobs/[^/]+/runs-on(/0)?",
          "uncached",
          "/jobs/[^/]+/steps(/\\d+/with.*)?",
          "serial",
          "/jobs/[^/]+/steps/\\d+/env.*",
          "needless_wait",
          "/jobs/[^/]+/needs.*",
          "legs",
          "/jobs/[^/]+/strategy/matrix/[^/]+");

  private final Cli user;
  private final Path kept;
  private final List<String> faults = new ArrayList<>();
  private final Map<String, int[]> counts = new TreeMap<>();
  private long runs;

  private PatchFigures(Cli user, Path kept) {
    this.user = user;
    this.kept = kept;
  }

  /**
   * The directory has a clone at {@code OWNER/NAME} for each row of its {@code workflows.tsv}. Each
   * patch, and each reason for holding one back, is left in {@code target/patches} to be read.
   */
  static void measure(Path clones, Path scratch, Scorecard card)
      throws IOException, InterruptedException {
    Path kept = Path.of("target/patches").toAbsolutePath();
    Disk.remove(kept);
    PatchFigures figures =
        new PatchFigures(new Cli(scratch.resolve("patches")), Files.createDirectories(kept));
    List<String[]> rows =
        Files.readAllLines(clones.resolve("workflows.tsv")).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(line -> line.split("\t", -1))
            .toList();
    for (String[] row : rows) {
      Disk.remove(figures.user.path(""));
      FileUtils.copyDirectory(
          clones.resolve(row[0]).toFile(),
          figures.user.path("").toFile(),
          file -> !file.getName().equals(".git") && !Files.isSymbolicLink(file.toPath()));
      figures.user.git("init", "--quiet");
      for (int stepSeconds : List.of(1, 120)) {
        figures.audit(row[0], ".github/workflows/" + Path.of(row[2]).getFileName(), stepSeconds);
      }
    }
    figures.counts.forEach(
        (kind, count) ->
            card.note("%s: %d patches offered, %d held back", kind, count[0], count[1]));
    figures.faults.forEach(fault -> card.note("%s", fault));
    card.atMost("faulty patches, for " + rows.size() + " workflows", figures.faults.size(), 0);
  }

  private void audit(String repository, String path, int stepSeconds)
      throws IOException, InterruptedException {
    Path store = user.home().resolve("state/furlong/timings.jsonl");
    Files.deleteIfExists(store);
    new Ledger(store, warning -> {}).append(history(repository, path, stepSeconds));
    JsonNode audit = user.run("audit", "--format", "json").succeeds().json();
    String name = repository.replace('/', '+') + "-" + stepSeconds;
    Files.writeString(
        kept.resolve(name + ".held-back.json"), audit.get("heldBack").toPrettyString());
    audit
        .get("heldBack")
        .forEach(
            held -> counts.computeIfAbsent(held.get("kind").asText(), kind -> new int[2])[1]++);
    for (JsonNode action : audit.get("actions")) {
      if (action.get("patch").asBoolean()) {
        counts.computeIfAbsent(action.get("kind").asText(), kind -> new int[2])[0]++;
        String id = action.get("id").asText();
        String patch = user.run("audit", "--patch", id).succeeds().out();
        Files.writeString(kept.resolve(name + "-" + id + ".patch"), patch);
        check(repository + " " + id, action, patch);
      }
    }
  }

  /** Twenty pull requests of two pushes each, of which one hangs, and their merges. */
  private List<Measurement> history(String repository, String path, int stepSeconds)
      throws IOException {
    Workflows files = WorkflowSources.at(user.path(""), (file, problem) -> {});
    List<Measurement> records = new ArrayList<>();
    for (int day = 0; day < 20; day++) {
      for (int push = 0; push < 3; push++) {
        String branch = push == 2 ? "main" : "topic-" + day;
        for (String name : push == 2 ? List.of("push") : List.of("pull_request", "push")) {
          MadeUpRun run =
              new MadeUpRun(
                  ++runs,
                  files.file(path).orElseThrow().name(),
                  new MadeUpRun.Trigger(
                      name,
                      branch,
                      3L * day + push,
                      START.plusSeconds(86_400L * day + 200L * push * push)),
                  records::add);
          run.facts.workflowPath(path).repository(repository);
          boolean hangs = day == 7 && push == 2 && stepSeconds > 1;
          WorkflowPlayer.play(
              run,
              files,
              (leg, step) -> hangs ? 21_600 / leg.steps().size() : stepSeconds,
              leg -> hangs ? Outcome.CANCELLED : Outcome.SUCCESS);
        }
      }
    }
    return records;
  }

  /** A loss is a fault unless the action declares it, as one does whose point it is. */
  private void check(String what, JsonNode action, String patch) {
    String kind = action.get("kind").asText();
    user.write("../edit.patch", patch);
    JsonNode losses =
        user.run("forecast", "--patch", "../edit.patch", "--format", "json")
            .succeeds()
            .json()
            .at("/change/losses");
    losses
        .valueStream()
        .filter(
            loss ->
                !action.get("losses").findValuesAsText("kind").contains(loss.get("kind").asText()))
        .forEach(loss -> faults.add(what + ": " + loss));
    Map<String, String> before = new HashMap<>();
    patch
        .lines()
        .filter(line -> line.startsWith("+++ b/"))
        .map(line -> line.substring("+++ b/".length()))
        .forEach(path -> before.put(path, user.read(path)));
    List<String> known = before.keySet().stream().flatMap(path -> findings(path).stream()).toList();
    if (user.exec("git", "apply", "../edit.patch").code() != 0) {
      faults.add(what + ": does not apply");
    }
    before.forEach(
        (path, text) -> {
          findings(path).stream()
              .filter(finding -> !known.contains(finding))
              .forEach(finding -> faults.add(what + ": " + finding));
          Set<String> changed = new HashSet<>();
          differences("", load(text), load(user.read(path)), changed);
          changed.stream()
              .filter(place -> !place.matches(OWN_PLACES.getOrDefault(kind, "/jobs/.*")))
              .forEach(place -> faults.add(what + ": also changes " + place));
          if (changed.isEmpty() || !comments(text).equals(comments(user.read(path)))) {
            faults.add(what + ": changes nothing, or loses a comment");
          }
          user.write(path, text);
        });
  }

  private static void differences(String place, Object before, Object after, Set<String> found) {
    if (before instanceof Map<?, ?> old && after instanceof Map<?, ?> now) {
      Stream.concat(old.keySet().stream(), now.keySet().stream())
          .forEach(key -> differences(place + "/" + key, old.get(key), now.get(key), found));
    } else if (before instanceof List<?> old
        && after instanceof List<?> now
        && old.size() == now.size()) {
      for (int i = 0; i < old.size(); i++) {
        differences(place + "/" + i, old.get(i), now.get(i), found);
      }
    } else if (!Objects.equals(before, after)) {
      found.add(place);
    }
  }

  private List<String> findings(String path) {
    return user.exec("actionlint", "-oneline", "-shellcheck=", "-pyflakes=", path)
        .out()
        .lines()
        .map(line -> line.replaceAll("\\d+", "N"))
        .toList();
  }

  private static List<String> comments(String text) {
    return text.lines()
        .filter(line -> line.contains("#"))
        .map(line -> line.substring(line.indexOf('#')))
        .toList();
  }

  private static Object load(String text) {
    return new Load(LoadSettings.builder().setMaxAliasesForCollections(1000).build())
        .loadFromString(text);
  }
}
