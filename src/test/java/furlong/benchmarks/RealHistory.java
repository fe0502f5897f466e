package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.Stretch;
import furlong.support.input.Json;
import furlong.testing.Cli;
import furlong.testing.OutsideData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Real Actions history from the outside data, or from a file beside a project's clone. */
final class RealHistory {
  static final Path FOLDER = OutsideData.path("real-history");

  private final Path clones;
  private final Map<String, List<JsonNode>> runs = new HashMap<>();
  private final Map<Long, List<JsonNode>> jobs = new HashMap<>();

  RealHistory(Path clones) {
    this.clones = clones;
  }

  /** The runs that were created between two moments, both included. */
  List<JsonNode> runs(String repository, Instant from, Instant to) throws IOException {
    if (!runs.containsKey(repository)) {
      read(repository);
    }
    return runs.get(repository).stream()
        .filter(
            run -> new Stretch(from, to).contains(Instant.parse(run.get("created_at").asText())))
        .toList();
  }

  /** Imports those of them that are chosen. */
  void importInto(
      Cli user,
      String repository,
      Instant from,
      Instant to,
      BiPredicate<JsonNode, List<JsonNode>> chosen)
      throws IOException {
    List<JsonNode> taken =
        runs(repository, from, to).stream().filter(run -> chosen.test(run, jobsOf(run))).toList();
    user.write("runs.json", Json.MAPPER.writeValueAsString(Map.of("workflow_runs", taken)));
    user.write(
        "jobs.json",
        Json.MAPPER.writeValueAsString(
            Map.of("jobs", taken.stream().flatMap(run -> jobsOf(run).stream()).toList())));
    user.run("import", "runs.json", "jobs.json").succeeds();
  }

  /** Every job of a repository in the outside data. */
  List<JsonNode> jobs(String repository) throws IOException {
    if (!runs.containsKey(repository)) {
      read(repository);
    }
    return runs.get(repository).stream().flatMap(run -> jobsOf(run).stream()).toList();
  }

  List<JsonNode> jobsOf(JsonNode run) {
    return jobs.getOrDefault(run.get("id").asLong(), List.of());
  }

  private void read(String repository) throws IOException {
    Path folder = FOLDER.resolve(repository.replaceFirst(".*/", ""));
    List<JsonNode> found = new ArrayList<>();
    try (Stream<Path> files =
        Files.isDirectory(folder)
            ? Files.list(folder).sorted()
            : Stream.of(clones.resolve(repository + ".json"))) {
      for (Path file : files.toList()) {
        try (InputStream in =
            file.toString().endsWith(".gz")
                ? new GZIPInputStream(Files.newInputStream(file))
                : Files.newInputStream(file)) {
          for (JsonNode answer :
              Json.MAPPER.readerFor(JsonNode.class).<JsonNode>readValues(in).readAll()) {
            answer.path("workflow_runs").forEach(found::add);
            answer
                .path("jobs")
                .forEach(
                    job ->
                        jobs.computeIfAbsent(job.get("run_id").asLong(), id -> new ArrayList<>())
                            .add(job));
          }
        }
      }
    }
    runs.put(repository, found);
  }

  /**
   * Makes the user's directory a clone of a repository's {@code .github}, whose default branch
   * stands at a commit.
   */
  void cloneInto(Cli user, String repository, String tip) {
    user.git(
        "clone",
        "--quiet",
        "--shared",
        "--no-checkout",
        clones.resolve(repository).toString(),
        ".");
    user.git("sparse-checkout", "set", ".github");
    user.git("update-ref", "refs/remotes/origin/HEAD", tip);
    user.git("checkout", "--quiet", "--detach", tip);
    user.git("remote", "set-url", "origin", "https://127.0.0.1/" + repository);
  }

  /** Runs git in a repository's own clone. */
  String git(Cli user, String repository, String... arguments) {
    return user.git(
        Stream.concat(Stream.of("-C", clones.resolve(repository).toString()), Stream.of(arguments))
            .toArray(String[]::new));
  }
}
