package furlong.bench;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.testing.Cli;
import furlong.testing.OutsideData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** crabbox's own output for each recorded case is ours. */
@Tag("shared")
class LedgerCasesIT {
  static Stream<Path> cases() throws IOException {
    try (Stream<Path> entries = Files.list(OutsideData.path("ledger-cases"))) {
      return entries.filter(Files::isDirectory).sorted().toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void givesCrabboxsAnswer(Path directory, @TempDir Path home) throws IOException {
    String store = directory.resolve("timings.jsonl").toString();
    List<String> arguments = new ArrayList<>(List.of("bench"));
    arguments.addAll(Files.readAllLines(directory.resolve("args")));
    arguments.addAll(List.of("--store", store));

    Cli.Result result = new Cli(home).run(arguments.toArray(String[]::new));

    result.exits(Integer.parseInt(Files.readString(directory.resolve("exit")).strip()));
    String shown =
        result
            .out()
            .replace(store, "STORE")
            .replaceFirst("(\"generatedAt\":\")[-0-9T:.]+Z", "$1NOW");
    assertThat(shown).isEqualTo(Files.readString(directory.resolve("stdout.json")));
  }
}
