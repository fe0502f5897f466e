package furlong.race;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.github.standin.ActRunner;
import furlong.model.Measurement;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A whole race whose copies really run, under act on this machine. */
class ActRaceIT extends RaceTrack {
  @Test
  void theTestsRunBehindAChangeFilterAndWhatFailsWithoutItsSecretIsDropped() throws IOException {
    Path trace = Files.createFile(home.resolve("trace"));
    shop.workflow(
        "ci",
        """
        on: {pull_request: {}, push: {branches: [main]}}
        env: {TRACE: "%s"}
        jobs:
          changes:
            runs-on: ubuntu-latest
            outputs: {code: "${{ steps.filter.outputs.code }}"}
            steps: [{id: filter, uses: dorny/paths-filter@v3, with: {filters: "code: ['**.sh']"}}]
          test:
            needs: changes
            if: needs.changes.outputs.code == 'true'
            runs-on: ubuntu-latest
            strategy: {matrix: {shell: [sh, no-such-shell]}}
            steps:
              - uses: actions/checkout@v4
              - run: ${{ matrix.shell }} test.sh
          fonts:
            runs-on: ubuntu-latest
            steps: [{run: 'echo fonts >> "$TRACE"; test -n "$KEY"', env: {KEY: "${{ secrets.FONT_KEY }}"}}]
          ship:
            if: github.ref == 'refs/heads/main'
            runs-on: ubuntu-latest
            steps: [{run: 'echo ship >> "$TRACE"'}]
        """
            .formatted(trace));
    shop.user.write("test.sh", "echo test >> \"$TRACE\"\n");
    github.push(shop.commit().user);
    shop.user.pacer(new ActRunner(github, clock, Files.createDirectory(home.resolve("act"))));

    Cli.Result result =
        shop.race("ci", "--arms", Shop.OTHER, "--repeats", "1", "--yes", "--results", "../out.json")
            .succeeds();

    assertThat(Files.readAllLines(trace))
        .containsExactlyInAnyOrder("fonts", "fonts", "test", "test", "test", "test");
    assertThat(results().runs())
        .allMatch(Measurement::succeeded)
        .map(Measurement::scenario)
        .containsOnly("workflow", "test (sh)");
    assertThat(result.out()).contains("Job test (no-such-shell) is left out", "--secret FONT_KEY");
  }
}
