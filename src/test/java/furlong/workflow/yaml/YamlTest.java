package furlong.workflow.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.support.input.Json;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** A copy must mean what its original meant. */
class YamlTest {
  @Property(seed = "11", tries = 300)
  void aCopyLoadsAsItsOriginalDoes(@ForAll("texts") String text, @ForAll ScalarStyle style) {
    Map<String, Object> data =
        Map.of("run", text, "list", List.of(text, 3.10, true), "empty", Map.of());
    String original =
        new Dump(DumpSettings.builder().setDefaultScalarStyle(style).build())
                .dumpToString(Map.of("a", Map.of("run", text)))
            + "b: "
            + Json.MAPPER.valueToTree(data)
            + "\nc:\n";

    assertThat(load(YamlWriter.write(YamlReader.read("w.yml", original.getBytes(UTF_8)))))
        .isEqualTo(load(original));
  }

  @Property(seed = "11", tries = 300)
  void textThatFurlongWritesStaysText(@ForAll("texts") String text) {
    assertThat(
            load(YamlWriter.write(Yaml.of("k", Yaml.of(text)).with("l", Yaml.of(List.of(text))))))
        .isEqualTo(Map.of("k", text, "l", List.of(text)));
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "a",
            " ",
            "\n",
            "\t",
            ": ",
            " #",
            "- ",
            "'",
            "\"",
            "${{ x }}",
            "true",
            "null",
            "1",
            ".",
            "inf",
            "é",
            "😀",
            "*",
            "&",
            "[",
            ",",
            "\\",
            "~")
        .list()
        .ofMaxSize(6)
        .map(parts -> String.join("", parts));
  }

  private static Object load(String yaml) {
    return new Load(LoadSettings.builder().build()).loadFromString(yaml);
  }
}
