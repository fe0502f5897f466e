package furlong.machines.github;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.batch.TestingBatch;
import furlong.github.standin.GitHubStandIn;
import furlong.suite.Fixture;
import furlong.suite.Suite;
import furlong.suite.Toolchain;
import furlong.support.input.Json;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** The commands {@code workflows} and {@code init}. */
class WorkflowsTest {
  @RegisterExtension final Bench bench = new Bench();

  /** Adds a fixture for each toolchain, named after it. */
  static void writeEveryToolchain(Cli user) {
    StringBuilder fixtures = new StringBuilder(user.read("fixtures.toml"));
    for (Toolchain toolchain : Toolchain.values()) {
      user.write("fixtures/" + toolchain.key() + "/file", "");
      fixtures.append(
          "[[fixture]]\nname = '%s'\ntoolchain = '%<s'\ntest = 'true'\n"
              .formatted(toolchain.key()));
    }
    user.write("fixtures.toml", fixtures.toString());
  }

  @Test
  void workflowsDifferOnlyInNameAndRunnerAndPinEveryAction() {
    Cli user = bench.withSuite().user;
    writeEveryToolchain(user);
    user.run("workflows", "--write").succeeds();
    String a = user.read(".github/workflows/bench-a.yml");

    assertThat(user.read(".github/workflows/bench-b.yml"))
        .isEqualTo(
            a.replace("name: \"bench-a\"", "name: \"bench-b\"")
                .replace("runs-on: \"a\"", "runs-on: \"b\""));
    JsonNode workflow =
        Json.MAPPER.valueToTree(new Load(LoadSettings.builder().build()).loadFromString(a));
    assertThat(workflow.findValuesAsText("uses"))
        .hasSize(8)
        .allMatch(action -> action.matches(".+@[0-9a-f]{40}"));
    assertThat(workflow.findValuesAsText("run")).noneMatch(script -> script.contains("${{"));
  }

  @Test
  void findsAndRepairsStaleMissingAndObsoleteFilesButLeavesOthers() {
    Cli user = bench.withSuite().user;
    assertThat(user.run("workflows").exits(1).err()).contains("bench-a.yml: missing");
    user.run("validate").succeeds();
    user.write("arms.toml", "[[arm]]\nname = 'c'\nkind = 'github'\n");
    user.write(".github/workflows/bench-mine.yml", "name: mine\n");
    user.run("workflows", "--write").succeeds();
    user.write(
        ".github/workflows/bench-a.yml",
        user.read(".github/workflows/bench-a.yml").replace("\n", "\r\n"));
    user.run("workflows").succeeds();

    user.write("arms.toml", "");
    user.write("fixtures.toml", user.read("fixtures.toml").replace("go test", "go vet"));
    assertThat(user.run("validate").exits(1).err())
        .contains("bench-a.yml: stale", "bench-c.yml: obsolete");
    user.run("workflows", "--write").succeeds();
    user.run("validate").succeeds();
    assertThat(user.path(".github/workflows").toFile().list())
        .containsExactlyInAnyOrder("bench-a.yml", "bench-b.yml", "bench-mine.yml");
  }

  @Test
  void initGivesARepositoryThatRunsOnceItIsPushed() throws IOException {
    Cli user = bench.user;
    Cli.Result made =
        user.run("init", "new", "--fixture", "sample", "--arms", "depot-ubuntu-24.04").succeeds();
    assertThat(made.out()).contains("cd new", "gh repo create", "furlong run");
    assertThat(user.path("new/.github/workflows").toFile().list()).hasSize(5);
    assertThat(user.path("new/fixtures/sample/LICENSE")).exists();
    user.run("init", "new", "--fixture", "sample").refuses("not an empty directory");
    user.run("init", "other", "--fixture", "adv-go").refuses("adversarial");
    user.run("init", "other", "--fixture", "sample", "--arms", "local")
        .refuses("not a GitHub runner");
    user.run("workflows").refuses("furlong init");

    user.in(user.path("new")).run("validate").succeeds();
    assertThat(user.git("status", "--porcelain")).isEmpty();
    bench.github.push(user);
    user.git("remote", "add", "origin", "git@127.0.0.1:" + GitHubStandIn.REPO + ".git");
    user.run("run", "--scenario", "leaf", "--arms", "depot-ubuntu-24.04,ubuntu-latest").succeeds();
    assertThat(bench.runs()).hasSize(2);
  }

  @Test
  void initKeepsEveryByteModeAndSettingWhateverTheFixtureTellsGit() throws Exception {
    Cli user = bench.withSuite().user;
    user.write("fixtures/app/.gitignore", "*.log\n");
    user.write("fixtures/app/.gitattributes", "* text=auto\n");
    user.write("fixtures/app/kept.log", "one\r\ntwo\r\n").toFile().setExecutable(true);
    Files.createSymbolicLink(user.path("fixtures/app/up"), Path.of(".."));
    user.write(
        "scenarios.toml",
        """
        [[scenario]]
        fixture = "app"
        name = "odd"
        edits = [
          { replace = "kept.log", find = "\\r\\ntwo", text = "\\"'\\\\ é😀\\u007f\\u0001" },
          { create = "b", text = "" }, { rename = "b", to = "c" }, { append = "c", text = "\\t" }, { delete = "go.mod" },
        ]
        """);
    user.write(
        "arms.toml",
        "[[arm]]\nname = 'big'\nkind = 'github'\nruns_on = { group = 'g', labels = ['x'] }\nmax_in_flight = 2\nenv = { A = 'b c' }\n");
    Suite source = TestingBatch.suiteOf(user);
    user.run("init", "../copy", "--arms", "big").succeeds();
    Suite copy = TestingBatch.suiteOf(user.in(user.path("../copy").normalize()));

    Fixture app = source.fixture("app");
    assertThat(copy.tree(app, copy.scenario(app, "odd")).files())
        .isEqualTo(source.tree(app, source.scenario(app, "odd")).files());
    assertThat(copy.arms().named("big")).isEqualTo(source.arms().named("big"));
    bench.github.push(user);
    bench.run("--scenario odd --arms big").succeeds();
  }
}
