package furlong.driver.github.race;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The many spellings of a hazard, and the workflows that cannot be raced at all. */
class SafetyTest {
  private static final String HARMLESS =
      "on: push\njobs:\n  fine: {runs-on: ubuntu-latest, steps: [{run: make}]}\n";

  /** A part of a job, then the reason why it is left out; none if it is kept. */
  private static final String JOBS =
      """
      if: github.event_name == 'push'                                              => has an if
      if: GitHub['Event_Name'] != 'pull_request'                                   => has an if
      if: "!github.event.pull_request.head.repo.fork"                              => has an if
      if: github.ref == 'refs/heads/main' || vars.FORCE                            => has an if
      if: contains(fromJSON('["push", "release"]'), github.event_name)             => has an if
      if: startsWith(github.ref, 'refs/heads/')                                    => has an if
      if: contains(toJSON(github), 'x')                                            => has an if
      if: ${{ github.ref }} == 'refs/heads/main'                                   => has an if
      if: github.event.inputs.dry != 'true'                                        => has an if
      if: github.event_name == 'push' && github.ref == 'refs/heads/main'           =>
      if: always() && github.event.pull_request.labels.*.name                      =>
      if: github.repository_owner == 'octo' && !cancelled()                        =>
      if: github[vars.KEY] == 'push'                                               => has an if
      if: contains(needs.*.outputs.ship, 'yes')                                    => has an if
      if: contains(needs.*.result, 'failure')                                      =>
      if: vars.NIGHTLY == 'yes'                                                    =>
      steps: [{if: env.GO == 'true', env: {GO: "${{ github.ref_type == 'branch' }}"}}] => a step with an if
      steps: [{run: echo GO=1 >> $GITHUB_ENV}, {if: env.GO == 1}]; env: {GO: 0}    => a step with an if
      steps: [{if: env.GO == 'true'}]; env: {GO: true}                             =>
      steps: [{if: steps.version.outputs.result}]                                  => a step with an if
      steps: [{if: steps.tests.outcome == 'failure' && runner.os == 'Linux'}]      =>
      steps: [{parallel: [{if: github.event_name == 'push'}]}]                     => a step with an if
      steps: [{if: matrix.go}]; strategy: {matrix: {go: ["${{ github.ref }}"]}}    => a step with an if
      steps: [{run: "make && npm publish --access public"}]                        => runs npm publish
      steps: [{run: "echo secrets.KEY ${{ 'secrets.KEY' }} ${{ github.token }}"}]  =>
      env: {A: "${{ SECRETS['Key'] }}"}                                            => uses the secret KEY
      env: {A: "${{ toJSON(secrets) }}"}                                           => can read any secret
      env: {A: "${{ secrets[format('{0}_KEY', vars.X)] }}"}                        => can read any secret
      env: {A: "${{ '}}' || secrets.github_token || secrets.B }}"}                 => uses the secret B
      container: {image: x, credentials: {password: "${{ secrets.HUB }}"}}         => uses the secret HUB
      environment: {name: live}                                                    => has an environment
      permissions: write-all                                                       => write permissions
      permissions: {}                                                              =>
      snapshot: golden-image                                                       => the key snapshot
      runs-on: ${{ matrix.on }}; strategy: {matrix: {on: [ubuntu-latest], include: [{on: rack-7}]}} => rack-7, which may be self-hosted
      runs-on: ${{ matrix.on }}; strategy: {matrix: {on: [ubuntu-latest, rack-7], exclude: [{on: rack-7}]}} =>
      runs-on: [ubuntu-latest, self-hosted]                                        => which is self-hosted
      """;

  @TempDir private Path home;

  @TestFactory
  Stream<DynamicTest> aJobIsLeftOutExactlyWhenItHasAHazard() {
    List<String[]> cases = JOBS.lines().map(line -> line.split("\\s*=>\\s*", -1)).toList();
    StringBuilder workflow = new StringBuilder(HARMLESS);
    for (int i = 0; i < cases.size(); i++) {
      String part = cases.get(i)[0];
      workflow.append(
          "  j"
              + i
              + ":\n    "
              + part.replace("; ", "\n    ")
              + "\n"
              + (part.startsWith("runs-on") ? "" : "    runs-on: ubuntu-latest\n"));
    }
    JsonNode plan =
        new Shop(home).workflow("ci", workflow.toString()).commit().dryRun("ci").succeeds().json();
    return IntStream.range(0, cases.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    cases.get(i)[0],
                    () -> {
                      assertThat(plan.path("leftOut").path("j" + i).asText())
                          .contains(cases.get(i)[1]);
                      assertThat(Shop.copy(plan).path("jobs").has("j" + i))
                          .isEqualTo(cases.get(i)[1].isEmpty());
                    }));
  }

  @Test
  void whatTheWorkflowGrantsEveryJobHas() {
    Shop shop =
        new Shop(home)
            .workflow("secret", "env: {KEY: '${{ secrets.KEY }}'}\n" + HARMLESS)
            .workflow(
                "writer",
                "permissions: {contents: write}\n"
                    + HARMLESS
                    + "  reader: {runs-on: ubuntu-latest, permissions: {contents: read}}")
            .commit();

    shop.dryRun("secret")
        .refuses(
            "no job is left", "fine uses the secret KEY (.github/workflows/secret.yml:1)", "--job");
    JsonNode copy = Shop.copy(shop.dryRun("writer").succeeds().json());
    assertThat(Shop.keys(copy.path("jobs"))).containsExactly("reader");
    assertThat(copy.at("/permissions/contents").asText()).isEqualTo("read");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          create                                                         | create trigger
          [push, delete]                                                 | delete trigger
          {workflow_run: {types: [completed]}}                           | workflow_run trigger
          {workflow_run: {workflows: ['*'], branches: ['**']}}           | workflow_run trigger
          {workflow_run: {workflows: [CI, 'Fur?long*']}}                 | workflow_run trigger
          [create                                                        | cannot tell
          {workflow_run: {workflows: [CI, .github/workflows/ci.yml]}}    |
          {workflow_run: {workflows: ['*'], branches: [main, '*']}}      |
          {workflow_run: {workflows: ['*'], branches-ignore: [bench/**]}} |
          {workflow_run: {workflows: ['*', '!furlong-*']}}               |
          """)
  void aRaceIsRefusedWhereAnotherWorkflowWouldFire(String trigger, String reason) {
    Cli.Result result =
        new Shop(home)
            .workflow("ci", "name: CI\n" + HARMLESS)
            .workflow("other", "on: " + trigger + "\n")
            .commit()
            .dryRun("ci");

    if (reason == null) {
      result.succeeds();
    } else {
      result.refuses("other.yml:", reason);
    }
  }

  @TestFactory
  Stream<DynamicTest> whatCannotBeRacedIsRefusedWithItsPlace() {
    StringBuilder laughs = new StringBuilder("a0: &a0 [x, x, x, x, x, x, x, x]\n");
    IntStream.range(1, 30)
        .forEach(
            i ->
                laughs.append(
                    "a" + i + ": &a" + i + " [" + ("*a" + (i - 1) + ",").repeat(8) + "]\n"));
    String job = HARMLESS + "  b:\n    runs-on: ubuntu-latest\n    ";
    List<Map.Entry<String, String>> cases =
        List.of(
            Map.entry("", ":1: it has no jobs"),
            Map.entry(HARMLESS + "\tb: 1", ":4: not valid YAML"),
            Map.entry(HARMLESS + "---\n" + HARMLESS, ":4: a second YAML document"),
            Map.entry(HARMLESS + "on: create", ":4: the key \"on\" is given twice"),
            Map.entry(
                HARMLESS + "permisions: {}",
                ":4: unknown workflow key \"permisions\"; did you mean"),
            Map.entry(
                job + "<<: {environment: live}", ":6: GitHub Actions has anchors but no merge key"),
            Map.entry(job + "env: &loop {a: *loop}", ":6: *loop names no anchor"),
            Map.entry(job + "if: !cancelled()", ":6: YAML reads !cancelled() as a tag"),
            Map.entry(job + "if: a ==", ":6: cannot read an expression: it ends too soon"),
            Map.entry(job + "name: ${{ a", ":6: cannot read an expression: it is never closed"),
            Map.entry(
                job + "if: " + "(".repeat(60) + "a" + ")".repeat(60),
                ":6: cannot read an expression: it is nested deeper"),
            Map.entry(job + "needs: fin", ":6: unknown job \"fin\""),
            Map.entry(job + "needs: b", ": job b needs itself"),
            Map.entry(job + "env: " + "[".repeat(100_000), ":6: nested deeper than the limit"),
            Map.entry(
                laughs.toString(), ":6: larger than the limit of 4 MiB with its aliases expanded"),
            Map.entry("#".repeat((1 << 20) + 1), ": larger than the limit of 1 MiB"),
            Map.entry(
                HARMLESS + "  b: {uses: ./.github/workflows/gone.yml}",
                ":4: the commit has no workflow"),
            Map.entry(
                "on: workflow_call\njobs: {a: {uses: ./.github/workflows/SELF.yml}}",
                ":2: workflows call each other"),
            Map.entry(
                HARMLESS.replace("push", "{workflow_call: {inputs: {v: {default: 2}}}}"),
                ":1: the workflow relies on its input \"v\""),
            Map.entry(
                HARMLESS
                    + "  b: {runs-on: ['${{ matrix.a }}', '${{ matrix.a }}'], strategy: {matrix: {a: [macos-15, ubuntu-latest]}}}",
                ":4: job b has legs for several"));
    Shop shop = new Shop(home);
    IntStream.range(0, cases.size())
        .forEach(i -> shop.workflow("w" + i, cases.get(i).getKey().replace("SELF", "w" + i)));
    shop.commit();
    return IntStream.range(0, cases.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    cases.get(i).getValue(),
                    () ->
                        shop.dryRun("w" + i).refuses("w" + i + ".yml" + cases.get(i).getValue())));
  }

  @Test
  void theCommitIsRacedHoweverItsFileWasSaved() throws IOException {
    Shop shop =
        new Shop(home)
            .workflow("node", Shop.sample("node"))
            .workflow("saved", "\uFEFF" + Shop.sample("node").replace("\n", "\r\n"))
            .commit();
    shop.workflow("node", "broken: [").workflow("new", HARMLESS);

    Cli.Result plain = shop.dryRun("node").succeeds();

    assertThat(plain.err()).contains("changes that are not committed");
    assertThat(Shop.copy(shop.dryRun("saved").succeeds().json()).path("jobs"))
        .isEqualTo(Shop.copy(plain.json()).path("jobs"));
    shop.dryRun(Shop.WORKFLOWS + "new.yml").refuses("is not in commit");
    shop.dryRun("nod.yml").refuses("did you mean \"node.yml\"");
    shop.dryRun("node", "--ref", "nowhere").refuses("no commit \"nowhere\"");
  }
}
