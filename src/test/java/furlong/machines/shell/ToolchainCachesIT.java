package furlong.machines.shell;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real toolchains must take the caches that they are pointed at. */
class ToolchainCachesIT {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          go         | plain  | go env GOCACHE GOMODCACHE
          node_pnpm  | plain  | pnpm store path; pnpm config get cache-dir
          python_uv  | plain  | uv cache dir
          rust       | plain  | cargo init -q --name f; cargo metadata --format-version 1 >m; jq -r .target_directory m
          python_pip | plain  | pip cache dir;  command -v pip python
          java_maven | plain  | ! mvn -o -X validate >log; grep "Using local repository at" log
          java_maven | a name | ! mvn -o -X validate >log; grep "Using local repository at" log
          """)
  void aToolchainWritesOnlyInTheArmsDirectory(
      String toolchain, String name, String ask, @TempDir Path home) throws IOException {
    Cli user = new Cli(home.resolve(name)).env("SEEN", home.resolve("seen").toString());
    user.write("fixtures/f/file", "");
    user.write(
        "fixtures.toml",
        "[[fixture]]\nname = 'f'\ntoolchain = '"
            + toolchain
            + "'\ntest = '{ "
            + ask
            + "; } >$SEEN'\n");
    user.run("run", "--arms", "local", "--scenario", "baseline").succeeds();

    assertThat(Files.readAllLines(home.resolve("seen")))
        .isNotEmpty()
        .allMatch(
            line -> line.contains(user.home().resolve("cache/furlong/work/local/f").toString()));
  }
}
