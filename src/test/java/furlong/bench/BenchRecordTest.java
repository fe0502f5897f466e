package furlong.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import furlong.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchRecordTest {
  private static final String TIMING = Records.json("{'provider':'aws','totalMs':1200}");

  private Cli cli;
  private Path store;

  @BeforeEach
  void setUp(@TempDir Path home) {
    cli = new Cli(home).stdin(TIMING);
    store = home.resolve("state/furlong/timings.jsonl");
  }

  @Test
  void keepsUnknownFieldsExactlyInAPrivateStore() throws IOException {
    String fields =
        Records.json(
            "'provider':'aws','later':{'x':[1.10,1e400,-0,null]},'label':'é','runnerPhases':[{'name':'a','ms':-5}]");
    cli.write("t.json", "\uFEFF{\r\n" + fields + "\r\n}\r\n{\"second\": true}");

    cli.run(
            "bench",
            "record",
            "--timing-json",
            "t.json",
            "--warm",
            "--repeat-index",
            "2",
            "--source",
            " nightly ")
        .succeeds();

    assertThat(Files.readString(store))
        .endsWith(
            Records.json(
                    "'source':'nightly','benchmark':{'providerFamily':'aws','providerKind':'ssh-lease',"
                        + "'providerCategory':'brokerable-cloud','coldRun':false,'repeatIndex':2},'timing':{")
                + fields
                + "}}\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(store)))
        .isEqualTo("rw-------");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(store.getParent())))
        .isEqualTo("rwx------");
  }

  @Test
  void fingerprintsTheCommandAsGoEncodesIt() throws Exception {
    cli.run("bench", "record", "--", "sh", "-c", "a<b && 'é'\u2028\u001f/", "").succeeds();
    cli.run("bench", "record", "make", "--cold").succeeds();
    cli.run("bench", "record", "--command", " make --cold ").succeeds();

    List<JsonNode> records = Records.read(store);
    assertThat(records)
        .extracting(record -> record.at("/benchmark/commandFingerprint").asText())
        .containsExactly(
            sha256("[\"sh\",\"-c\",\"a\\u003cb \\u0026\\u0026 'é'\\u2028\\u001f/\",\"\"]"),
            sha256("[\"make\",\"--cold\"]"),
            sha256("[\"make --cold\"]"));
    assertThat(records)
        .extracting(record -> record.at("/benchmark/commandDisplay").asText())
        .containsExactly(
            "sh -c 'a<b && '\\''é'\\''\u2028\u001f/' ''", "make --cold", "make --cold");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'provider':'a','totalMs':-1}|totalMs is -1",
        "{'provider':'a','laterMs':-0.5}|laterMs",
        "{'provider':'a','SYNCMS':-1}|SYNCMS",
        "{'provider':' '}|provider is missing",
        "{'provider':'a','totalMs':1.0}|whole number",
        "{'provider':'a',|not valid JSON",
        "[1]|must be an object",
        "``|empty"
      })
  void refusesABadTimingAndWritesNothing(String timing, String cause) {
    cli.stdin(Records.json(timing)).run("bench", "record").refuses("standard input", cause);

    assertThat(store).doesNotExist();
  }

  @Test
  void refusesContradictoryOptionsAndUnusableStores() {
    cli.run("bench", "record", "--cold", "--warm").refuses("--cold and --warm");
    cli.run("bench", "record", "--command", "a", "--", "b").refuses("twice");
    cli.run("bench", "record", "--repeat-index", "-1").refuses("--repeat-index");
    cli.run("bench", "record", "--store", "OFF").refuses("--store");
    cli.run("bench", "record", "--store", ".").refuses("is a directory");
    cli.run("bench", "record", "--timing-json", "absent.json").refuses("absent.json");
    cli.write("file", "");
    cli.run("bench", "record", "--store", "file/t.jsonl").refuses("cannot write to the store");
  }

  @Test
  void refusesWhatNoReaderCouldReadBack() {
    cli.stdin("{\"provider\":\"a\",\"x\":" + "[".repeat(199) + "]".repeat(199) + "}")
        .run("bench", "record")
        .refuses("nesting");
    cli.stdin("{\"provider\":\"" + "a".repeat(11 << 20) + "\"}")
        .run("bench", "record")
        .refuses("10 MiB");

    assertThat(store).doesNotExist();
  }

  @Test
  void startsANewLineAfterATornRecord() {
    cli.write("t.jsonl", Records.timing("'provider':'aws'") + "{\"schemaVersion\":1,\"timi");

    cli.run("bench", "record", "--store", "t.jsonl").succeeds();

    Cli.Result report = cli.run("bench", "report", "--store", "t.jsonl", "--json").succeeds();
    assertThat(report.json().get("observationCount").asInt()).isEqualTo(2);
    assertThat(report.err()).contains("t.jsonl:2:", "cut short");
  }

  private static String sha256(String text) throws Exception {
    return "sha256:"
        + HexFormat.of()
            .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
  }
}
