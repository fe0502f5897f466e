package furlong.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import furlong.testing.OutsideData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each input on which 0.1.0 gave a wrong answer, with the right one. */
@Tag("shared")
class SharedCasesIT {
  private static final String STORE = "--store=timings.jsonl";

  @TempDir private Path home;

  @Test
  void everyCaseHasItsTestHere() throws IOException {
    try (Stream<Path> cases = Files.list(OutsideData.path("cases"))) {
      assertThat(
              cases
                  .filter(Files::isDirectory)
                  .map(each -> each.getFileName().toString().replace("-", "")))
          .isNotEmpty()
          .isSubsetOf(
              Stream.of(getClass().getDeclaredMethods())
                  .map(test -> test.getName().toLowerCase(Locale.ROOT))
                  .toList());
    }
  }

  @Test
  void runIdInLabel() {
    Cli user = imported("run-id-in-label");

    assertOneSeriesThatGotSlower(user);
    assertThat(user.run("bench", "report", STORE, "--json").succeeds().json().get("groups"))
        .hasSize(1);
  }

  @Test
  void runName() {
    Cli user = imported("run-name");

    assertOneSeriesThatGotSlower(user);
    assertThat(user.run("forecast", STORE, "--format=json").succeeds().json().at("/today/jobs"))
        .hasSize(1);
  }

  @Test
  void rerunsOfOldCommits() {
    JsonNode trend =
        imported("reruns-of-old-commits")
            .run("trend", STORE, "--fail-if=slower", "--format=json")
            .succeeds()
            .json();

    assertThat(trend.at("/series/0/changes")).hasSize(1);
    assertThat(trend.at("/series/0/changes/0/ratio").asDouble()).isBetween(0.6, 0.7);
  }

  @Test
  void junitRetriedTest() {
    Cli user = copyOf("junit-retried-test");

    assertThat(user.run("grade", "--results", "hosted.json", "--json").json().get("cases"))
        .filteredOn(each -> each.path("scenario").asText().equals("vat_rate"))
        .extracting(each -> each.path("result").asText())
        .containsExactly("wrong_red");
    user.run("corpus").succeeds();
  }

  @Test
  void futureDatedRecord() {
    copyOf("future-dated-record").run("trend", STORE, "--fail-if=slower").exits(1);
  }

  @Test
  void recentTimeouts() {
    copyOf("recent-timeouts").run("trend", STORE, "--fail-if=slower").exits(1);
  }

  @Test
  void twoRepositories() {
    assertThat(
            copyOf("two-repositories")
                .run("bench", "check", STORE, "--max-p95-runner-total=2m")
                .exits(1)
                .out())
        .containsPattern("shop.* failed")
        .containsPattern("blog.* passed");
  }

  @Test
  void pooledCommits() {
    JsonNode comparison =
        copyOf("pooled-commits")
            .run("compare", STORE, "--baseline=small", "--fail-if=slower", "--format=json")
            .exits(1)
            .json();

    assertThat(comparison.at("/comparisons/0/ratio").asDouble()).isBetween(2.0, 2.2);
  }

  @Test
  void joinedStores() {
    Cli user = copyOf("joined-stores");
    user.write("timings.jsonl", user.read("laptop.jsonl") + user.read("desktop.jsonl"));
    assertThat(
            user.run("bench", "report", STORE, "--json")
                .succeeds()
                .json()
                .get("observationCount")
                .asInt())
        .isEqualTo(9);
    assertThat(
            user.run("bench", "check", STORE, "--json", "--max-p95-runner-total=1h")
                .json()
                .get("matchedCount")
                .asInt())
        .isEqualTo(9);

    user.write("timings.jsonl", user.read("torn.jsonl") + user.read("laptop.jsonl"));
    Cli.Result torn = user.run("bench", "report", STORE, "--json").succeeds();
    assertThat(torn.err()).contains("warning", "cut short");
    assertThat(torn.json().get("observationCount").asInt()).isEqualTo(8);
  }

  @Test
  void gapBetweenImports() {
    Cli user = copyOf("gap-between-imports");
    for (String file : List.of("march.json", "november.json")) {
      user.run("import", file, "--repo=acme/shop", STORE).succeeds();
    }

    assertThat(
            user.run("forecast", STORE, "--format=json")
                .succeeds()
                .json()
                .at("/today/monthlyCost")
                .asDouble())
        .isBetween(35.0, 37.0);
  }

  private static void assertOneSeriesThatGotSlower(Cli user) {
    JsonNode series = user.run("trend", STORE, "--format=json").succeeds().json().get("series");
    assertThat(series).hasSize(1);
    assertThat(series.at("/0/runs").asInt()).isEqualTo(28);
    assertThat(series.at("/0/changes")).hasSize(1);
    assertThat(series.at("/0/changes/0/ratio").asDouble()).isBetween(1.5, 1.7);
  }

  private Cli imported(String name) {
    Cli user = copyOf(name);
    user.run("import", "runs.json", "jobs.json", STORE).succeeds();
    return user;
  }

  private Cli copyOf(String name) {
    Cli user = new Cli(home);
    user.exec("cp", "-R", OutsideData.path("cases/" + name) + "/.", ".").succeeds();
    user.exec("chmod", "-R", "u+w", ".").succeeds();
    return user;
  }
}
