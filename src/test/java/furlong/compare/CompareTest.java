package furlong.compare;

import static furlong.output.Recording.costing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.Hardware;
import furlong.model.Measure;
import furlong.model.MeasurementBuilder;
import furlong.model.Span;
import furlong.output.Recording;
import furlong.testing.Cli;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CompareTest {
  private static final double[] SLOW = {100, 110, 95, 104, 99, 102};
  private static final double[] FAST = {52, 50, 49, 55, 47, 53};

  private Cli user;

  @BeforeEach
  void home(@TempDir Path home) {
    user = new Cli(home);
  }

  @Test
  void aPairedRatioHasTheTextbookInterval() {
    Recording batch = new Recording().arm("a", 100, 200, 400).arm("b", 50, 110, 180);
    JsonNode json = json(batch);
    JsonNode found = json.at("/comparisons/0");

    // The mean log ratio is -0.69650, the squared deviations add to 0.020151, and t(2) is 4.30265.
    assertThat(json.get("schema").asText()).isEqualTo("furlong-compare/1");
    assertThat(found.get("ratio").asDouble()).isCloseTo(0.49833, within(1e-4));
    assertThat(found.at("/period/low").asDouble()).isCloseTo(0.38014, within(1e-4));
    assertThat(found.at("/period/high").asDouble()).isCloseTo(0.65326, within(1e-4));
    // That half-width, 0.27071, and 1.96 times 0.07 for the day, give 0.30349.
    assertThat(found.get("low").asDouble()).isCloseTo(0.36788, within(1e-4));
    assertThat(found.get("high").asDouble()).isCloseTo(0.67503, within(1e-4));
    assertThat(
            Stream.of("fixture", "scenario", "arm", "baseline", "metric", "rounds", "finding")
                .map(key -> found.get(key).asText()))
        .containsExactly("sample", "leaf", "b", "a", "verdict", "3", "faster");
    assertThat(json.at("/cells/0/arms/1/median").asDouble()).isEqualTo(110);
    assertThat(json.at("/cells/0/arms/1/p95").asDouble()).isEqualTo(180);
    assertThat(run(batch).out())
        .startsWith(
            """
            b is faster than a: it takes 50% less time.

            Ratio 0.50 (95% interval 0.37 to 0.68), from 3 rounds on 1 day, allowing for drift \
            between days. Next: use b.
            """);
  }

  @Test
  void theBaselineAndTheMarginCanBeChosen() {
    Recording close =
        new Recording().on("one").arm("a", SLOW).arm("b", 103, 108, 97, 101, 102, 100);

    assertThat(finding(new Recording().arm("a", SLOW).arm("b", FAST), "--baseline", "B"))
        .isEqualTo("slower");
    assertThat(finding(close)).isEqualTo("equivalent");
    assertThat(finding(close, "--margin", "1%")).isEqualTo("undecided");
    assertThat(json(close, "--margin", "1%").at("/comparisons/0/moreRounds").asInt())
        .isBetween(20, 80);
  }

  @Test
  void aMarginThatCouldBeAShareOrAPercentageIsRefused() {
    Recording batch = new Recording().arm("a", SLOW).arm("b", FAST);

    assertThat(Stream.of("0.05", "5", "5 %", "0.19", "0.5%", "1"))
        .map(typed -> json(batch, "--margin", typed).get("margin").asDouble())
        .containsExactly(0.05, 0.05, 0.05, 0.19, 0.005, 0.01);
    run(batch, "--margin", "0.5").refuses("ambiguous", "0.5% or 50%");
    run(batch, "--margin", ".2").refuses("ambiguous");
    run(batch, "--margin", "0.99").refuses("ambiguous");
  }

  @Test
  void moreArmsAndEarlyLooksEachWidenTheInterval() {
    double two = high(new Recording().arm("a", SLOW).arm("b", FAST));

    assertThat(high(new Recording().arm("a", SLOW).arm("b", FAST).arm("c", FAST)))
        .isGreaterThan(two);
    assertThat(high(new Recording().sequential(20, "a").arm("a", SLOW).arm("b", FAST)))
        .isGreaterThan(two);
  }

  static Stream<Arguments> withoutEvidence() {
    return Stream.of(
        Arguments.of(new double[] {10}, new double[] {5}, "only 1 round"),
        Arguments.of(new double[] {10, 10}, new double[] {5, 5}, "only 2 rounds"),
        Arguments.of(new double[] {0, 0, 0, 0}, new double[] {0, 0, 0, 0}, "zero"),
        Arguments.of(new double[] {9, 9, 9, 9}, new double[] {0, 1, 1, 1}, "zero"),
        Arguments.of(SLOW, SLOW, "identical"),
        Arguments.of(SLOW, new double[] {-1, -1, -1, -1, -1, -1}, "b failed every attempt"),
        Arguments.of(new double[] {-1, -1}, new double[] {-1, -1}, "both arms failed"),
        Arguments.of(new double[] {9, -1}, new double[] {-1, 9}, "no round in which both"),
        Arguments.of(SLOW, new double[] {52, -50, 49, 55, 47, 53}, "b failed 1 of 6"),
        Arguments.of(new double[] {52, -50, 49, 55, 47, 53}, SLOW, "a failed 1 of 6"));
  }

  @ParameterizedTest
  @MethodSource("withoutEvidence")
  void weakEvidenceIsUndecidedWithItsReason(double[] a, double[] b, String reason) {
    Recording batch = new Recording().arm("a", a).arm("b", b);

    assertThat(finding(batch)).isEqualTo("undecided");
    for (String format : List.of("table", "json", "markdown", "csv", "html")) {
      assertThat(run(batch, "--format", format).succeeds().out())
          .contains(reason)
          .doesNotContain("NaN", "Infinity", "null");
    }
  }

  @Test
  void wildTimesAmongManyArmsGiveAWideIntervalAndNoOverflow() {
    Recording batch = new Recording().arm("a", 0.001, 90_000, 1);
    IntStream.range(0, 150).forEach(arm -> batch.arm("b" + arm, 90_000, 0.001, 1));

    assertThat(high(batch)).isFinite().isGreaterThan(1e100);
    assertThat(run(batch, "--format", "html").succeeds().out()).doesNotContain("NaN", "Infinity");
  }

  @Test
  void filesPairOnlyWithinThemselves() {
    String a = new Recording().arm("a", SLOW).save(user, "a.json");
    String b = new Recording().arm("b", FAST).save(user, "b.json");
    String both = new Recording().arm("a", SLOW).arm("b", FAST).save(user, "both.json");
    String again = new Recording().arm("a", 300, 310).arm("b", 150, 160).save(user, "again.json");

    assertThat(user.run("compare", a, b).out())
        .contains("unpaired 95% interval", "faster (unpaired)", "did not run side by side");
    JsonNode pooled =
        user.run("compare", both, again, both, "--format", "json").json().at("/comparisons/0");
    assertThat(pooled.get("rounds").asInt()).isEqualTo(8);
    assertThat(pooled.get("paired").asBoolean()).isTrue();
  }

  @Test
  void aNameSpeltInTwoWaysIsPointedOut() {
    Recording batch = new Recording().arm("a", SLOW).arm("b", FAST);

    assertThat(run(batch).out()).doesNotContain("look alike");
    assertThat(run(batch.cell("Sample ", "leaf").arm("a", 9)).out())
        .contains("\"sample\" and \"Sample \" look alike");
  }

  @Test
  void repositoriesAreNeverPooled() {
    String a = new Recording().repo("one/x").arm("a", SLOW).save(user, "a.json");
    String b = new Recording().repo("two/y").arm("b", FAST).save(user, "b.json");
    JsonNode json = user.run("compare", a, b, "--format", "json").succeeds().json();

    assertThat(json.get("comparisons")).isEmpty();
    assertThat(json.get("cells")).hasSize(2);
  }

  @Test
  void differentClocksAreComparedOnSharedPhasesOnly() {
    Recording batch =
        new Recording()
            .arm(
                "hosted",
                run -> run.clock("github").addTimes(Measure.SETUP, Duration.ofHours(1)),
                SLOW)
            .arm("here", run -> run.clock("furlong"), FAST);

    assertThat(json(batch).at("/comparisons/0/metric").asText()).isEqualTo("queue+install+test");
    assertThat(json(batch).at("/comparisons/0/ratio").asDouble()).isBetween(0.49, 0.51);
    assertThat(finding(batch, "--metric", "test")).isEqualTo("faster");
    assertThat(json(batch, "--metric", "total").at("/comparisons/0/reason").asText())
        .contains("different clocks");
  }

  @Test
  void costIsComparedWithinOneCurrency() {
    Recording batch =
        new Recording()
            .arm("a", costing("0.02", "USD"), SLOW)
            .arm("dear", costing("0.06", "USD"), FAST)
            .arm("worse", costing("0.07", "USD"), SLOW)
            .arm("euro", costing("0.01", "EUR"), FAST)
            .arm("free", FAST);
    JsonNode json = json(batch, "--metric", "cost");

    assertThat(json.at("/comparisons/0/ratio").asDouble()).isCloseTo(3, within(1e-9));
    assertThat(json.get("comparisons"))
        .map(each -> each.get("finding").asText())
        .containsExactly("slower", "slower", "undecided", "undecided");
    assertThat(json.get("comparisons").findValuesAsText("reason"))
        .containsExactly(
            "the costs are in EUR and USD, and currencies are never converted",
            "free has no price");
    assertThat(json.get("arms").findValuesAsText("unbeaten"))
        .containsExactly("true", "true", "false", "true", "false");
    assertThat(run(batch).out()).contains("dearer", "$0.36", "€0.01", "unknown");
  }

  @Test
  void noSavingIsClaimedWhereTheMachineIsNotTheOnePriced() {
    Recording batch = new Recording().note("warm reruns of one commit");
    for (String scenario : List.of("leaf", "core")) {
      batch
          .cell("sample", scenario)
          .arm("a", costing("0.06", "USD").andThen(run -> run.clock("github")), SLOW)
          .arm(
              "b",
              costing("0.02", "USD")
                  .andThen(
                      run ->
                          run.clock("github")
                              .vcpus(2)
                              .hardware(new Hardware(null, 4, null, null, true))),
              FAST);
    }

    assertThat(json(batch, "--metric", "cost").at("/overall/0/finding").asText())
        .isEqualTo("undecided");
    assertThat(run(batch).out())
        .contains(
            "ran on 4 vCPUs but is priced at 2", "those machines only", "warm reruns of one commit")
        .doesNotContain("cheaper");
  }

  @Test
  void theGeometricMeanWeighsCellsEquallyAndCountsFailuresEverywhere() {
    Recording batch =
        new Recording()
            .arm("a", 100, 100, 100)
            .arm("b", 50, 50, 50)
            .cell("big", "cold")
            .arm("a", 800, 800, 800)
            .arm("b", 100, 100, 100);
    JsonNode mean = json(batch).at("/overall/0");

    assertThat(mean.get("ratio").asDouble()).isCloseTo(0.25, within(1e-9));
    assertThat(mean.at("/period/high").asDouble())
        .isCloseTo(0.25 * Math.exp(2.77645 * Math.sqrt(0.0003)), within(1e-5));
    assertThat(mean.get("finding").asText()).isEqualTo("faster");
    batch.cell("big", "core").arm("a", 9, 9, 9).arm("b", -1, -1, -1);
    assertThat(json(batch).at("/overall/0/reason").asText()).contains("b failed 3 of 9");
  }

  @Test
  void aWorkflowsJobsStayOutOfItsMeanAndStepsExplainTheDifference() {
    Recording batch =
        new Recording()
            .cell("ci.yml", "workflow")
            .arm("a", SLOW)
            .arm("b", FAST)
            .cell("ci.yml", "build")
            .arm("a", steps(5, 80), SLOW)
            .arm("b", steps(6, 20), 20, 21, 22, 23, 24, 25);

    assertThat(json(batch).at("/overall/0/ratio"))
        .isEqualTo(json(batch).at("/comparisons/0/ratio"));
    JsonNode steps = json(batch).at("/cells/1/steps");
    assertThat(steps.findValuesAsText("step"))
        .containsExactly("compile", "(queue)", "checkout", "(the rest)");
    // The means of the job's times are 22.5 s and 101.67 s.
    assertThat(steps.findValues("difference").stream().mapToDouble(JsonNode::asDouble).sum())
        .isCloseTo(-79.1667, within(1e-3));
    assertThat(run(batch).out())
        .startsWith("b is faster than a: it takes 50% less time.")
        .containsPattern("in all.* -1 min 19 s")
        .containsPattern("build +b +faster +0.22 .* 1 min 41 s +22.5 s")
        .containsPattern("compile .* -1 min 00 s");
  }

  @Test
  void aReplayReportsTheStop() {
    Recording batch = new Recording().arm("a", SLOW).arm("b", 50, 55, 48, 52, 900, 900);

    assertThat(finding(batch)).isEqualTo("undecided");
    assertThat(finding(batch, "--replay")).isEqualTo("faster");
    assertThat(json(batch, "--replay").at("/comparisons/0/rounds").asInt()).isEqualTo(4);
    assertThat(run(batch, "--replay").out()).contains("uses 8 of the 12 recorded attempts");
  }

  @Test
  void theGateFailsOnlyOnEvidence() {
    Recording slightly =
        new Recording()
            .on("one")
            .arm("a", SLOW)
            .arm("b", Arrays.stream(SLOW).map(time -> time * 1.06).toArray());

    assertThat(finding(slightly)).isEqualTo("slower");
    assertThat(run(slightly, "--fail-if", "slower").succeeds().out()).contains("The gate passed");
    run(slightly, "--fail-if", "slower", "--margin", "1").exits(1);
    run(new Recording().arm("a", SLOW).arm("b", FAST), "--fail-if", "slower").succeeds();
    assertThat(
            run(new Recording().arm("a", FAST).arm("b", SLOW), "--fail-if", "slower")
                .exits(1)
                .err())
        .contains("b is at least");
    assertThat(run(new Recording().arm("a", 9).arm("b", -9), "--fail-if", "slower").exits(1).err())
        .contains("b fails where a passes");
    run(new Recording().arm("a", 9).arm("b", 90), "--fail-if", "slower")
        .refuses("no comparable data");
    run(new Recording().arm("a", SLOW), "--fail-if", "slower").refuses("no comparable data");
    run(new Recording(), "--fail-if", "slower").exits(2);
  }

  @Test
  void theGateSharesItsErrorRateAmongCells() {
    Recording batch = new Recording().arm("a", 100, 100, 100, 100).arm("b", 125, 130, 120, 128);

    run(batch, "--fail-if", "slower").exits(1);
    IntStream.range(0, 79)
        .forEach(cell -> batch.cell("other", "s" + cell).arm("a", 9, 8, 9).arm("b", 8, 9, 9));
    run(batch, "--fail-if", "slower").succeeds();
  }

  @Test
  void badInputNamesTheCauseAndTheRemedy() {
    Recording batch = new Recording().arm("small", SLOW).arm("big", FAST);
    user.write("taken.md", "mine");
    user.write("cut.json", "{\"schema\": \"ci-bench/1\", \"runs\": [");

    run(batch, "--baseline", "smal").refuses("did you mean \"small\"");
    run(batch, "--metric", "verdikt").refuses("did you mean \"verdict\"");
    run(batch, "--margin", "lots").refuses("--margin");
    run(batch, "--max-repeats", "9").refuses("--replay");
    run(batch, "--raw", "--format", "html").refuses("--raw");
    run(batch, "--out", "taken.md").refuses("already exists");
    assertThat(user.read("taken.md")).isEqualTo("mine");
    user.run("compare").refuses("--store");
    user.run("compare", "cut.json", "absent.json").refuses("cut.json", "absent.json");
  }

  private static Consumer<MeasurementBuilder> steps(int checkout, int compile) {
    return run ->
        run.steps(
            List.of(
                new Span("checkout", Duration.ofSeconds(checkout)),
                new Span("compile", Duration.ofSeconds(compile))));
  }

  private Cli.Result run(Recording batch, String... options) {
    return user.run(
        Stream.concat(Stream.of("compare", batch.save(user, "results.json")), Stream.of(options))
            .toArray(String[]::new));
  }

  private JsonNode json(Recording batch, String... options) {
    return run(
            batch,
            Stream.concat(Stream.of("--format", "json"), Stream.of(options)).toArray(String[]::new))
        .succeeds()
        .json();
  }

  private String finding(Recording batch, String... options) {
    return json(batch, options).at("/comparisons/0/finding").asText();
  }

  private double high(Recording batch) {
    return json(batch).at("/comparisons/0/high").asDouble();
  }

  @Test
  void theTableTheChartAndThePickAreOnOneScale() {
    Recording batch =
        new Recording()
            .arm("a", 600, 601, 602)
            .arm("b", 550, 551, 552)
            .arm("c", 200, 201, 202)
            .cell("web", "cold")
            .arm("a", 100, 101, 102)
            .arm("b", 10, 11, 12)
            .arm("c", 100, 102, 101);
    JsonNode report = json(batch);

    assertThat(report.at("/pick/arm").asText()).isEqualTo("c");
    assertThat(report.at("/overall/0/ratio").asDouble()).isCloseTo(562.0 / 702, within(0.01));
    assertThat(report.at("/overall/1/ratio").asDouble()).isCloseTo(302.0 / 702, within(0.01));
  }

  @Test
  void theHeadlineGivesTheTotalWhereSmallCellsMakeTheGain() {
    Recording batch =
        new Recording()
            .arm("a", 600, 601, 602)
            .arm("b", 590, 591, 592)
            .cell("web", "cold")
            .arm("a", 30, 31, 32)
            .arm("b", 10, 11, 12);

    assertThat(json(batch).get("summary").asText())
        .contains("over all cells together the ratio is 0.95");
  }

  @Test
  void aBaselineThatFailsACellDoesNotHideItFromThePick() {
    Recording batch =
        new Recording()
            .arm("a", -1, -1, -1)
            .arm("b", 400, 401, 402)
            .arm("c", 100, 101, 102)
            .cell("web", "cold")
            .arm("a", 100, 101, 102)
            .arm("b", 60, 61, 62)
            .arm("c", 80, 81, 82);

    assertThat(json(batch).at("/pick/arm").asText()).isEqualTo("c");
  }
}
