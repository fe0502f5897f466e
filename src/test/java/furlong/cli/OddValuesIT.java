package furlong.cli;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A well-formed file with one odd value gets an answer or a message, from the reader to the report.
 * {@code -Dtries=100000} tries every value in every place.
 */
class OddValuesIT {
  private static final Path RESOURCES = Path.of("src/test/resources");
  private static final Pattern JSON_VALUE = Pattern.compile("(?<=\" ?: ?)(\"[^\"]*\"|[\\w.-]+)");
  private static final Pattern YAML_VALUE = Pattern.compile("(?m)(?<=: |- )[^:\\n]+$");
  private static final Pattern FAULT =
      Pattern.compile("internal error.*|out of memory|\\b(NaN|Infinity)\\b");
  private static final List<String> ODD =
      List.of(
          "null",
          "\"\"",
          "\"${{\"",
          "[]",
          "[null]",
          "{}",
          "true",
          "-1",
          "0",
          "1e-30",
          "1e300",
          "2147483647",
          "9223372036854775807",
          "\"0001-01-01T00:00:00Z\"",
          "\"9999-12-31T23:59:59Z\"");

  @TempDir private Path home;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          stored/0.1.0/results.json   | compare @ --format html; compare @ --replay --metric cost; compare @ --public --format json
          stored/0.1.0/timings.jsonl  | bench report --store @; compare --store @; trend --store @; forecast --store @ --format html; audit --store @ --format html
          inputs/jobs.json            | import @ --store out.jsonl; bench report --store out.jsonl; forecast --store out.jsonl; audit --store out.jsonl
          inputs/hosted.json          | grade --results @ --scenario leaf_pass,go_mod --format html
          """)
  void inJson(String file, String commands) throws IOException {
    Cli user = user();
    tryOddValues(
        file,
        JSON_VALUE,
        text -> {
          FileUtils.deleteQuietly(user.path("out.jsonl").toFile());
          user.write("input", text);
        },
        user,
        commands.replace("@", "input"));
  }

  @ParameterizedTest
  @CsvSource({"platforms", "deploy", "caller", "chosen", "targets", "manual"})
  void inAWorkflow(String name) throws IOException {
    Cli user = user();
    user.git("init", "--quiet");
    FileUtils.copyDirectory(RESOURCES.resolve("race").toFile(), user.path(".github").toFile());
    tryOddValues(
        "race/workflows/" + name + ".yml",
        YAML_VALUE,
        text -> {
          user.write(".github/workflows/" + name + ".yml", text);
          user.git("add", "--all");
          user.git("commit", "--quiet", "--allow-empty", "--message", "Change");
        },
        user,
        "race " + name + ".yml --arms ubuntu-latest,depot-ubuntu-24.04 --dry-run");
  }

  private Cli user() {
    return new Cli(home).env("GITHUB_API_URL", "http://127.0.0.1:1");
  }

  private static void tryOddValues(
      String file, Pattern value, Consumer<String> save, Cli user, String commands)
      throws IOException {
    String text = Files.readString(RESOURCES.resolve(file));
    List<String[]> lines = Stream.of(commands.split("; ")).map(line -> line.split(" ")).toList();
    save.accept(text);
    lines.forEach(
        line -> assertThat(user.run(line).code()).as(String.join(" ", line)).isLessThan(2));

    List<Change> changes = new ArrayList<>();
    value
        .matcher(text)
        .results()
        .forEach(at -> ODD.forEach(odd -> changes.add(new Change(at.start(), at.end(), odd))));
    Collections.shuffle(changes, new Random(1));
    Map<String, String> faults = new TreeMap<>();
    for (Change change :
        changes.subList(0, Math.min(changes.size(), Integer.getInteger("tries", 8)))) {
      save.accept(text.substring(0, change.from()) + change.value() + text.substring(change.to()));
      for (String[] line : lines) {
        Cli.Result result = user.run(line);
        FAULT
            .matcher(result.err() + result.out())
            .results()
            .findFirst()
            .ifPresent(
                fault ->
                    faults.putIfAbsent(
                        line[0] + ": " + fault.group(),
                        text.substring(Math.max(0, change.from() - 30), change.from())
                            + change.value()));
      }
    }
    assertThat(faults).isEmpty();
  }

  private record Change(int from, int to, String value) {}
}
