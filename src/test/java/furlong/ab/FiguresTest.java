package furlong.ab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code ab} on the figures that commands print. */
class FiguresTest {
  private static final String GO =
      """
      goos: linux
      pkg: acme/one
      BenchmarkParse-@   \t 1000\t  %s ns/op\t  16 B/op
      BenchmarkParse-@   \t 1000\t  %<s ns/op\t  16 B/op
      BenchmarkSize/n-64-@ \t chatter of its own
           50\t  2000000 ns/op
      BenchmarkBoth-@ \t 9\t 0.25 ns/op
      pkg: acme/two
      BenchmarkBoth-@ \t 9\t 7 ns/op
      PASS
      """;

  private static final String RUST =
      """
      test tests::add ... bench:       1,234.50 ns/iter (+/- 56)
      fib 20                  time:   [26.0 µs \033[1m26.5 µs\033[0m 27.1 µs]
                              change: [-1.0%% +0.2%% +1.3%%] (p = 0.70 > 0.05)
      a name that is too long for its line
                              time:   [990.00 ms %s s 1.2 s]
      """;

  private Cli user;

  @BeforeEach
  void signIn(@TempDir Path home) {
    user = new Cli(home);
  }

  @Test
  void eachOfGosBenchmarksGetsItsRowAndTheGateNamesTheSlowOne() {
    user.write("old", GO.formatted("100.0").replace('@', '2'));
    user.write("new", GO.formatted("250.0").replace('@', '8'));

    // The slower benchmark is in the quicker command, as when Go sizes its loop.
    JsonNode json =
        ab("--fail-if", "slower", "--results", "r.json", "sleep 0.02; cat old", "cat new")
            .exits(1)
            .json();

    assertThat(rows(json))
        .containsExactly(
            "BenchmarkParse slower 2.5",
            "BenchmarkSize/n-64 equivalent 1.0",
            "acme/one.BenchmarkBoth equivalent 1.0",
            "acme/two.BenchmarkBoth equivalent 1.0");
    assertThat(json.at("/gate/breaches").findValuesAsText("scenario"))
        .containsExactly("BenchmarkParse");
    assertThat(json.get("summary").asText())
        .contains("new is slower than old in BenchmarkParse: it takes 2.50 times as much time");
    assertThat(json.at("/method/attempts").asInt()).isEqualTo(10);
    for (String format : List.of("table", "markdown", "html")) {
      assertThat(user.run("compare", "r.json", "--format", format).succeeds().out())
          .contains("250 ns", "2 ms");
      assertThat(user.run("compare", "r.json", "--format", format, "--public").succeeds().out())
          .contains("250 ns")
          .doesNotContain("Parse");
    }
    assertThat(user.run("compare", "r.json", "--raw").out().lines())
        .hasSize(41)
        .anyMatch(row -> row.contains("BenchmarkParse") && row.endsWith(",250.0"));
    assertThat(
            user.run("compare", "r.json", "--metric", "time", "--format", "json")
                .json()
                .at("/comparisons/0/scenario")
                .asText())
        .isEqualTo("command");
  }

  @Test
  void soDoesEachOfRusts() {
    user.write("old", RUST.formatted("1.0"));
    user.write("new", RUST.formatted("0.5"));

    JsonNode json = ab("cat old", "cat new").succeeds().json();

    assertThat(rows(json))
        .containsExactly(
            "tests::add equivalent 1.0",
            "fib 20 equivalent 1.0",
            "a name that is too long for its line faster 0.5");
    assertThat(json.get("cells"))
        .map(cell -> cell.at("/arms/0/figure/mean").asDouble())
        .containsExactly(1234.5, 26_500.0, 1e9);
  }

  @Test
  void aPatternNamesItsRowsAndMoreMayBeBetter() {
    JsonNode json =
        ab(
                "--figure",
                "(?P<name>\\w+)=([\\d,]+)",
                "--more-is-better",
                "echo reads=1,000 writes=10 errors=0",
                "echo reads=2,000 writes=5 errors=0")
            .succeeds()
            .json();

    assertThat(rows(json))
        .containsExactly("reads faster 2.0", "writes slower 0.5", "errors equivalent 1.0");
    assertThat(json.get("next").asText()).doesNotContain("use");
  }

  @Test
  void aFigureIsReadFromLoudOutputAndItsAbsenceIsAFailure() {
    Cli.Result result =
        ab("--figure", "took (\\d+)", "seq 400000; printf 'took 3'", "echo nothing").exits(1);

    assertThat(result.json().at("/cells/0/arms/0/figure/max").asDouble()).isEqualTo(3);
    assertThat(result.json().at("/cells/0/arms/0/passed").asInt()).isEqualTo(5);
    assertThat(result.err()).contains("--figure found no number");
  }

  @Test
  void aFigureThatOneArmLacksIsNeverAPass() {
    ab("--figure", "(?<name>\\w)=(\\d)", "--fail-if", "slower", "echo a=1 b=1", "echo a=1")
        .refuses("b was not judged", "new did not print it");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "BenchmarkLex/token=identifier 9 900 ns/op\nBenchmarkLex/token=punctuation 9 %s ns/op\n",
        "test parse ... bench: %s ns/iter\ntest parse ... bench: 100,000 ns/iter\n",
        "{\"Output\":\"BenchmarkA-2 \\t\"}\n{\"Output\":\" 9\\t %s ns/op\\n\"}\n"
      })
  void noSlowBenchmarkIsLostForItsNameOrItsFormat(String output) {
    user.write("old", output.formatted(100));
    user.write("new", output.formatted(900));

    assertThat(rows(ab("--fail-if", "slower", "cat old", "cat new").exits(1).json()))
        .anyMatch(row -> row.endsWith("slower 9.0"));
  }

  private Cli.Result ab(String... arguments) {
    return user.run(
        Stream.concat(
                Stream.of("ab", "-r", "5", "-w", "0", "-n", "old", "-n", "new", "--format", "json"),
                Stream.of(arguments))
            .toArray(String[]::new));
  }

  private static List<String> rows(JsonNode json) {
    return json.get("comparisons")
        .valueStream()
        .map(
            row ->
                row.get("scenario").asText()
                    + " "
                    + row.get("finding").asText()
                    + " "
                    + Math.round(row.get("ratio").asDouble() * 1000) / 1000.0)
        .toList();
  }
}
