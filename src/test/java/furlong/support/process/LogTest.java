package furlong.support.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.testing.Cli;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogTest {
  private static final String SECRET = "pässword with spaces";
  private static final String BODY = "Ab3".repeat(12);

  @TempDir private Path home;

  /** What the log holds after this text came in pieces of random size. */
  private String logged(String text, int longestPiece) throws IOException {
    Environment environment =
        new Cli(home)
            .env("DB_PASSWORD", SECRET)
            .env("DBPASS", "first-value")
            .env("ORG_GRADLE_PROJECT_signingKey", "second-value")
            .env("TOKENIZERS_PARALLELISM", "disabled")
            .env("SSH_AUTH_SOCK", "agent-socket")
            .environment(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    byte[] bytes = text.getBytes(UTF_8);
    Random random = new Random(longestPiece);
    try (Log log = new Log(home.resolve("log"), environment)) {
      for (int at = 0; at < bytes.length; ) {
        int piece = Math.min(bytes.length - at, 1 + random.nextInt(longestPiece));
        log.write(bytes, at, piece);
        at += piece;
      }
    }
    return Files.readString(home.resolve("log"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 9000, 70_000})
  void aSecretIsMaskedHoweverItArrives(int longestPiece) throws IOException {
    String text = "a %1$s\n".repeat(50) + "one long line %1$s;".repeat(5000) + "%1$s";
    assertThat(logged(text.formatted(SECRET), longestPiece)).isEqualTo(text.formatted("***"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"ghp_", "gho_", "github_pat_", "npm_", "glpat-", "xoxb-", "sk-ant-", "AIza"})
  void aTokenIsKnownByItsShape(String prefix) throws IOException {
    assertThat(logged("\033[31m" + prefix + BODY + " used\n", 5)).isEqualTo("\033[31m*** used\n");
  }

  @Test
  void soIsAPasswordInAnAddressOrAHeader() throws IOException {
    assertThat(logged("https://me:hunter2@host/x\n> Authorization: Bearer " + BODY + "\n", 9))
        .isEqualTo("https://me:***@host/x\n> Authorization: Bearer ***\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DBPASS=%s make",
        "AccountName=shop;AccountKey=%s;Suffix=core",
        "signingKey: %s",
        "{\"apiKey\":\"%s\"}",
        "git clone https://%s@host/x",
        "https://%s:***@host/x",
        "mysql --password %s db",
        "+ env 'TOKEN=%s' make",
        "sh -c 'TOKEN=%s make all'",
        "PASSWORD=\"%s\" make",
        "GET /x?access_token=%s&page=2",
        "curl -u bob:%s host",
        "mysql -u app -p%s db",
        "sshpass -p %s ssh",
        "app:%s@tcp(db)/x",
        "<password>%s</password>",
        "keytool -storepass %s"
      })
  void soIsAValueBesideASecretsName(String line) throws IOException {
    assertThat(logged(line.formatted(BODY), 9)).isEqualTo(line.formatted("***"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Tr0ub@dor3Horse", "Zq9/kLm2wXv7"})
  void aPasswordInAnAddressMayHoldItsSeparators(String password) throws IOException {
    assertThat(logged("pg://app:" + password + "@db/x http://host:4873/@acme/pkg", 9))
        .isEqualTo("pg://app:***@db/x http://host:4873/@acme/pkg");
  }

  @Test
  void aVariablesNameNeedsNoUnderscoreOrCapitals() throws IOException {
    assertThat(logged("first-value second-value", 9)).isEqualTo("*** ***");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--- PASS: TestSomething", "TOKEN=$OTHER_TOKEN", "TOKEN=\"$(cat file.txt)\"",
            "sort --key=column_name",
        "MAX_TOKENS=10000000", "AUTH_MODE=external", "KEY_FILE=credentials.json",
            "ssh://builduser@host/x",
        "the password expired-yesterday", "PWD=/usr/bin/.", "POSTGRES_PASSWORD=postgres"
      })
  void whatOnlyLooksLikeOneStays(String line) throws IOException {
    assertThat(logged(line, 9)).isEqualTo(line);
  }

  @Test
  void ordinaryTextStays() throws IOException {
    String text = "task-" + BODY + " npm_config_cache disabled agent-socket http://host:8080/a@b\n";
    assertThat(logged(text, 9)).isEqualTo(text);
  }
}
