package furlong.compare;

import static furlong.output.Recording.costing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.Measure;
import furlong.model.MeasurementBuilder;
import furlong.model.Quantity;
import furlong.output.Recording;
import furlong.testing.Cli;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The decision that {@code compare} leads with, and how long it holds. */
class PickTest {
  private static final double[] STEADY = {100, 101, 99, 102, 98, 100, 101, 99};

  private Cli user;

  @BeforeEach
  void home(@TempDir Path home) {
    user = new Cli(home);
  }

  @Test
  void aGapThatOneDayCannotShowIsShownByThree() {
    List<String> days =
        IntStream.rangeClosed(1, 3)
            .mapToObj(day -> gapOf(1.12).day(day).save(user, day + ".json"))
            .toList();
    JsonNode one = json(days.get(0));
    JsonNode three = json(days.toArray(String[]::new));

    assertThat(one.at("/comparisons/0/finding").asText()).isEqualTo("undecided");
    assertThat(one.at("/comparisons/0/period/finding").asText()).isEqualTo("slower");
    assertThat(one.at("/comparisons/0/reason").asText())
        .isEqualTo("within 29% of each other; race again on another day to narrow it");
    assertThat(one.get("next").asText()).contains("keep a for now", "another day");
    assertThat(three.at("/comparisons/0/finding").asText()).isEqualTo("slower");
    assertThat(three.get("certainty").asText()).contains("24 rounds on 3 days");
    user.run("compare", days.get(0), "--fail-if", "slower").succeeds();
  }

  @Test
  void aBatchThatRunsPastMidnightIsOneDay() {
    Instant[] next = {Instant.parse("2026-12-01T23:00:00Z")};
    Consumer<MeasurementBuilder> inTurn =
        run -> run.startedAt(next[0] = next[0].plus(Duration.ofMinutes(15)));
    Recording batch = new Recording().arm("a", inTurn, STEADY).arm("b", inTurn, times(1.12));

    assertThat(json(batch).at("/comparisons/0/days").asInt()).isEqualTo(1);
  }

  @Test
  void onlyArmsOnDifferentMachinesDriftEvenInAPublicReport() {
    Recording batch =
        new Recording()
            .on("one")
            .arm("a", STEADY)
            .arm("b", times(1.12))
            .on("two")
            .arm("c", times(1.12));
    String file = batch.save(user, "results.json");

    for (JsonNode json : List.of(json(file), json(file, "--public"))) {
      assertThat(json.get("comparisons"))
          .map(each -> each.get("finding").asText())
          .containsExactly("slower", "undecided");
      assertThat(json.at("/comparisons/0/low")).isEqualTo(json.at("/comparisons/0/period/low"));
    }
  }

  @Test
  void thePickNamesItsTiesTheCheapestAndThePriceOfAMinute() {
    Recording batch =
        new Recording()
            .arm("a", costing("0.02", "USD"), STEADY)
            .arm("fast", costing("0.03", "USD"), times(0.4))
            .arm("close", costing("0.04", "USD"), times(0.42))
            .arm("cheap", costing("0.01", "USD"), STEADY);
    JsonNode json = json(batch);

    assertThat(json.get("pick").toString())
        .isEqualTo("{\"arm\":\"fast\",\"certain\":false,\"tiedWith\":[\"close\"]}");
    assertThat(json.at("/cells/0/pick")).isEqualTo(json.get("pick"));
    assertThat(json.get("summary").asText())
        .isEqualTo(
            "fast is the pick of 4 arms, tied with close: against a it takes 60% less time but costs"
                + " 50% more. cheap is the cheapest, at $0.01 a run against $0.03, so each minute"
                + " that fast saves costs $0.02.");
    assertThat(json(batch.save(user, "results.json"), "--metric", "cost").get("pick").toString())
        .isEqualTo("{\"arm\":\"cheap\",\"certain\":true,\"tiedWith\":[]}");
  }

  @Test
  void betweenArmsOfLikeSpeedTheCheaperIsAdvised() {
    Recording batch =
        new Recording()
            .arm("a", costing("0.02", "USD"), STEADY)
            .arm("b", costing("0.01", "USD"), times(1.01));

    JsonNode json = json(batch);

    assertThat(json.at("/pick/arm").asText()).isEqualTo("b");
    assertThat(json.get("summary").asText())
        .startsWith("b is the pick: it ties with a and costs 50% less.")
        .contains("saves $0.01 a run");
    assertThat(json.get("next").asText())
        .startsWith("use b, if you can risk its taking up to 1.16 times as long as a");
  }

  @Test
  void ofTwoFastArmsThatTieTheCheaperIsThePickEverywhere() {
    String file =
        new Recording()
            .arm("a", costing("0.01", "USD"), STEADY)
            .arm("large", costing("0.08", "USD"), times(0.4))
            .arm("medium", costing("0.02", "USD"), times(0.42))
            .save(user, "results.json");

    JsonNode json = json(file);

    assertThat(json.get("pick").toString())
        .isEqualTo("{\"arm\":\"medium\",\"certain\":false,\"tiedWith\":[\"large\"]}");
    assertThat(json.get("summary").asText())
        .startsWith("medium is the pick")
        .contains("saves $0.06 a run, at $0.02 against $0.08 for large");
    assertThat(json.get("next").asText()).startsWith("use medium");
    assertThat(user.run("compare", file, "--format", "html").out())
        .contains("medium (the pick)")
        .doesNotContain("large (the pick)");
  }

  @Test
  void anArmThatRanOnlySomeCellsIsNoCertainPickAndAllFiguresAreOverThose() {
    Recording batch =
        new Recording()
            .cell("app", "one")
            .arm("a", STEADY)
            .arm("medium", times(0.95))
            .arm("large", times(0.5))
            .cell("app", "two")
            .arm("a", times(4))
            .arm("medium", STEADY)
            .arm("large", 1, 1);

    JsonNode json = json(batch);

    assertThat(json.at("/pick/certain").asBoolean()).isFalse();
    assertThat(json.get("arms"))
        .map(arm -> Math.round(arm.get("seconds").asDouble()))
        .containsExactly(100L, 95L, 50L);
    assertThat(json.get("overall").findValuesAsText("cells")).containsOnly("1");
    assertThat(json.get("summary").asText())
        .contains("only 1 of the 2 cells, as the others have too few passed rounds of large");
    assertThat(json.get("next").asText()).startsWith("run large on every cell");
  }

  @Test
  void theHeadlineNamesTheCellThatThePickKeepsFailing() {
    Recording batch = new Recording();
    for (int cell = 0; cell < 12; cell++) {
      batch
          .cell("app", "s" + cell)
          .arm("a", STEADY)
          .arm("b", cell == 7 ? new double[] {50, -1, -1, -1, -1, -1, -1, -1} : times(0.5));
    }

    assertThat(json(batch).get("summary").asText())
        .startsWith("b is faster")
        .contains("b failed 7 of 8 attempts of 'app / s7'");
  }

  @Test
  void whereEveryArmIsFlakyThatIsTheReason() {
    double[] flaky = {100, -1, 99, 102, 98, -1, 101, 99};
    Recording batch =
        new Recording()
            .arm("a", flaky)
            .arm("b", Arrays.stream(flaky).map(time -> time * 1.1).toArray())
            .arm("c", Arrays.stream(flaky).map(time -> time / 2).toArray());

    assertThat(json(batch).get("summary").asText())
        .startsWith("No pick: every arm fails too often to win.")
        .contains("c takes 50% less time")
        .doesNotContain("within");
  }

  @Test
  void anArmThatFailedAWholeCellIsNeverCrowned() {
    Recording batch = new Recording();
    for (int cell = 0; cell < 12; cell++) {
      batch
          .cell("app", "s" + cell)
          .arm("a", STEADY)
          .arm("quick", times(cell == 7 ? -1 : 0.3))
          .arm("b", times(0.6));
    }
    JsonNode json = json(batch);

    assertThat(json.at("/pick/arm").asText()).isEqualTo("b");
    assertThat(json.at("/pick/certain").asBoolean()).isTrue();
    assertThat(json.at("/overall/0/finding").asText()).isEqualTo("undecided");
    assertThat(json.get("summary").asText())
        .endsWith("quick failed every attempt of 'app / s7', so it cannot win.");
  }

  @Test
  void whenTheBaselineFailsTheOthersAreStillRanked() {
    JsonNode json = json(new Recording().arm("a", times(-1)).arm("b", STEADY).arm("c", times(0.5)));

    assertThat(json.at("/pick/arm").asText()).isEqualTo("c");
    assertThat(json.get("summary").asText())
        .contains("b, takes 2.00 times", "a failed every attempt");
    assertThat(json(new Recording().arm("a", times(-1)).arm("b", times(-1))).has("pick")).isFalse();
  }

  @Test
  void aSmallCellDoesNotWinAgainstALargeOne() {
    Recording batch =
        new Recording()
            .cell("app", "small")
            .arm("a", costing("0.01", "USD"), STEADY)
            .arm("b", costing("0.001", "USD"), times(0.2))
            .cell("app", "large")
            .arm("a", costing("1", "USD"), times(10))
            .arm("b", costing("2", "USD"), times(15));
    JsonNode json = json(batch);

    assertThat(json.at("/overall/1/ratio").asDouble()).isCloseTo(2.001 / 1.01, within(1e-9));
    assertThat(json.at("/overall/1/finding").asText()).isEqualTo("slower");
    assertThat(json.at("/pick/arm").asText()).isEqualTo("a");
    assertThat(json.get("summary").asText())
        .startsWith("b is slower than a: it takes 38% more time");
    assertThat(json.at("/arms/1/seconds").asDouble() / json.at("/arms/0/seconds").asDouble())
        .isCloseTo(15.2 / 11, within(1e-6));
  }

  @Test
  void anArmThatCostsNothingIsTheCheapest() {
    JsonNode json =
        json(
            new Recording()
                .arm("a", costing("0.02", "USD"), STEADY)
                .arm("free", costing("0", "USD"), times(0.6))
                .arm("fast", costing("0.03", "USD"), times(0.3)));

    assertThat(json.get("summary").asText()).contains("free measured the cheapest, at $0.00");
  }

  @Test
  void aRealDifferenceInsideTheMarginEarnsNoHeadline() {
    JsonNode json = json(new Recording().on("one").arm("a", STEADY).arm("b", times(0.975)));

    assertThat(json.at("/comparisons/0/finding").asText()).isEqualTo("faster");
    assertThat(json.at("/comparisons/0/tooSmall").asBoolean()).isTrue();
    assertThat(json.get("summary").asText())
        .contains("too small to matter")
        .doesNotContain("faster");
    assertThat(json.get("next").asText())
        .isEqualTo("change nothing, as b shows no gain that matters.");
  }

  @Test
  void twoCommandsGetTenLinesAndMayBeJudgedOnMemory() {
    String file =
        new Recording()
            .on("one")
            .cell("tests", "command")
            .arm("pytest", using(100), STEADY)
            .arm("pytest -n 2", using(180), times(0.6))
            .save(user, "results.json");
    user.env("COLUMNS", "80");

    assertThat(user.run("compare", file).succeeds().out())
        .startsWith("'pytest -n 2' is faster than pytest: it takes 40% less time.")
        .contains("180.0 MiB", "50.0 s")
        .satisfies(out -> assertThat(out.lines()).hasSizeLessThanOrEqualTo(10));
    assertThat(
            user.run("compare", file, "--metric", "memory", "--fail-if", "slower").exits(1).out())
        .contains("heavier", "80% more memory")
        .satisfies(out -> assertThat(out.lines()).hasSizeLessThanOrEqualTo(12));
  }

  private static Consumer<MeasurementBuilder> using(long mebibytes) {
    return run ->
        run.addQuantities(Quantity.PEAK_MEMORY, mebibytes << 20)
            .addTimes(Measure.CPU, Duration.ofSeconds(50));
  }

  private static Recording gapOf(double ratio) {
    return new Recording().arm("a", STEADY).arm("b", times(ratio));
  }

  private static double[] times(double factor) {
    return Arrays.stream(STEADY).map(time -> time * factor).toArray();
  }

  private JsonNode json(Recording batch) {
    return json(batch.save(user, "results.json"));
  }

  private JsonNode json(String... arguments) {
    return user.run(
            Stream.concat(Stream.of("compare", "--format", "json"), Stream.of(arguments))
                .toArray(String[]::new))
        .succeeds()
        .json();
  }
}
