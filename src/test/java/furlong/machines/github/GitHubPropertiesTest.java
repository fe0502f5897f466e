package furlong.machines.github;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.batch.TestingBatch;
import furlong.github.JobTimes;
import furlong.github.RunJob;
import furlong.machines.scaffold.SuiteText;
import furlong.machines.scaffold.SuiteWorkflow;
import furlong.model.Measure;
import furlong.suite.Arms;
import furlong.suite.Fixture;
import furlong.suite.Toolchain;
import furlong.support.input.Json;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class GitHubPropertiesTest {
  @Property(tries = 25, seed = "4")
  void anyCommandSurvivesTheSuiteFileAndTheWorkflow(
      @ForAll @CharRange(from = '\u0001', to = '\u00ff') @StringLength(max = 40) String text)
      throws IOException {
    String command = "echo " + text + "\u2028😀";
    Fixture fixture =
        new Fixture(
            "",
            "app",
            Toolchain.NONE,
            null,
            null,
            null,
            null,
            null,
            command,
            List.of(),
            List.of(),
            null,
            null,
            null);
    Cli user = new Cli(Files.createTempDirectory("furlong-github"));
    try {
      user.write("fixtures.toml", SuiteText.fixtures(List.of(fixture)));
      String yaml = SuiteWorkflow.render(TestingBatch.suiteOf(user), Arms.runner("a"));
      JsonNode workflow =
          Json.MAPPER.valueToTree(new Load(LoadSettings.builder().build()).loadFromString(yaml));

      assertThat(workflow.findValuesAsText("FURLONG_COMMAND_1"))
          .containsExactly(command.replace("${{", "${{ '$' }}{{"));
    } finally {
      Disk.remove(user.home());
    }
  }

  @Property(tries = 300, seed = "4")
  void noTimestampsGiveANegativeMeasure(@ForAll @Size(9) List<Byte> seconds) {
    List<String> times =
        seconds.stream()
            .map(second -> second < -100 ? null : Instant.ofEpochSecond(1000 + second).toString())
            .toList();
    ObjectNode job =
        Json.MAPPER
            .createObjectNode()
            .put("started_at", times.get(0))
            .put("completed_at", times.get(1));
    List<String> names = List.of("Set up job", "install", "test");
    for (int i = 0; i < names.size(); i++) {
      job.withArray("steps")
          .addObject()
          .put("name", names.get(i))
          .put("started_at", times.get(2 + 2 * i))
          .put("completed_at", times.get(3 + 2 * i));
    }
    Map<Measure, Duration> measures =
        JobTimes.of(Instant.ofEpochSecond(1000 + seconds.get(8)), new RunJob(job));

    assertThat(measures.values()).noneMatch(Duration::isNegative);
    assertThat(measures.containsKey(Measure.TEST))
        .isEqualTo(seconds.get(6) >= -100 && seconds.get(7) >= seconds.get(6));
  }
}
