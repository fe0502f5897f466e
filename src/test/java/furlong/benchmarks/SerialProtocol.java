package furlong.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.github.standin.GitHubStandIn;
import furlong.model.Arm;
import furlong.suite.Edit;
import furlong.suite.Fixture;
import furlong.suite.Scenario;
import furlong.suite.Suite;
import furlong.suite.Tree;
import furlong.support.input.Json;
import furlong.support.time.Pacer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * ci-bench's protocol: one cell and repeat at a time, each on a commit of its own, with each
 * unfinished run polled every 15 s.
 */
final class SerialProtocol {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final GitHubStandIn github;
  private final Pacer clock;
  private final Suite suite;
  private final String base;
  private final String baseTree;

  SerialProtocol(GitHubStandIn github, Pacer clock, Suite suite) throws Exception {
    this.github = github;
    this.clock = clock;
    this.suite = suite;
    this.base = call("GET", "/git/ref/heads/main", null).at("/object/sha").asText();
    this.baseTree = call("GET", "/git/commits/" + base, null).at("/tree/sha").asText();
  }

  void run(int repeats) throws Exception {
    for (Fixture fixture : suite.fixtures()) {
      for (Scenario scenario : suite.scenarios(fixture)) {
        for (int repeat = 1; repeat <= repeats; repeat++) {
          round(
              fixture,
              scenario,
              "bench/serial-" + fixture.name() + "-" + scenario.name() + "-" + repeat);
        }
      }
    }
  }

  private void round(Fixture fixture, Scenario scenario, String branch) throws Exception {
    boolean edited = !scenario.edits().isEmpty();
    if (edited) {
      call(
          "POST",
          "/git/refs",
          Map.of("ref", "refs/heads/" + branch, "sha", commit(fixture, scenario)));
    }
    Map<String, String> inputs =
        Map.of("fixture", fixture.name(), "scenario", scenario.name(), "tag", branch);
    List<String> unfinished = new ArrayList<>();
    for (Arm arm : suite.arms().defaults()) {
      Map<String, Object> request =
          Map.of("ref", edited ? branch : "main", "inputs", inputs, "return_run_details", true);
      JsonNode answer =
          call("POST", "/actions/workflows/bench-" + arm.name() + ".yml/dispatches", request);
      unfinished.add("/actions/runs/" + answer.get("workflow_run_id"));
    }
    while (!unfinished.isEmpty()) {
      clock.sleep(Duration.ofSeconds(15));
      for (String run : List.copyOf(unfinished)) {
        if (call("GET", run, null).get("status").asText().equals("completed")) {
          call("GET", run + "/jobs", null);
          unfinished.remove(run);
        }
      }
    }
    if (edited) {
      call("DELETE", "/git/refs/heads/" + branch, null);
    }
  }

  private String commit(Fixture fixture, Scenario scenario) throws Exception {
    Tree before = suite.tree(fixture);
    for (Edit edit : scenario.edits()) {
      if (!(edit instanceof Edit.Create || edit instanceof Edit.Delete)) {
        call("GET", "/git/blobs/" + before.files().get(edit.path()).blobId(), null);
      }
    }
    Tree.Changes changes = suite.tree(fixture, scenario).changesSince(before);
    ArrayNode entries = Json.MAPPER.createArrayNode();
    Function<String, ObjectNode> entry =
        path ->
            entries
                .addObject()
                .put("path", "fixtures/" + fixture.name() + "/" + path)
                .put("mode", "100644");
    changes.deleted().forEach(path -> entry.apply(path).putNull("sha"));
    changes
        .written()
        .forEach((path, file) -> entry.apply(path).put("content", new String(file.bytes(), UTF_8)));
    JsonNode tree =
        call("POST", "/git/trees", Map.of("base_tree", baseTree, "tree", entries)).get("sha");
    return call(
            "POST",
            "/git/commits",
            Map.of("message", "Edit", "tree", tree, "parents", List.of(base)))
        .get("sha")
        .asText();
  }

  private JsonNode call(String method, String path, @Nullable Object body) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(github.url() + "/repos/" + GitHubStandIn.REPO + path))
            .header("Authorization", "Bearer " + GitHubStandIn.TOKEN)
            .header("X-GitHub-Api-Version", "2022-11-28")
            .method(
                method,
                HttpRequest.BodyPublishers.ofString(
                    body == null ? "" : Json.MAPPER.writeValueAsString(body)))
            .build();
    HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode())
        .as("%s %s: %s", method, path, response.body())
        .isBetween(200, 204);
    return Json.MAPPER.readTree(response.body());
  }
}
