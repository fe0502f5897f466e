package furlong.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.support.process.Streams;
import furlong.support.time.Pacer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs the common commands once, in a directory of their own, so that the launcher can archive the
 * classes that they load. The commands see none of the user's files, arms or credentials.
 */
public final class ClassArchiveTraining {
  private static final List<String> COMMANDS =
      List.of(
          "--help",
          "run --timing-record default -- true",
          "bench run --repeats 3 -- true",
          "ab --repeats 4 true true",
          "bench report --since 7d",
          "bench report --json",
          "bench check --max-p95-runner-total 1m --json",
          "bench record --timing-json timing.json -- true",
          "trend",
          "audit --example",
          "validate --suite suite",
          "run --suite suite --scenario baseline --arms local,other --repeats 3 --out results.json",
          "compare results.json --format json",
          "compare results.json --format html",
          "resume");

  private ClassArchiveTraining() {}

  public static void main(String[] args) throws IOException {
    Main.run("run", "--help");
    Path home = Files.createTempDirectory("furlong-");
    try {
      rehearse(home);
    } finally {
      Disk.remove(home);
    }
  }

  /** Gives each command's exit code. */
  static List<Integer> rehearse(Path home) throws IOException {
    Files.createDirectories(home.resolve("suite/fixtures/tiny"));
    Files.writeString(
        home.resolve("suite/fixtures.toml"), "[[fixture]]\nname = 'tiny'\ntest = 'true'\n");
    Files.writeString(home.resolve("suite/arms.toml"), "[[arm]]\nname = 'other'\nkind = 'local'\n");
    Files.writeString(home.resolve("timing.json"), "{\"provider\": \"local\", \"totalMs\": 1}");
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    Streams streams =
        new Streams(InputStream.nullInputStream(), nowhere, nowhere, false, Streams.Terminal.NONE);
    Map<String, String> variables =
        Map.of("HOME", home.toString(), "PATH", requireNonNullElse(System.getenv("PATH"), ""));
    Environment environment = new Environment(variables, home, streams, Pacer.SYSTEM);
    return COMMANDS.stream()
        .map(command -> Furlong.run(List.of(command.split(" ", -1)), environment))
        .toList();
  }
}
