package furlong.corpus;

import static furlong.corpus.TinySuite.FIXTURE;
import static furlong.corpus.TinySuite.LEAF_PASS;
import static furlong.corpus.TinySuite.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When an install may be repeated by linking. The stand-in for pnpm counts its runs. */
class NodeModulesTest {
  @TempDir Path home;

  private Cli project(String manifest, String... scenarios) {
    Cli cli = TinySuite.in(home, scenarios);
    cli.write(
        "fixtures.toml",
        FIXTURE.replace("test ! -e uninstallable", "pnpm install --frozen-lockfile"));
    cli.write("fixtures/tiny/package.json", manifest);
    cli.write("fixtures/tiny/tool.js", "");
    cli.write(
            "bin/pnpm",
            """
            #!/bin/sh
            echo install >> "$INSTALLS"
            mkdir -p node_modules/.bin node_modules/.pnpm/dep
            echo pristine > node_modules/.pnpm/dep/index.js
            touch -t 202001010000 node_modules/.pnpm/dep/index.js
            ln -s .pnpm/dep node_modules/dep
            echo "test \\"$PWD\\" = \\"\\$PWD\\"" > node_modules/.bin/here
            chmod +x node_modules/.bin/here
            """)
        .toFile()
        .setExecutable(true);
    cli.write(
        "fixtures/tiny/units/other",
        "node_modules/.bin/here && grep -q pristine node_modules/dep/index.js");
    return cli.env("PATH", cli.path("bin") + ":" + System.getenv("PATH"))
        .env("INSTALLS", cli.path("installs").toString());
  }

  private static long installs(Cli cli) {
    cli.run("corpus", "--jobs", "1").succeeds();
    return cli.read("installs").lines().count();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                                  | append = 'leaf.txt'            | 1
          {}                                  | append = 'package.json'        | 2
          {}                                  | create = 'a/b/package.json'    | 2
          {}                                  | create = '.pnpmfile.cjs'       | 2
          {"bin": "./tool.js"}                | append = 'tool.js'             | 2
          {"scripts": {"postinstall": "gen"}} | append = 'leaf.txt'            | 2
          {"dependencies": {"a": "file:a"}}   | append = 'leaf.txt'            | 2
          """)
  void installsAgainWheneverTheEditCouldMatter(String manifest, String edit, int expected) {
    Cli cli =
        project(manifest, scenario("edit", "expect = 'pass'", "{ " + edit + ", text = ' ' }"));

    assertThat(installs(cli)).isEqualTo(expected);
  }

  @Test
  void aTestThatWritesToADependencySpoilsNoOtherCase() {
    String spoil =
        scenario(
            "spoil",
            "expect = 'pass'",
            "{ create = 'units/z', text = 'echo spoilt > node_modules/dep/index.js' }");

    assertThat(installs(project("{}", spoil, LEAF_PASS))).isEqualTo(2);
  }
}
