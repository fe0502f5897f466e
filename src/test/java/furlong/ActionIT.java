package furlong;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.testing.Act;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs action.yml under act, from a clone of the last commit. */
class ActionIT {
  @TempDir private Path home;

  @Test
  void itImportsGatesAndWritesTheSummary() {
    Cli user = new Cli(home);
    Path action = home.resolve("action");
    user.git(
        "clone", "--quiet", Path.of("").toAbsolutePath().toUri().toString(), action.toString());
    String job =
        """
        {"id": #, "run_id": #, "workflow_name": "CI", "name": "test", "labels": ["ubuntu-latest"], "status": "completed", "conclusion": "success",
         "created_at": "2026-11-02T09:00:00Z", "started_at": "2026-11-02T09:00:04Z", "completed_at": "2026-11-02T09:01:34Z"}""";
    user.write(
        "my $(jobs).json",
        Stream.of("1", "2", "3")
            .map(id -> job.replace("#", id))
            .collect(Collectors.joining(",", "{\"jobs\": [", "]}")));
    user.write(
        ".github/workflows/gate.yml",
        """
        on: push
        jobs:
          gate:
            runs-on: ubuntu-latest
            steps:
              - uses: actions/checkout@v4
              - run: cp -r "$ACTION" furlong
              - uses: ./furlong
                with:
                  command: import
                  arguments: '"my $(jobs).json" --store timings.jsonl'
                  token: marked-token-1234
              - uses: ./furlong
                with:
                  command: bench check
                  arguments: --store timings.jsonl --max-p95-runner-total 2m
              - run: touch "$TRACE/passed"
              - uses: ./furlong
                with:
                  command: compare
                  arguments: ${{ env.TRACE }}/results.json --baseline arm --fail-if slower
              - run: touch "$TRACE/not-stopped"
        """);
    Suites.write(user, "test $ARM = arm", "arm", "broken");
    user.run(
            "run",
            "--arms",
            "arm,broken",
            "--repeats",
            "3",
            "--out",
            home.resolve("results.json").toString())
        .exits(1);
    user.git("init", "-q");
    user.git("add", ".");
    user.git("commit", "-qm", "first");

    Cli.Result result =
        Act.run(
                user,
                "push",
                "-P",
                "ubuntu-latest=-self-hosted",
                "--env",
                "ACTION=" + action,
                "--env",
                "TRACE=" + home)
            .exits(1);

    assertThat(home.resolve("passed")).as(result.out()).exists();
    assertThat(home.resolve("not-stopped")).doesNotExist();
    assertThat(result.out())
        .contains("Summary", "ubuntu-latest", "broken")
        .doesNotContain("marked-token-1234");
  }
}
