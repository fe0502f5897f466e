package furlong.suite;

import furlong.support.process.Environment;
import furlong.support.process.Program;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A pinned project. Its files are {@code fixtures/<name>} in the suite or else its upstream, with
 * its own edits.
 *
 * @param where the file and line that declare it
 * @param caches variables that each name a cache directory of the arm's own
 * @param only runs {@code {unit}} alone; adversarial fixtures only, as are {@code except} and
 *     {@code report}
 */
public record Fixture(
    String where,
    String name,
    Toolchain toolchain,
    @Nullable String upstream,
    @Nullable String tag,
    @Nullable String commit,
    @Nullable String license,
    @Nullable String install,
    String test,
    List<String> caches,
    List<Edit> edits,
    @Nullable String only,
    @Nullable String except,
    @Nullable TestReport report) {
  public Fixture {
    caches = List.copyOf(caches);
    edits = List.copyOf(edits);
  }

  /** A project that no suite declares, and of which only the commands are known. */
  public static Fixture ofCommands(String name, @Nullable String install, String test) {
    return new Fixture(
        name,
        name,
        Toolchain.NONE,
        null,
        null,
        null,
        null,
        install,
        test,
        List.of(),
        List.of(),
        null,
        null,
        null);
  }

  /** Each program that the fixture's commands need, with how to get it. */
  public Map<String, String> programs() {
    Map<String, String> programs = new LinkedHashMap<>();
    programs.put("bash", "install bash");
    toolchain.programs().forEach(program -> programs.put(program, toolchain.remedy()));
    if (test.contains("cargo nextest")) {
      programs.put("cargo-nextest", "run: cargo install cargo-nextest --locked");
    }
    return programs;
  }

  /**
   * Why root may not run this fixture on a machine that Furlong did not lease; empty if root may.
   * Tests take it for granted that they cannot write outside their directory: gin's tests, for one,
   * change the mode of /.
   */
  public Optional<String> refusalOfRoot() {
    return upstream == null
        ? Optional.empty()
        : Optional.of(
            "fixture \""
                + name
                + "\" is another project's code, which as root could harm the machine");
  }

  /**
   * Why this process may not run the fixture, with the remedy; empty unless the process is root's.
   */
  public Optional<String> refusalHere(Environment environment)
      throws IOException, InterruptedException {
    if (upstream == null
        || !Program.of(environment, "id", "-u")
            .capture()
            .orFail("cannot tell who runs Furlong")
            .text()
            .equals("0")) {
      return Optional.empty();
    }
    return refusalOfRoot()
        .map(
            why ->
                why
                    + "; run Furlong as another user, for example with: useradd -m bench && su - bench");
  }

  /** One message, with its remedy, for each program that is not on the PATH. */
  public List<String> missingPrograms(Environment environment) {
    return programs().entrySet().stream()
        .filter(program -> environment.find(program.getKey()).isEmpty())
        .map(
            program ->
                "fixture \""
                    + name
                    + "\" needs "
                    + program.getKey()
                    + ", which is not on PATH; "
                    + program.getValue())
        .toList();
  }
}
