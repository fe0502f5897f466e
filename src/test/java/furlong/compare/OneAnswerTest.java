package furlong.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.Cost;
import furlong.output.Recording;
import furlong.output.Units;
import furlong.testing.Cli;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Over seeded batches, the headline, the charts, the tables and the JSON say the same. */
class OneAnswerTest {
  private static final int BATCHES = Integer.getInteger("batches", 150);
  private static final Pattern PICKED = Pattern.compile("(arm\\d) (?:is the pick|\\(the pick\\))");
  private static final Pattern WINNER =
      Pattern.compile("^(arm\\d) is (faster|cheaper|slower|dearer) than (arm\\d)");
  private static final Pattern ADVISED = Pattern.compile("(?:use|keep|run|, as) (arm\\d)");

  @Test
  void everyFormatNamesTheSamePickAndFigures(@TempDir Path home) {
    Cli user = new Cli(home);
    Set<String> kinds = new TreeSet<>();
    for (int seed = 0; seed < BATCHES; seed++) {
      Random random = new Random(new SplittableRandom(seed).nextLong());
      String file = batch(random).save(user, "results.json");
      String metric = random.nextInt(4) == 0 ? "cost" : "time";
      Function<String, Cli.Result> report =
          format -> user.run("compare", file, "--metric", metric, "--format", format).succeeds();
      JsonNode json = report.apply("json").json();
      String page = report.apply("html").out().replace("&#39;", "'");
      String table = report.apply("table").out();
      String where = "seed " + seed + ":\n" + table;

      assertThat(List.of(page, table))
          .as(where)
          .allMatch(text -> text.contains(json.get("summary").asText()));
      assertOnePick(json, page, where);
      assertSameCells(json, where);
      assertSameFigures(json, page, table, where);
      Stream.of("No pick", "No winner", "arms that tie", "over only", "But on", "too often")
          .filter(json.get("summary").asText()::contains)
          .forEach(kinds::add);
    }

    assertThat(kinds).as("the kinds of answer that the batches led to").hasSize(6);
  }

  private static void assertOnePick(JsonNode json, String page, String where) {
    String summary = json.get("summary").asText();
    List<String> named = new ArrayList<>();
    PICKED.matcher(page).results().forEach(match -> named.add(match.group(1)));
    ADVISED
        .matcher(json.get("next").asText())
        .results()
        .forEach(match -> named.add(match.group(1)));
    WINNER
        .matcher(summary)
        .results()
        .forEach(match -> named.add(match.group(match.group(2).matches("faster|cheaper") ? 1 : 3)));
    if (json.get("cells").size() == 1) {
      assertThat(json.at("/cells/0/pick")).as(where).isEqualTo(json.path("pick"));
    }

    assertThat(Set.copyOf(named))
        .as(where)
        .isEqualTo(json.has("pick") ? Set.of(json.at("/pick/arm").asText()) : Set.of());
    if (json.get("certainty").asText().contains("than every other arm")) {
      assertThat(json.at("/pick/certain").asBoolean()).as(where).isTrue();
    }
    if (summary.contains("over only")) {
      assertThat(json.at("/pick/certain").asBoolean()).as(where).isFalse();
    }
  }

  /** Each arm that is drawn stands for the same cells, at the baseline's time by its own ratio. */
  private static void assertSameCells(JsonNode json, String where) {
    Map<String, JsonNode> drawn =
        json.get("arms")
            .valueStream()
            .filter(arm -> arm.has("seconds"))
            .collect(Collectors.toMap(arm -> arm.get("arm").asText(), arm -> arm));
    assertThat(drawn.values().stream().map(arm -> arm.get("cells")).distinct())
        .as(where)
        .hasSizeLessThan(2);
    for (JsonNode overall : json.get("overall")) {
      JsonNode arm = drawn.get(overall.get("arm").asText());
      JsonNode baseline = drawn.get(overall.get("baseline").asText());
      String figure = overall.get("metric").asText().equals("cost") ? "cost" : "seconds";
      if (arm != null
          && baseline != null
          && overall.has("ratio")
          && !json.get("summary").asText().contains("No cell has every arm")) {
        assertThat(overall.get("cells")).as(where).isEqualTo(arm.get("cells"));
        assertThat(arm.get(figure).asDouble() / baseline.get(figure).asDouble())
            .as(where)
            .isCloseTo(overall.get("ratio").asDouble(), within(1e-6));
      }
    }
  }

  private static void assertSameFigures(JsonNode json, String page, String table, String where) {
    List<String> amounts = new ArrayList<>();
    for (JsonNode arm : json.get("arms")) {
      if (arm.has("seconds") && arm.has("cost")) {
        String cost = Units.money(arm.get("cost").decimalValue(), Cost.USD);
        amounts.add(cost);
        assertThat(page)
            .as(where)
            .containsPattern(
                arm.get("arm").asText()
                    + "( \\(the pick\\))?: "
                    + Pattern.quote(Units.seconds(arm.get("seconds").asDouble()) + ", " + cost));
      }
    }
    Pattern.compile("(?:at|against) (\\$[\\d.]*\\d)")
        .matcher(json.get("summary").asText())
        .results()
        .forEach(amount -> assertThat(amounts).as(where).contains(amount.group(1)));

    for (JsonNode found :
        Stream.of("comparisons", "overall")
            .flatMap(key -> json.get(key).valueStream())
            .filter(each -> each.has("low"))
            .toList()) {
      String ratio = Units.ratio(found.get("ratio").asDouble());
      String interval =
          Units.ratio(found.get("low").asDouble())
              + " to "
              + Units.ratio(found.get("high").asDouble());
      assertThat(table)
          .as(where)
          .containsPattern(found.get("arm").asText() + " .* " + ratio + " +" + interval);
      assertThat(page).as(where).contains(ratio + " (" + interval + ")");
    }
  }

  /** Two to four arms in one to four cells, with ties, stalls, flaky arms and missing cells. */
  private static Recording batch(Random random) {
    int arms = 2 + random.nextInt(3);
    double[] levels =
        random
            .ints(arms, 0, 4)
            .mapToDouble(kind -> new double[] {1, 0.97, 0.5, 0.48}[kind])
            .toArray();
    int[] prices = random.ints(arms, 1, 5).toArray();
    boolean priced = random.nextInt(5) > 0;
    double flaky = random.nextInt(8) == 0 ? 0.3 : 0.01;
    Recording batch = new Recording().on(random.nextBoolean() ? "one" : null);
    for (int cell = random.nextInt(4); cell >= 0; cell--) {
      batch.cell("app", "s" + cell);
      double size = 20 + random.nextInt(400);
      for (int arm = 0; arm < arms; arm++) {
        int oddity = random.nextInt(14);
        int rounds = oddity == 0 && cell > 0 && arm > 0 ? random.nextInt(3) : 8;
        double[] times =
            Arrays.stream(
                    Recording.noisy(
                        random, rounds, size * levels[arm] * (oddity == 1 ? 3 : 1), 0.04))
                .map(time -> oddity == 2 && random.nextInt(4) == 0 ? time * 10 : time)
                .map(time -> random.nextDouble() < flaky ? -time : time)
                .toArray();
        String cost = BigDecimal.valueOf(Math.round(size * prices[arm]), 4).toPlainString();
        batch.arm("arm" + arm, priced ? Recording.costing(cost, Cost.USD) : run -> {}, times);
      }
    }
    return batch;
  }
}
