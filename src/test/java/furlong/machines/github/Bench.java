package furlong.machines.github;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.standin.BenchSuite;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.Mortal;
import furlong.github.standin.PlayedRun;
import furlong.github.standin.Request;
import furlong.support.input.Json;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** For each test, a user in a benchmark repository and a GitHub of their own. */
final class Bench implements BeforeEachCallback, AfterEachCallback {
  final VirtualPacer clock = new VirtualPacer(Instant.parse("2027-01-04T09:00:00Z"));
  final Mortal driver = new Mortal(clock);
  GitHubStandIn github;
  Cli user;

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    Path home = Files.createTempDirectory("furlong-github");
    github = new GitHubStandIn(home.resolve("github"), clock);
    user = github.connect(new Cli(home));
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    try {
      github.close();
    } finally {
      Disk.remove(user.home());
    }
  }

  /** Writes a suite with the Go fixture {@code app} and the runners {@code a} and {@code b}. */
  Bench withSuite() {
    user.write(
        "fixtures.toml",
        "[[fixture]]\nname = 'app'\ntoolchain = 'go'\ninstall = 'go build'\ntest = 'go test'\n");
    user.write("fixtures/app/go.mod", "module app\n");
    user.write("fixtures/app/main.go", "package main\n");
    user.write(
        "scenarios.toml",
        """
        [[scenario]]
        fixture = "app"
        name = "leaf"
        edits = [{ append = "main.go", text = "// leaf\\n" }]
        [[scenario]]
        fixture = "app"
        name = "trigger"
        edits = [{ append = "go.mod", text = "// trigger\\n" }]
        """);
    user.write("pricing.toml", BenchSuite.prices(List.of(Map.entry("a", 2), Map.entry("b", 4))));
    return this;
  }

  /** Writes the suite's workflows, and pushes everything. */
  Bench push() {
    BenchSuite.push(user, github);
    return this;
  }

  static String[] runWith(String options) {
    return ("run --repo " + GitHubStandIn.REPO + " --yes --out ../out.json " + options).split(" ");
  }

  Cli.Result run(String options) {
    return driver.run(user, runWith(options)).orElseThrow();
  }

  /** The result file of the last batch. */
  JsonNode results() throws IOException {
    return Json.MAPPER.readTree(user.read("../out.json"));
  }

  List<String> outcomes() throws IOException {
    return results().get("runs").valueStream().map(run -> run.get("outcome").asText()).toList();
  }

  List<PlayedRun> runs() {
    return github.runs().all();
  }

  /** Puts a fault on the request that is the given one, from 1, of those that match. */
  void onRequest(Predicate<Request> kind, int number, GitHubStandIn.Fault fault) {
    AtomicInteger seen = new AtomicInteger();
    github.inject(
        (request, serve) ->
            kind.test(request) && seen.incrementAndGet() == number
                ? fault.apply(request, serve)
                : serve.get());
  }

  void assertNothingLeft() {
    clock.advance(github.runs().cancelDelay);
    assertThat(github.git().branches()).containsExactly(GitHubStandIn.DEFAULT_BRANCH);
    assertThat(runs()).allMatch(run -> !run.end().isAfter(clock.now()), "over");
  }
}
