package furlong.machines.github;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.github.RunJob;
import furlong.model.Hardware;
import furlong.support.input.Json;
import furlong.testing.Act;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The rendered workflows under actionlint, and run by act on this machine. */
class WorkflowsIT {
  private static final Pattern ACTION = Pattern.compile("uses: (\\S+)");

  @RegisterExtension final Bench bench = new Bench();

  @Test
  void actionlintPassesEveryToolchainAndFormOfRunner() {
    Cli user = bench.withSuite().user;
    WorkflowsTest.writeEveryToolchain(user);
    user.write(
        "arms.toml",
        """
        [[arm]]
        name = "list"
        kind = "github"
        runs_on = ["self-hosted", "big"]
        env = { ODD = "${{ secrets.X }}: #" }
        [[arm]]
        name = "group"
        kind = "github"
        runs_on = { group = "our runners", labels = "fast" }
        """);
    bench.push();
    user.exec("actionlint").succeeds();

    String path = ".github/workflows/bench-a.yml";
    user.write(path, user.read(path).replace("inputs.tag", "inputs.label"));
    user.exec("actionlint").exits(1);
  }

  @Test
  void actRunsTheSampleGreenAndThenRedOnABreakingDiff() throws IOException {
    Cli user = bench.user;
    user.run("init", "new", "--fixture", "sample").succeeds();
    user.in(user.path("new")).exec("actionlint").succeeds();

    Map<String, String> green = results(act("ubuntu-latest", "fixture=sample").succeeds());
    assertThat(green)
        .containsEntry("checkout", "success")
        .containsEntry("install", "success")
        .containsEntry("test", "success");
    ObjectNode job = Json.MAPPER.createObjectNode();
    green.keySet().forEach(name -> job.withArray("steps").addObject().put("name", name));
    Hardware machine =
        CellRunReader.machine(new RunJob(job)).orElseThrow(() -> new AssertionError(green));
    assertThat(machine.cores()).isPositive();
    assertThat(machine.memoryBytes()).isGreaterThan(1 << 28);

    String crc = "fixtures/sample/src/sample.bits/sample/bits/Crc32.java";
    String broken = user.read(crc).replaceFirst("(?i)0xEDB88320", "0xEDB88321");
    assertThat(broken).isNotEqualTo(user.read(crc));
    user.write(crc, broken);
    assertThat(results(act("ubuntu-latest", "fixture=sample").exits(1)))
        .containsEntry("install", "success")
        .containsEntry("test", "failure");
  }

  @Test
  void inputsCommandsAndVariablesReachTheShellAsData() throws IOException {
    Cli user = bench.withSuite().user;
    Path seen = user.home().resolve("seen");
    String odd = "${{ github.workflow }} \"$(id)\" `id` \\ é: # @{name}";
    user.write(
        "fixtures.toml",
        "[[fixture]]\nname = 'app'\ntest = '''\ncat > "
            + seen
            + " <<'END'\n"
            + odd
            + "\nEND\necho \"$ODD\" >> "
            + seen
            + "\n'''\n");
    user.write(
        "arms.toml", "[[arm]]\nname = 'a'\nkind = 'github'\nenv = { ODD = '" + odd + "' }\n");
    bench.push();
    Path marker = user.home().resolve("marker");
    act("a", "fixture=app", "tag=\"; touch " + marker + " #", "scenario=$(touch " + marker + ")")
        .succeeds();

    assertThat(Files.readString(seen)).isEqualTo(odd + "\n" + odd + "\n");
    assertThat(marker).doesNotExist();
  }

  @Test
  void cacheKeysDifferByArmAndScopeAndCacheFalseTurnsThemOff() throws IOException {
    Cli user = bench.withSuite().user;
    user.write(
        "fixtures.toml", "[[fixture]]\nname = 'app'\ntoolchain = 'python_pip'\ntest = 'true'\n");
    bench.push();
    List<String> runs =
        List.of(
            setUpBy("a"),
            setUpBy("a"),
            setUpBy("b"),
            setUpBy("a", "cache_scope=own"),
            setUpBy("a", "cache=false"));

    assertThat(runs.get(0))
        .matches("cache=pip key=bench-a,app,shared, directory=pip-[0-9a-f]{16}\n")
        .isEqualTo(runs.get(1));
    assertThat(runs.subList(1, 4)).map(line -> line.split("directory=")[1]).doesNotHaveDuplicates();
    assertThat(runs.get(4)).isEqualTo("cache= key= directory=\n");
  }

  /** What a stand-in for the setup action was told of its cache. */
  private String setUpBy(String arm, String... inputs) throws IOException {
    Path told = bench.user.home().resolve("told");
    bench.user.write(
        "../action/action.yml",
        """
        name: stand-in
        description: Says what it was told
        inputs:
          cache: { description: cache }
          python-version: { description: version }
          cache-dependency-path: { description: files }
        runs:
          using: composite
          steps:
            - shell: bash
              env: { CACHE: "${{ inputs.cache }}", FILES: "${{ inputs.cache-dependency-path }}" }
              run: |
                key=$(cat "$(echo "$FILES" | head -1)" 2>/dev/null | tr '\\n' , || true)
                echo "cache=$CACHE key=$key directory=${PIP_CACHE_DIR##*/}" > %s
        """
            .formatted(told));
    act(arm, Stream.concat(Stream.of("fixture=app"), Stream.of(inputs)).toArray(String[]::new))
        .succeeds();
    return Files.readString(told);
  }

  /** Runs an arm's workflow on this machine, with a stand-in for each setup action. */
  private Cli.Result act(String arm, String... inputs) {
    String workflow = ".github/workflows/bench-" + arm + ".yml";
    List<String> words =
        new ArrayList<>(
            List.of("workflow_dispatch", "-W", workflow, "-P", arm + "=-self-hosted", "--json"));
    Stream.of(inputs).forEach(input -> words.addAll(List.of("--input", input)));
    ACTION
        .matcher(bench.user.read(workflow))
        .results()
        .map(use -> use.group(1))
        .filter(action -> !action.startsWith("actions/checkout@"))
        .forEach(
            action ->
                words.addAll(
                    List.of(
                        "--local-repository", action + "=" + bench.user.home().resolve("action"))));
    return Act.run(bench.user.unset("PIP_CACHE_DIR"), words.toArray(String[]::new));
  }

  /** Each step's result, by its name as the log gives it with expressions filled in. */
  private static Map<String, String> results(Cli.Result act) throws IOException {
    Map<String, String> results = new LinkedHashMap<>();
    for (String line : act.out().lines().filter(one -> one.contains("\"stepResult\"")).toList()) {
      JsonNode entry = Json.MAPPER.readTree(line);
      results.put(
          entry.get("msg").asText().replaceFirst(".* - (Main )?(.*?)( \\[.*])?$", "$2"),
          entry.get("stepResult").asText());
    }
    return results;
  }
}
