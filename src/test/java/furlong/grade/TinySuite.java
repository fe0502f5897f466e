package furlong.grade;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A suite that needs only bash. Each unit {@code units/NAME} is a script that passes or fails, and
 * {@code run.sh} runs the named units and writes JUnit XML.
 */
public final class TinySuite {
  public static final String FIXTURE =
      """
      [[fixture]]
      name = "tiny"
      install = "test ! -e uninstallable"
      test = ". run.sh $(ls units)"
      only = ". run.sh {unit}"
      except = ". run.sh $(ls units | grep -vxF {unit})"
      report = { format = "junit", path = "out/*.xml" }
      """;

  public static final String LEAF = "{ append = 'leaf.txt', text = 'x' }";
  public static final String BREAK = "{ create = 'broken', text = '' }";
  public static final String LEAF_PASS = scenario("leaf_pass", "expect = 'pass'", LEAF);
  public static final String DATA =
      scenario(
          "data",
          "expect = 'fail'\nbreaks = 'core'\nwhy = 'unmapped'\nexplanation = 'Core reads a file.'",
          BREAK,
          LEAF);
  public static final String BUILD =
      scenario("build", "expect = 'fail'", "{ create = 'syntax-error', text = '' }");
  public static final String LOCK =
      scenario("lock", "expect = 'full'\nwhy = 'global'", "{ create = 'lock', text = '' }");
  public static final String LIMIT =
      scenario("binary", "expect = 'fail'\nbreaks = 'core'\nlimit = true", BREAK, LEAF);

  private TinySuite() {}

  public static Cli in(Path home, String... scenarios) {
    Cli cli = new Cli(home);
    cli.write("fixtures.toml", FIXTURE);
    cli.write("scenarios.toml", String.join("\n", scenarios));
    cli.write("fixtures/tiny/leaf.txt", "");
    cli.write("fixtures/tiny/units/leaf", "true");
    cli.write("fixtures/tiny/units/core", "test ! -e broken");
    cli.write("fixtures/tiny/units/other", "test ! -e broken-other");
    cli.write(
        "fixtures/tiny/run.sh",
        """
        test ! -e syntax-error || { echo 'does not compile'; exit 2; }
        test -d out || mkdir out
        code=0
        {
          echo '<testsuites>'
          for unit in "$@"; do
            test -e "units/$unit" || { code=4; continue; }
            if . "units/$unit"; then body=; else body='<failure/>'; code=1; echo "$unit is broken" >&2; fi
            echo "<testsuite name='$unit'><testcase name='it'>$body</testcase></testsuite>"
          done
          echo '</testsuites>'
        } > out/report.xml
        return $code
        """);
    return cli;
  }

  public static String scenario(String name, String claim, String... edits) {
    return "[[scenario]]\nfixture = 'tiny'\nclass = 'adversarial'\nname = '%s'\n%s\nedits = [%s]\n"
        .formatted(name, claim, String.join(", ", edits));
  }

  public static String selector(String name, String command, String... more) {
    return "[[selector]]\nname = '%s'\nfixtures = ['tiny']\ncommand = '''%s'''\n%s\n"
        .formatted(name, command, String.join("\n", more));
  }

  /** One field of each case in a report's JSON, by scenario. */
  static Map<String, String> each(JsonNode report, String field) {
    Map<String, String> values = new LinkedHashMap<>();
    report
        .get("cases")
        .forEach(each -> values.put(each.get("scenario").asText(), each.path(field).asText()));
    return values;
  }
}
