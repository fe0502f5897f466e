package furlong.grade;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.tomlj.Toml;

class EditsTest {
  private static final List<Object> SCALARS =
      List.of(0, 19, -3, 1.5, true, false, "", "a, b: {c}", "it's \"1\" # 2", "[", "x\ny", "*/*");

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '§',
      textBlock =
          """
          a.go → return a == 9 // b == 1 → return a != 9 // b == 1 ¦ return a == 8 // b == 1
          a.py → x = a and True  # or 1 → x = a or True  # or 1 ¦ x = a and False  # or 1
          a.py → return text.strip() → return None
          a.ts → return half(n); → return null;
          a.rs → fn f<'a>(s: &'a str) -> f32 { 1.5 } → fn f<'a>(s: &'a str) -> f32 { 1.6 }
          a.rs → format!("{}!", c == '!') → format!("x{}!", c == '!') ¦ format!("{}!", c != '!')
          A.java → s = "1 + 1" + t; /* 2 */ → s = "2 + 1" + t; /* 2 */
          a.h → §#define MOST 64§ → §#define MOST 65§
          a.sh → make 2>&1 > log && N=1 → make 2>&1 > log && N=2
          """)
  void sourceGetsAnotherLiteralOperatorOrReturnedValue(String file, String line, String edited) {
    assertThat(SourceEdits.of(file, line))
        .extracting(Edit::result)
        .containsExactlyInAnyOrder(edited.split(" ¦ ", -1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "import (\n\t\"strings\"\n)",
        "const a = require('lib')",
        "} from 'lib'",
        "while (i < 10) {",
        "\"\"\"Takes 1 or\n2 == 2.\"\"\"",
        "/*\n * a + 1\n */",
        "token = /[`]/\n/* `a` and 1 */",
        "open(\"../data\", \"example.org\", \"$HOME\")",
        "connect(db, port = 5432)",
        "const baseUrl = secure && 'a'",
        "if (dryRun === true) {",
        "shutil.rmtree(\"build\")"
      })
  void importsLoopsCommentsAndWhatCouldDoHarmAreLeftAlone(String text) {
    assertThat(SourceEdits.of("a.js", text)).isEmpty();
  }

  @Test
  void aConfigurationLosesOrChangesOneValue() {
    assertThat(results("exports = {\n  preset: 'ts', // a\n  a: { b: false },\n  c: [\n  ],\n};\n"))
        .containsExactly(
            "exports = {\n  a: { b: false },\n  c: [\n  ],\n};\n",
            "exports = {\n  preset: 'ts', // a\n  a: { b: true },\n  c: [\n  ],\n};\n",
            "exports = {\n  preset: 'ts', // a\n  c: [\n  ],\n};\n",
            "exports = {\n  preset: 'ts', // a\n  a: { },\n  c: [\n  ],\n};\n");
    assertThat(results("<a>\r\n  <b>c</b>\r\n</a>\r\n")).containsExactly("<a>\r\n</a>\r\n");
    assertThat(results("TIER=free\nDATABASE_URL=x\nregistry=y\nignore-scripts=true\n"))
        .containsExactly("DATABASE_URL=x\nregistry=y\nignore-scripts=true\n");
  }

  @Test
  void editedTomlParsesAndNamesNoOtherPackage() {
    String toml =
        """
        [project]
        dependencies = ["left", "right"]
        more = [
          "up",
        ]
        text = \"""
        a = 1
        \"""
        own = { path = "libs/own" }
        tool = { fast = true, jobs = 2 }
        """;

    assertThat(results(toml))
        .hasSize(5)
        .allSatisfy(edited -> assertThat(Toml.parse(edited).errors()).isEmpty())
        .allSatisfy(
            edited ->
                assertThat(edited.replace("dependencies = [\"left\", \"right\"]", ""))
                    .doesNotContain("dependencies")
                    .contains("\"up\"", "libs/own"));
  }

  @Property(tries = 100, seed = "5")
  void editedJsonParsesToAnotherValue(@ForAll long seed, @ForAll boolean pretty)
      throws IOException {
    ObjectMapper json = new ObjectMapper();
    JsonNode tree = json.valueToTree(table(new Random(seed), 2));
    List<String> results = results(pretty ? tree.toPrettyString() : tree.toString());

    assertThat(results.isEmpty() && pretty).isFalse();
    for (String edited : results) {
      assertThat(json.readTree(edited)).isNotEqualTo(tree);
    }
  }

  @Property(tries = 100, seed = "5")
  void editedYamlParses(@ForAll long seed) {
    Map<String, Object> table = table(new Random(seed), 2);
    String yaml =
        new Dump(DumpSettings.builder().setDefaultFlowStyle(FlowStyle.BLOCK).build())
            .dumpToString(table);

    assertThat(results(yaml))
        .isNotEmpty()
        .allSatisfy(
            edited ->
                assertThat(new Load(LoadSettings.builder().build()).loadFromString(edited))
                    .isNotEqualTo(table));
  }

  private static List<String> results(String configuration) {
    return ConfigurationEdits.of(configuration).stream().map(Edit::result).toList();
  }

  private static Map<String, Object> table(Random random, int depth) {
    Map<String, Object> table = new LinkedHashMap<>(Map.of("first", 1));
    for (int i = random.nextInt(4); i > 0; i--) {
      table.put("key" + i, value(random, depth));
    }
    return table;
  }

  private static Object value(Random random, int depth) {
    return switch (random.nextInt(depth == 0 ? 1 : 3)) {
      case 0 -> SCALARS.get(random.nextInt(SCALARS.size()));
      case 1 -> table(random, depth - 1);
      default -> Stream.generate(() -> value(random, depth - 1)).limit(random.nextInt(3)).toList();
    };
  }
}
