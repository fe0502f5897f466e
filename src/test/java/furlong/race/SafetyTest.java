package furlong.race;

import static org.assertj.core.api.Assertions.assertThat;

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

/** The workflows that cannot be raced at all. */
class SafetyTest {
  private static final String HARMLESS =
      "on: push\njobs:\n  fine: {runs-on: ubuntu-latest, steps: [{run: make}]}\n";

  @TempDir private Path home;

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
                HARMLESS.replace("push", "{workflow_call: {inputs: {v: {required: true}}}}"),
                ":1: the input \"v\" has no default; give it with --input v=VALUE"));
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
    assertThat(Shop.untagged(shop.dryRun("saved").succeeds().json()).path("jobs"))
        .isEqualTo(Shop.untagged(plain.json()).path("jobs"));
    shop.dryRun(Shop.WORKFLOWS + "new.yml").refuses("is not in commit");
    shop.user.write("node.yml", "another: file");
    shop.user.git("add", "node.yml");
    shop.user.git("commit", "--quiet", "--message", "Add a namesake");
    shop.dryRun("node.yml").succeeds();
    shop.dryRun("nod.yml").refuses("did you mean \"node.yml\"");
    shop.dryRun("node", "--ref", "nowhere").refuses("no commit \"nowhere\"");
  }
}
