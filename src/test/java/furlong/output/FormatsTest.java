package furlong.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.Breakdown;
import furlong.model.Cost;
import furlong.model.Hardware;
import furlong.model.MeasurementBuilder;
import furlong.model.Span;
import furlong.support.input.Json;
import furlong.support.process.Streams;
import furlong.testing.Cli;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each format promises, whatever users call things. */
class FormatsTest {
  static final String MARKUP = "<img src=x onerror=alert(1)>|`a`*b*[c](d) @team\n\033[31m</script>";

  private Cli user;

  @BeforeEach
  void home(@TempDir Path home) {
    user = new Cli(home);
  }

  /** Awkward text in every place that users fill. */
  static Recording awkward() {
    Consumer<MeasurementBuilder> details =
        run ->
            run.note(MARKUP)
                .url("javascript:alert(1)")
                .hardware(new Hardware(MARKUP, 2, null, MARKUP, false));
    return new Recording()
        .note(MARKUP)
        .cell("=SUM(A1)", MARKUP)
        .arm(
            "+base",
            details.andThen(run -> run.steps(List.of(new Span(MARKUP, Duration.ofSeconds(1))))),
            9,
            8,
            -9,
            8)
        .arm(
            MARKUP,
            details.andThen(run -> run.steps(List.of(new Span(MARKUP, Duration.ofSeconds(3))))),
            4,
            5,
            4,
            5);
  }

  @Test
  void markdownKeepsNamesAsText() {
    String text = render(awkward(), "--format", "markdown");

    assertThat(text)
        .contains("&lt;img", "\\|\\`a\\`\\*b\\*\\[c\\](d)", "<details>")
        .doesNotContain("<img", "@team", "javascript:", "\033");
    for (String table : text.split("\n\n")) {
      assertThat(
              table
                  .lines()
                  .filter(line -> line.startsWith("|"))
                  .map(line -> line.split("(?<!\\\\)\\|").length)
                  .distinct())
          .hasSizeLessThan(2);
    }
  }

  @Test
  void htmlKeepsNamesAsText() {
    assertThat(render(awkward(), "--format", "html"))
        .contains("&lt;img")
        .doesNotContain("<img", "javascript:", "\033")
        .containsOnlyOnce("</script>");
  }

  @Test
  void csvHasNoFormulaAndOneRowForEachThing() throws IOException {
    List<CSVRecord> comparisons = csv(render(awkward(), "--format", "csv"));
    List<CSVRecord> attempts = csv(render(awkward(), "--raw"));

    assertThat(comparisons).hasSize(1);
    assertThat(comparisons.get(0).get("fixture")).isEqualTo("'=SUM(A1)");
    assertThat(comparisons.get(0).get("baseline")).isEqualTo("'+base");
    assertThat(Double.valueOf(comparisons.get(0).get("ratio")))
        .isEqualTo(
            user.run("compare", "results.json", "--format", "json")
                .json()
                .at("/comparisons/0/ratio")
                .asDouble());
    assertThat(attempts).hasSize(8);
    assertThat(attempts.get(0).toMap())
        .containsEntry("verdict_s", "9")
        .containsEntry("test_s", "6.3")
        .containsEntry("setup_s", "");
  }

  @Test
  void aTerminalGetsColourUnlessToldNotTo() {
    assertThat(render(awkward())).doesNotContain("\033");
    user.env("TERM", "xterm").terminal(new Streams.Terminal(true, true, true, 60));
    assertThat(render(awkward())).contains("\033[1m").doesNotContain("\033[31m");
    user.env("NO_COLOR", "1");
    assertThat(render(awkward()).lines())
        .allMatch(line -> !line.contains("\033") && line.length() <= 60);
  }

  @Test
  void wideCharactersAlign() {
    Table table =
        Table.of(List.of(Map.entry("日本語", 1), Map.entry("cafe\u0301", 22)))
            .text("Arm", Map.Entry::getKey)
            .count("n", Map.Entry::getValue)
            .build();

    assertThat(TerminalTable.lines(table, Screen.PLAIN))
        .containsExactly("Arm      n", "日本語   1", "cafe\u0301    22");
  }

  @Test
  void aTableLeavesOutAColumnWithNoValueButNeverItsFirst() {
    Table table =
        Table.of(List.of(1, 2))
            .text("Name", row -> null)
            .text("Note", row -> row == 1 ? "" : null)
            .count("Runs", row -> row == 1 ? null : 0)
            .build();

    assertThat(TerminalTable.lines(table, Screen.PLAIN))
        .containsExactly("Name  Runs", "-        -", "-        0");
  }

  @Property(tries = 200, seed = "3")
  void aTableFitsAnyWidthAndLosesNothing(
      @ForAll String name, @ForAll String note, @ForAll byte narrow) {
    int width = 20 + Math.abs(narrow);
    Table table =
        Table.of(List.of(123))
            .text("Name", row -> name)
            .count("Time", row -> row)
            .text("Note", row -> note)
            .build();
    List<String> lines = TerminalTable.lines(table, new Screen(width, false));

    assertThat(lines)
        .allMatch(
            line ->
                Screen.columns(line) <= width && line.chars().noneMatch(Character::isISOControl));
    assertThat(String.join("", lines).codePoints().boxed().toList())
        .containsAll(
            Text.printable(name + " " + note)
                .codePoints()
                .filter(Character::isLetterOrDigit)
                .boxed()
                .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "log in /home/ann/x.log | log in ~/x.log | log in ~/x.log",
        "sh '/home/ann/My Work/t.sh' | sh '~/My Work/t.sh' | sh ~/'My Work/t.sh'",
        "ab 'cat /home/ann/shop/a' | ab 'cat a' | ab 'cat /home/ann/shop/a'",
        "#!/bin/sh /home/anna/x /mnt/home/ann/x | #!/bin/sh /home/anna/x /mnt/home/ann/x | #!/bin/sh /home/anna/x /mnt/home/ann/x"
      })
  void onlyTheCheckoutAndTheHomeAreShortenedAndACommandStillRuns(
      String text, String inProse, String asCommand) {
    Places places = new Places("/home/ann/shop", "/home/ann");

    assertThat(places.text(text)).isEqualTo(inProse);
    assertThat(places.command(text)).isEqualTo(asCommand);
  }

  @ParameterizedTest
  @ValueSource(strings = {"html", "markdown"})
  void sharedFormatsKeepAPathButNotTheHomeDirectory(String format) {
    user.env("HOME", user.home().toString());
    Recording batch =
        new Recording()
            .note("kept in " + user.home() + "/state")
            .cell("test", "command")
            .arm("/bin/sh", 3, 3, 3)
            .arm("/bin/dash", 1, 1, 1);

    assertThat(render(batch, "--format", format))
        .contains("/bin/sh", "~/state")
        .doesNotContain(user.home().toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--format=table",
        "--format=json",
        "--format=markdown",
        "--format=csv",
        "--format=html",
        "--raw"
      })
  void aPublicReportHoldsNothingThatUsersWrote(String format) {
    Consumer<MeasurementBuilder> secrets =
        run ->
            run.provider("secret")
                .arch("secret")
                .clock("secret")
                .note("secret")
                .headSha("secret")
                .url("https://secret.example/1")
                .steps(List.of(new Span("secret step", Duration.ofSeconds(1))))
                .hardware(new Hardware("secret", 2, null, "secret", true))
                .breakdown(new Breakdown(List.of(), List.of(), false, "secret"))
                .cost(
                    new Cost(
                        BigDecimal.ONE,
                        "USD",
                        null,
                        BigDecimal.ONE,
                        null,
                        "secret",
                        "https://secret.example",
                        "secret"));
    user.write("../config/furlong/arms.toml", "[[arm]]\nname = 'secret-box'\nkind = 'local'\n");
    Recording batch =
        new Recording().repo("secret/repo").note("secret").sequential(8, "secret-box");
    batch.arm("secret-box", secrets, 9, 8, 9, 8).arm("ubuntu-latest", secrets, 4, 5, 4, -5);
    batch
        .cell("make secret", "secret")
        .arm("secret-box", secrets, 4, 4, 4, 4)
        .arm("ubuntu-latest", secrets, 9, 9, 8, 9);

    assertThat(render(batch, "--public", "--baseline", "secret-box", format))
        .doesNotContain("secret", "c0ffee", "sample", "leaf")
        .contains("ubuntu-latest", "arm-1", "fixture-1");
  }

  @Test
  void thePublicFiguresAreThePrivateOnes() {
    awkward().save(user, "results.json");

    assertThat(
            user.run("compare", "results.json", "--public", "--format", "json")
                .json()
                .findValues("low"))
        .isNotEmpty()
        .isEqualTo(
            user.run("compare", "results.json", "--format", "json").json().findValues("low"));
  }

  @Test
  void aKeyStaysPrivateUntilItIsListed() throws IOException {
    JsonNode json =
        Json.MAPPER.readTree(
            "{\"a\": [{\"n\": 1, \"new\": 2}], \"b\": {\"grown\": 3}, \"c\": 4, \"d\": [5]}");

    assertThat(Projection.keep(json, Set.of("a.n", "b", "d")))
        .hasToString("{\"a\":[{\"n\":1}],\"d\":[5]}");
  }

  @Test
  void hugeReportsStayWithinTheirLimitsAndSaySo() {
    Table.Builder<String> wide = Table.of(Collections.nCopies(2000, "語".repeat(250)));
    List.of("a", "b", "c", "d").forEach(title -> wide.text(title, text -> text));
    Table table = wide.build();
    List<Block> blocks = List.of(table, new Block.Details("more", Collections.nCopies(3, table)));
    Document document = new Document("title", "the answer", blocks, List.of("the caveat"));

    assertThat(Markdown.render(document, new Places("", "")).getBytes(UTF_8).length)
        .isLessThan(65_536);
    assertThat(Markdown.render(document, new Places("", "")))
        .contains("the answer", "the caveat", "more, which the JSON has", "</details>");
    String page = Page.render(document, new Places("", ""));
    assertThat(page.getBytes(UTF_8).length).isLessThan(3_000_000);
    assertThat(page).contains("Summarised", "the caveat");
  }

  @ParameterizedTest
  @CsvSource({
    "0.2404, 240 ms",
    "0.9996, 1.00 s",
    "9.996, 10.0 s",
    "59.96, 1 min 00 s",
    "3599.6, 1 h 00 min",
    "-125, -2 min 05 s"
  })
  void timesRoundIntoTheNextUnit(double seconds, String text) {
    assertThat(Units.seconds(seconds)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0 s",
    "5, 5 s",
    "30, 30 s",
    "2.5, 2.50 s",
    "120, 2 min",
    "-125, -2 min 05 s",
    "3600, 1 h"
  })
  void aBriefTimeHasNoPartThatIsZero(double seconds, String text) {
    assertThat(Units.briefSeconds(seconds)).isEqualTo(text);
  }

  @Test
  void aLongListEndsInACountOfTheOthers() {
    assertThat(Units.firstFew(List.of("a", "b"), 2)).isEqualTo("a, b");
    assertThat(Units.firstFew(List.of("a", "b", "c", "d", "e"), 2)).isEqualTo("a, b and 3 more");
  }

  @Test
  void theOutFilesNameChoosesTheFormat() {
    assertThat(render(awkward(), "--out", "reports/r.HTML")).isEmpty();
    assertThat(user.read("reports/r.HTML")).startsWith("<!DOCTYPE html>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"compare", "run", "resume", "bench run"})
  void theHelpNamesEveryFormat(String command) {
    assertThat(user.run((command + " --help").split(" ")).succeeds().out().replaceAll("\\s+", " "))
        .contains(
            Stream.of(Format.values()).map(Format::toString).collect(Collectors.joining(", ")));
  }

  private String render(Recording batch, String... options) {
    return user.run(
            Stream.concat(
                    Stream.of("compare", batch.save(user, "results.json")), Stream.of(options))
                .toArray(String[]::new))
        .succeeds()
        .out();
  }

  private static List<CSVRecord> csv(String text) throws IOException {
    return CSVFormat.RFC4180.builder().setHeader().get().parse(new StringReader(text)).getRecords();
  }
}
