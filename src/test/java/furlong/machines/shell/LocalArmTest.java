package furlong.machines.shell;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.ledger.results.ResultFile;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Local arms, through the command line. */
@Timeout(240)
@EnabledOnOs(OS.LINUX)
class LocalArmTest {
  private Cli user;
  private Path seen;

  @BeforeEach
  void start(@TempDir Path home) {
    seen = home.resolve("seen");
    user = new Cli(home.resolve("it's a home")).env("SEEN", seen.toString());
    user.write("fixtures/f/file", "text\n");
  }

  @Test
  void eachAttemptStartsFromAFreshTreeAndWhatTheLastWarmUpLeft() throws IOException {
    fixture(
        "caches = ['STORE']",
        "echo $(ls) $(ls \"$STORE\" | wc -l) >>$SEEN; pwd >>$SEEN.at; touch made; mktemp \"$STORE/XXXXXX\"");
    run("--repeats", "2").succeeds();
    run("--repeats", "2", "--warm").succeeds();
    run("--warm").succeeds();
    user.run("run", "--arms", "local", "--scenario", "cold").succeeds();

    assertThat(Files.readAllLines(seen))
        .containsExactly(
            "file 0", "file 0", "file 0", "file 1", "file 1", "file 0", "file 1", "file 0");
    assertThat(Set.copyOf(Files.readAllLines(Path.of(seen + ".at")))).hasSize(1);
  }

  @Test
  void cargoKeepsItsRegistrySettingsButNotTheUsersCache() throws IOException {
    Path cargo = user.write("cargo/config.toml", "[registry]\n").getParent();
    Sshd.script(
        user.path("bin/cargo"),
        "cat \"$CARGO_HOME/config.toml\" >$SEEN; touch \"$CARGO_HOME/crate\"");
    user.env("CARGO_HOME", cargo.toString())
        .env("PATH", user.path("bin") + ":" + System.getenv("PATH"));
    fixture("toolchain = 'rust'", "cargo && test -d \"$CARGO_TARGET_DIR\"");
    run("--warm").succeeds();

    assertThat(seen).hasContent("[registry]");
    assertThat(cargo.toFile().list()).containsExactly("config.toml");
  }

  @Test
  void aResultHasItsPhasesAndItsMachine() throws IOException {
    Sshd.arms(user, "name = 'small'\nkind = 'local'\ncpus = 1\nenv = { WORD = 'set' }");
    fixture("install = 'sleep 0.05'", "echo $(nproc) $WORD >$SEEN");
    user.run("run", "--arms", "small", "--scenario", "baseline", "--out", "out.json").succeeds();
    Measurement run = ResultFile.read(user.path("out.json"), "out.json").runs().get(0);

    assertThat(seen).hasContent("1 set");
    assertThat(run.hardware().cores()).isEqualTo(1);
    assertThat(run.hardware().memoryBytes()).isPositive();
    assertThat(run.time(Measure.INSTALL)).isGreaterThanOrEqualTo(Duration.ofMillis(40));
    assertThat(
            Stream.of(Measure.CHECKOUT, Measure.START, Measure.VERDICT, Measure.TOTAL)
                .map(run::time)
                .toList())
        .doesNotContainNull()
        .isSorted();
    assertThat(run.cost()).isNull();
  }

  @Test
  void aFailureShowsItsLastLinesAndNoCredential() {
    user.env("HCLOUD_TOKEN", "marked-token-value");
    fixture("", "seq 100; echo \"token=[$HCLOUD_TOKEN]\"; exit 3");

    assertThat(run().exits(1).err())
        .contains("    100\n", "token=[]", "log: ")
        .doesNotContain("    50\n");
  }

  @Test
  void noDaemonOutlivesItsAttempt() throws Exception {
    fixture(
        "install = '(setsid sleep 600 >/dev/null 2>&1 & echo $! >$SEEN)'", "kill -0 $(cat $SEEN)");
    run().succeeds();
    Watch.dies(Watch.pidIn(seen));
  }

  @Test
  void aTimeoutEndsTheWholeTree() throws Exception {
    fixture("", "(setsid sleep 600 & echo $! >$SEEN); sleep 600");
    assertThat(run("--timeout", "1s").exits(1).err()).contains("timed_out");
    Watch.dies(Watch.pidIn(seen));
  }

  @Test
  void resumeEndsTheDaemonsOfAKilledProcess() throws Exception {
    fixture("", "[ -f $SEEN ] || { (setsid sleep 600 & echo $! >$SEEN); sleep 600; }");
    Process furlong = Watch.start(user, "run", "--arms", "local", "--scenario", "baseline");
    long daemon = Watch.pidIn(seen);
    furlong.destroyForcibly().waitFor();
    assertThat(Watch.isRunning(daemon)).isTrue();

    user.run("resume").succeeds();
    Watch.dies(daemon);
    assertThat(user.home().resolve("cache/furlong/work")).doesNotExist();
  }

  @Test
  void aSecondProcessWaitsItsTurnButASingleCommandDoesNot() throws Exception {
    fixture(
        "",
        "echo $$ >$SEEN.pid; echo in >>$SEEN; until [ -f $SEEN.go ]; do sleep 0.02; done; echo out >>$SEEN");
    CompletableFuture<Cli.Result> first = CompletableFuture.supplyAsync(this::run);
    Watch.pidIn(Path.of(seen + ".pid"));
    Process second = Watch.start(user, "bench", "run", "--", "sh", "-c", "echo second >>$SEEN");
    Watch.until(
        "it waits",
        () -> Files.readString(user.home().resolve("output.txt")).contains("waiting for another"));
    user.run("run", "--", "touch", seen + ".go").succeeds();

    first.get().succeeds();
    assertThat(second.waitFor()).isZero();
    assertThat(Files.readAllLines(seen)).containsExactly("in", "out", "second");
  }

  @Test
  void aMeasuredCommandMayItselfRunFurlong() {
    List<String> words = new ArrayList<>(List.of("bench", "run", "--"));
    words.addAll(user.process("bench", "run", "--", "echo", "inner").command());

    assertThat(user.run(words.toArray(String[]::new)).succeeds().out()).isEqualTo("inner\n");
  }

  @Test
  void whatCannotWorkIsRefusedBeforeAnyWork() {
    Sshd.arms(
        user,
        "name = 'huge'\nkind = 'local'\ncpus = 9999",
        "name = 'bare'\nkind = 'local'\nenv = { PATH = '/nowhere' }");
    fixture("toolchain = 'go'", "touch $SEEN");

    user.run("run", "--arms", "huge,bare").refuses("cpus = 9999", "needs go", "install Go");
    assertThat(seen).doesNotExist();
  }

  @Test
  void mistakesInRemoteArmsAreReportedTogether() {
    Sshd.arms(
        user,
        "name = 'a'\nkind = 'ssh'\nhost = '-oProxyCommand=x'\ndirectory = 'here'",
        "name = 'b'\nkind = 'hetzner'\ndisk_gb = 80\nttl_minutes = 99999\nssh_from = ['home']");

    user.run("run", "--provider", "a", "--", "true")
        .refuses("arms.toml:4", "absolute path", "remove disk_gb", "at most a week", "IPv4 ranges");
  }

  private void fixture(String settings, String test) {
    user.write(
        "fixtures.toml", "[[fixture]]\nname = 'f'\n" + settings + "\ntest = '''" + test + " '''\n");
  }

  private Cli.Result run(String... options) {
    return user.run(
        Stream.concat(
                Stream.of("run", "--arms", "local", "--scenario", "baseline"), Stream.of(options))
            .toArray(String[]::new));
  }
}
