package furlong.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small suites in a user's working directory. */
public final class Suites {
  private Suites() {}

  /**
   * A fixture {@code app} with one file and this test command, and local arms that set {@code ARM}
   * to their names.
   */
  public static void write(Cli user, String test, String... arms) {
    user.write("fixtures.toml", "[[fixture]]\nname = 'app'\ntest = '''" + test + "'''\n");
    user.write("fixtures/app/main.txt", "one\n");
    user.write(
        "arms.toml",
        Stream.of(arms)
            .map(
                arm ->
                    "[[arm]]\nname = '"
                        + arm
                        + "'\nkind = 'local'\nenv = { ARM = '"
                        + arm
                        + "' }\n")
            .collect(Collectors.joining()));
  }

  /**
   * A price table with one machine row for each arm; {@code terms} are its amount and rounding, as
   * TOML lines.
   */
  public static void price(Cli user, String terms, String... arms) {
    user.write(
        "pricing.toml",
        "[[table]]\nas_of = '2020-01-01'\n"
            + Stream.of(arms)
                .map(
                    arm ->
                        "[[table.machine]]\nlabel = '"
                            + arm
                            + "'\nprovider = 'acme'\narch = 'x86_64'\nvcpus = 2\nsource = 'https://example.com/prices'\n"
                            + terms
                            + "\n")
                .collect(Collectors.joining()));
  }

  public static JsonNode results(Cli user, String file) {
    return new Cli.Result(0, user.read(file), "").json();
  }

  /** Each run of a result file as {@code arm repeat outcome}. */
  public static List<String> runs(Cli user, String file) {
    return results(user, file)
        .get("runs")
        .valueStream()
        .map(
            run ->
                run.get("arm").asText()
                    + " "
                    + run.get("repeat")
                    + " "
                    + run.get("outcome").asText())
        .toList();
  }

  /** Waits for something that another process is about to do. */
  public static void await(Callable<Boolean> condition) throws Exception {
    for (int i = 0; i < 12_000 && !condition.call(); i++) {
      Thread.sleep(5);
    }
    assertThat(condition.call()).as("what the test waited a minute for").isTrue();
  }
}
