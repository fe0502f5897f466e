package furlong.cli;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A batch on a local arm measures one tree. The command stands in for the user's editor. */
class OneTreeTest {
  private static final String COMMIT = "git -c user.name=T -c user.email=t@example.com commit -q";

  private Cli user;

  @BeforeEach
  void start(@TempDir Path home) {
    user = new Cli(home);
    shell(
        "git init -q; git init -q lib; echo 1 | tee clean dirty lib/f; git -C lib add f; (cd lib; "
            + COMMIT
            + " -m f); echo built >.gitignore; git add .; "
            + COMMIT
            + " -m first; echo 2 | tee dirty new");
  }

  @ParameterizedTest
  @CsvSource({
    "1, echo 3 >clean, clean",
    "1, git checkout dirty, dirty",
    "2, echo 3 >dirty, dirty",
    "2, echo 3 >new, new",
    "2, echo 3 >newer, newer",
    "2, echo 3 >lib/f, lib/f",
    "3, rm clean, clean"
  })
  void anEditStopsTheBatchAndItsAttemptIsNotKept(int round, String edit, String name) {
    batch(inRound(round, edit)).refuses("the checkout changed (" + name + ")", "furlong resume");
    assertThat(stored()).isEqualTo(round - 1);
  }

  @Test
  void anUntrackedFileThatOnlyTheFirstRoundChangesWasEdited() {
    batch(inRound(1, "echo 3 >new")).refuses("the checkout changed (new)");
    user.run("resume").refuses("changed (new) since batch");
    assertThat(stored()).isEqualTo(1);
  }

  @Test
  void resumeRefusesAChangedCheckoutUntilItIsPutBack() {
    batch(inRound(2, "echo 3 >clean")).exits(2);
    user.run("resume").refuses("changed (clean) since batch");
    shell("git checkout clean; " + COMMIT + " --allow-empty -m later");
    user.run("resume").refuses("another commit");
    shell("git reset -q --soft HEAD~");
    user.run("resume").succeeds();
    assertThat(stored()).isEqualTo(3);
  }

  @Test
  void outputAndEditorsFilesAreNoEdit() {
    batch("echo $$ | tee -a new built lib/log log-$$; touch clean; cp dirty copy; mv copy dirty")
        .succeeds();
    shell("rm ../rounds || true; git add timings.jsonl");
    batch(inRound(2, "echo x >.clean.swp; git add dirty")).succeeds();
    assertThat(stored()).isEqualTo(6);
  }

  private static String inRound(int round, String edit) {
    return "echo >>../rounds; [ $(wc -l <../rounds) -ne " + round + " ] || { " + edit + "; }";
  }

  private Cli.Result batch(String script) {
    return user.run(
        "bench", "run", "--repeats", "3", "--store", "timings.jsonl", "--", "sh", "-c", script);
  }

  private int stored() {
    return user.run("bench", "report", "--store", "timings.jsonl", "--json")
        .json()
        .path("observationCount")
        .asInt(-1);
  }

  private void shell(String script) {
    user.exec("sh", "-ec", script).succeeds();
  }
}
