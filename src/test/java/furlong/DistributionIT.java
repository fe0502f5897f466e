package furlong;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.machines.shell.Sshd;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Builds the last commit from a fresh clone of its git URL, and uses the result as a stranger
 * would.
 */
class DistributionIT {
  @TempDir private static Path shared;

  private static Path installed;
  private static byte[] firstBuild;

  @TempDir private Path home;

  private static Cli cloneInto(Path directory) {
    Cli builder = new Cli(directory);
    builder.git("clone", "--quiet", Path.of("").toAbsolutePath().toUri().toString(), ".");
    return builder;
  }

  private static Path buildPackage(Cli builder, String... options) throws IOException {
    Stream<String> mvn = Stream.of("mvn", "-B", "-q", "-Dquick", "-Dmaven.test.skip", "package");
    builder.exec(Stream.concat(mvn, Stream.of(options)).toArray(String[]::new)).succeeds();
    try (Stream<Path> files = Files.list(builder.path("target"))) {
      return files
          .filter(file -> file.getFileName().toString().matches("furlong-.*\\.tar\\.gz"))
          .findFirst()
          .orElseThrow();
    }
  }

  @BeforeAll
  static void install() throws IOException {
    Cli builder = cloneInto(shared.resolve("checkout"));
    Path archive = buildPackage(builder);
    firstBuild = Files.readAllBytes(archive);
    installed = Files.createDirectories(shared.resolve("my tools/furlong é"));
    builder
        .exec("tar", "-xzf", archive.toString(), "-C", installed.toString(), "--strip-components=1")
        .succeeds();
    builder.exec("chmod", "-R", "a+rX,a-w", installed.toString()).succeeds();
    builder.exec("chmod", "a+rx", shared.toString(), installed.getParent().toString()).succeeds();
    Disk.remove(builder.home());
  }

  /** Runs the installed launcher through a symlink, as a user whom permissions bind. */
  private Cli.Result furlong(Cli user, String... arguments) throws IOException {
    Path link = home.resolve("link");
    if (!Files.isSymbolicLink(link)) {
      Files.createSymbolicLink(link, home.relativize(installed.resolve("bin/furlong")));
      user.exec("chmod", "-R", "a+rwX", home.toString()).succeeds();
    }
    boolean root = System.getProperty("user.name").equals("root");
    Stream<String> asNobody =
        root
            ? Stream.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
            : Stream.empty();
    return user.env("HOME", home.toString())
        .exec(
            Stream.of(asNobody, Stream.of(link.toString()), Stream.of(arguments))
                .flatMap(words -> words)
                .toArray(String[]::new));
  }

  @Test
  void theStandalonePackageNeedsNoJavaAndIgnoresAnyOther() throws IOException {
    Cli builder = cloneInto(home.resolve("checkout"));
    Path archive = buildPackage(builder, "-Pstandalone");
    assertThat(archive.getFileName().toString()).matches("furlong-[\\d.]+-linux-\\w+\\.tar\\.gz");
    assertThat(Files.size(archive)).isLessThan(90_000_000);
    Cli user = new Cli(home);
    user.exec("tar", "-xzf", archive.toString(), "--strip-components=1").succeeds();
    Disk.remove(builder.home());
    Sshd.script(home.resolve("other/bin/java"), "exit 9");
    Sshd.script(home.resolve("other/bin/javac"), "exit 9");
    user.env("JAVA_HOME", home.resolve("other").toString());
    user.env("PATH", home.resolve("other/bin") + ":" + System.getenv("PATH"));

    assertThat(user.exec("bin/furlong", "demo", "--out", "demo.json").succeeds().out())
        .contains("local-no-jit");
    assertThat(Suites.runs(user, "demo.json"))
        .hasSizeBetween(8, 16)
        .allMatch(run -> run.endsWith("success"));
    for (String format : List.of("json", "markdown", "csv", "html")) {
      assertThat(user.exec("bin/furlong", "compare", "demo.json", "--format", format))
          .isEqualTo(user.run("compare", "demo.json", "--format", format));
    }
  }

  @Test
  void aFreshCloneBuildsItselfRunsTheDemoAndPackagesToTheSameBytes() throws IOException {
    Cli clone = cloneInto(home.resolve("another place"));
    Cli user = new Cli(home);
    String launcher = clone.path("furlong").toString();
    Cli.Result demo = user.exec(launcher, "demo", "--out", "demo.json").succeeds();
    assertThat(demo.err())
        .contains("Building Furlong", "furlong run --fixture sample", "report.html");
    assertThat(demo.out()).startsWith("local-no-jit is slower than local");
    assertThat(user.path("demo.json")).exists();
    assertThat(user.exec(launcher, "--version").succeeds().err()).isEmpty();
    new Cli(home).env("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC").exec(launcher, "--version").succeeds();
    assertThat(clone.git("status", "--porcelain")).isEmpty();
    assertThat(Arrays.mismatch(Files.readAllBytes(buildPackage(clone)), firstBuild))
        .as("first byte at which two builds differ")
        .isEqualTo(-1);
  }

  @Test
  void theProjectsOwnWorkflowsPassActionlint() {
    Path workflows = Path.of(".github/workflows").toAbsolutePath();
    new Cli(home).in(workflows).exec("actionlint", "ci.yml", "release.yml").succeeds();
  }

  @Test
  void itHasManualsCompletionsAndLicences() {
    Cli user = new Cli(home);
    Path share = installed.resolve("share");
    Cli.Result page =
        user.exec(
                "groff",
                "-man",
                "-Tascii",
                "-P-cbou",
                "-ww",
                share.resolve("man/man1/furlong-bench-check.1").toString())
            .succeeds();
    assertThat(page.out()).contains("--max-p95-runner-total", "EXAMPLES");
    assertThat(page.err()).isEmpty();
    String complete =
        "source \"$0\"; COMP_WORDS=(furlong comp); COMP_CWORD=1; COMP_LINE='furlong comp'; _complete_furlong; echo ${COMPREPLY[@]}";
    assertThat(
            user.exec(
                    "bash",
                    "-c",
                    complete,
                    share.resolve("bash-completion/completions/furlong").toString())
                .out())
        .isEqualTo("compare\n");
    assertThat(share.resolve("licenses/THIRD-PARTY.txt"))
        .content()
        .contains("picocli", "jackson-core")
        .doesNotContain("junit");
  }

  @Test
  void aDamagedOrUnwritableArchiveChangesNothing() throws IOException {
    Cli user = new Cli(home);
    Cli.Result first = furlong(user, "--version").succeeds();
    assertThat(first.err()).isEmpty();
    try (Stream<Path> archives = Files.list(home.resolve("cache/furlong"))) {
      Path archive = archives.findFirst().orElseThrow();
      assertThat(archive).isNotEmptyFile();
      Files.write(archive, Arrays.copyOf(Files.readAllBytes(archive), 100_000));
    }
    assertThat(furlong(user, "--version")).isEqualTo(first);
    assertThat(furlong(user.env("XDG_CACHE_HOME", installed.toString()), "--version"))
        .isEqualTo(first);
    assertThat(
            furlong(
                user.env("XDG_CACHE_HOME", home.resolve("cache").toString())
                    .env("JAVA_HOME", System.getenv("JAVA_25")),
                "--version"))
        .isEqualTo(first);
  }

  @Test
  void namesOutsideAsciiWorkUnderTheCLocaleWhichCommandsStillGet() throws IOException {
    Cli user = new Cli(home).env("LC_ALL", "C");
    Suites.write(user, "test -f café.txt && test $LC_ALL = C");
    user.write("fixtures/app/café.txt", "");
    furlong(
            user,
            "run",
            "--scenario",
            "baseline",
            "--arms",
            "local",
            "--label",
            "größe",
            "--out",
            "résultat.json")
        .succeeds();
    assertThat(Suites.results(user, "résultat.json").get("label").asText()).isEqualTo("größe");
  }

  @Test
  void aReadOnlyStateDirectoryIsNamedBeforeAnyWork() throws IOException {
    Cli user = new Cli(home).env("XDG_STATE_HOME", installed.toString());
    Suites.write(user, "touch " + user.path("ran"));
    furlong(user, "run", "--arms", "local").refuses(installed.toString(), "XDG_STATE_HOME");
    furlong(user, "run", "--timing-record", "default", "--", "touch", "ran")
        .refuses(installed.toString());
    assertThat(user.path("ran")).doesNotExist();
    assertThat(furlong(user, "run", "--", "echo", "needs no state").succeeds().out())
        .isEqualTo("needs no state\n");
  }
}
