package furlong.race;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.standin.GitHubStandIn;
import furlong.support.input.Json;
import furlong.testing.Cli;
import furlong.workflow.WorkflowFile;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** A user with a git repository of workflows to race. */
final class Shop {
  static final String TODAY = "ubuntu-latest";
  static final String OTHER = "depot-ubuntu-24.04";
  static final String ARMS = TODAY + "," + OTHER;
  static final String WORKFLOWS = ".github/workflows/";

  /** The samples that can be raced as they are; package.yml is only called. */
  static final List<String> SHAPES =
      List.of(
          "node",
          "platforms",
          "targets",
          "deploy",
          "caller",
          "anchors",
          "chosen",
          "services",
          "shards",
          "monorepo",
          "manual",
          "hardware",
          "composite");

  final Cli user;

  /** Until a test connects a stand-in there is no token, so nothing can be sent to this address. */
  Shop(Path home) {
    user = new Cli(home).env("GITHUB_API_URL", "http://127.0.0.1:1");
    user.git("init", "--quiet");
  }

  /** With every sample workflow and action, committed. */
  static Shop withSamples(Path home) throws IOException {
    Shop shop = new Shop(home);
    FileUtils.copyDirectory(samples().toFile(), shop.user.path(".github").toFile());
    return shop.commit();
  }

  static String sample(String name) throws IOException {
    return Files.readString(samples().resolve("workflows/" + name + ".yml"));
  }

  private static Path samples() {
    try {
      return Path.of(Shop.class.getResource("/race").toURI());
    } catch (URISyntaxException e) {
      throw new AssertionError(e);
    }
  }

  Shop workflow(String name, String text) {
    user.write(WORKFLOWS + name + ".yml", text);
    return this;
  }

  Shop commit() {
    user.git("add", "--all");
    user.git("commit", "--quiet", "--allow-empty", "--message", "Change");
    return this;
  }

  Cli.Result race(String workflow, String... more) {
    return user.run(
        Stream.concat(Stream.of("race", workflow, "--repo", GitHubStandIn.REPO), Stream.of(more))
            .toArray(String[]::new));
  }

  /** A dry run's answer in JSON, on the usual arms unless others are given. */
  Cli.Result dryRun(String workflow, String... more) {
    List<String> words = new ArrayList<>(List.of(more));
    words.addAll(List.of("--dry-run", "--format", "json"));
    if (!words.contains("--arms") && !words.contains("--edit")) {
      words.addAll(List.of("--arms", ARMS));
    }
    return race(workflow, words.toArray(String[]::new));
  }

  /** The copy on the last arm's branch. */
  static JsonNode copy(JsonNode plan, String path) {
    return parse(
        plan.path("copies")
            .get(plan.path("copies").size() - 1)
            .path("workflows")
            .path(path)
            .asText());
  }

  static JsonNode copy(JsonNode plan) {
    return copy(plan, WorkflowFile.RACE_COPY);
  }

  /** The last arm's copy, with {@code TAG} for the word that only that arm of that batch has. */
  static JsonNode untagged(JsonNode plan) {
    return parse(copy(plan).toString().replace(copy(plan).path("name").asText(), "TAG"));
  }

  /** By the library's own loader, so that Furlong's reader does not check itself. */
  static JsonNode parse(String yaml) {
    return Json.MAPPER.valueToTree(new Load(LoadSettings.builder().build()).loadFromString(yaml));
  }

  /** Lines of two columns, with an arrow between them. */
  static List<String[]> table(String text) {
    return text.lines().map(line -> line.split("\\s*=>\\s*", -1)).toList();
  }

  static List<String> keys(JsonNode object) {
    return object.propertyStream().map(Map.Entry::getKey).toList();
  }
}
