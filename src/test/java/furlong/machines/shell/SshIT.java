package furlong.machines.shell;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SSH arms against a real sshd. */
@Timeout(240)
class SshIT {
  private Cli user;
  private Sshd box;
  private Path pid;

  @BeforeEach
  void start(@TempDir Path home) throws Exception {
    user = new Cli(home);
    box = Sshd.box(user, "KexAlgorithms curve25519-sha256");
    pid = home.resolve("pid");
    user.git("init");
  }

  @AfterEach
  void stop() {
    box.close();
  }

  @Test
  void streamsWordsAndExitCodePassThrough() {
    Sshd.arms(
        user, "name = 'box'\nkind = 'ssh'\nhost = 'box'\ncpus = 1\nenv = { SAY = \"it's $HOME\" }");
    Cli.Result result =
        user.stdin("typed\n")
            .run(
                "run",
                "--provider",
                "box",
                "--",
                "sh",
                "-c",
                "cat; printf '<%s>' \"$@\" \"$SAY\" $(nproc); echo aside >&2; exit 7",
                "sh",
                "a b",
                "",
                "$(false) `x` ; *",
                "it's\n\"é\" \\ %s @");

    assertThat(result.exits(7).out())
        .isEqualTo("typed\n<a b><><$(false) `x` ; *><it's\n\"é\" \\ %s @><it's $HOME><1>");
    assertThat(result.err()).isEqualTo("aside\n");
    user.run("run", "--provider", "box", "--", "no-such-program").exits(127);
  }

  @Test
  void theCopyHoldsWhatGitSeesAndFollowsEveryChange() throws Exception {
    user.write(".gitignore", ".env\nbuilt/\n");
    user.write(".env", "secret");
    local(
        "mkdir -p old/deep dir; echo 1 >old/deep/f; echo 1 >dir/f; echo 1 >file; echo 1 >same; echo x >tool; ln -s file link");
    user.git("add", ".");
    local(
        """
        for name in 'a b' -rf '#x' '$(id)' "it's" '*' $'new\\nline' $'\\xc3\\xa9' $'bad\\xff'; do echo 1 >"./$name"; done
        git init -q inner; echo 1 >inner/f; echo hidden >inner/.gitignore; echo 1 >inner/hidden
        """);
    assertSameFiles();
    remote("mkdir built dir/built; echo kept >built/out; echo in-the-way >dir/built/out")
        .succeeds();

    local(
        """
        rm -r old dir file ./*line ./bad*; echo 2 >dir; mkdir file; echo 2 >file/f; chmod +x tool; ln -sfn tool link
        touch -r same ../when; echo 2 >same; touch -r ../when same
        """);
    assertSameFiles();
    assertThat(remote("cat built/out; ls .env old").out()).isEqualTo("kept\n");
  }

  @Test
  void theSyncIsSkippedOnlyWhenNeitherSideChanged() throws Exception {
    user.write("src/a", "a\n");
    user.write("src/b", "b\n");
    for (String script :
        List.of("true", "touch src/made", "echo x >src/a", "rm src/b; cat src/a", "cat src/b")) {
      remote(script).succeeds();
    }

    assertThat(Watch.timings(user).stream().map(timing -> timing.path("syncSkipped").asBoolean()))
        .containsExactly(false, true, true, false, false);
    assertThat(
            user.in(user.path("src")).run("run", "--provider", "box", "--", "cat", "a", "b").out())
        .isEqualTo("a\nb\n");
  }

  @Test
  void aJumpHostAndADirectoryOfOnesChoiceApply() throws Exception {
    Path chosen = user.home().resolve("it's @ 100% fast");
    Path config = user.home().resolve("ssh/config");
    Files.writeString(
        config,
        "Host inner\n  ProxyJump box\n"
            + Files.readString(config)
                .replace("Host box", "Host box inner")
                .replace("!box", "!box !inner"));
    Sshd.arms(user, "name = 'box'\nkind = 'ssh'\nhost = 'inner'\ndirectory = \"" + chosen + "\"");
    user.write("file", "synced\n");

    assertThat(remote("cat file; pwd").succeeds().out())
        .startsWith("synced\n" + chosen + "/guest-");
    assertThat(box.logins()).isEqualTo(2);
    assertThat(box.home()).isEmptyDirectory();
  }

  @Test
  void aDeletionNeverFollowsALinkOutOfTheCopy() throws Exception {
    Path outside = user.write("../outside/f", "precious");
    user.write("dir/f", "");
    remote("rm -r dir; ln -s " + outside.getParent() + " dir").succeeds();
    local("rm dir/f; echo new >dir/g");

    assertThat(remote("ls dir/").out()).isEqualTo("g\n");
    assertThat(outside.getParent().toFile().list()).containsExactly("f");
  }

  @Test
  void aBatchSharesOneConnectionAndItsPhasesAddUp() throws Exception {
    user.write("file", "");
    user.run("bench", "run", "--provider", "box", "--repeats", "3", "--", "sleep", "0.1")
        .succeeds();

    assertThat(box.logins()).isEqualTo(1);
    assertThat(Watch.records(user)).noneMatch(record -> record.path("benchmark").has("coldRun"));
    JsonNode first = Watch.timings(user).get(0);
    assertThat(first.path("runnerPhases").findValuesAsText("name"))
        .contains("connect.ssh", "workspace.sync", "command", "cleanup");
    assertThat(first.path("syncPhases").findValuesAsText("name")).contains("manifest", "rsync");
    assertThat(first.path("commandMs").asLong()).isGreaterThanOrEqualTo(100);
    assertThat(
            first.path("runnerPhases").findValues("ms").stream().mapToLong(JsonNode::asLong).sum())
        .isEqualTo(first.path("runnerTotalMs").asLong());
  }

  @Test
  void coldStartsEmptyEachTimeAndWarmFollowsAnUnmeasuredRun() throws Exception {
    String count =
        "echo >>runs; echo >>${GOCACHE:-.}/cached; cat runs ${GOCACHE:-.}/cached | wc -l";

    assertThat(bench("--cold", count).out()).isEqualTo("2\n2\n");
    assertThat(bench("--warm", count).out()).isEqualTo("2\n4\n6\n");
    assertThat(Watch.records(user).stream().map(record -> record.at("/benchmark/coldRun").asText()))
        .containsExactly("true", "true", "false", "false");
  }

  @Test
  void cellsGetTheWarmCachesAndLeaveNothingRunning() throws Exception {
    user.write("fixtures/f/file", "");
    user.write(
        "fixtures.toml",
        """
        [[fixture]]
        name = "f"
        caches = ["STORE"]
        install = "setsid sleep 600 & echo $! >%1$s; ls $STORE | wc -l >>%1$s.seen; touch $STORE/$$"
        test = "kill -0 $(cat %1$s) && test -f file"
        """
            .formatted(pid));
    user.run("run", "--arms", "box", "--scenario", "baseline", "--warm", "--repeats", "2")
        .succeeds();

    assertThat(Files.readAllLines(Path.of(pid + ".seen"))).containsExactly("0", "1", "1");
    Watch.dies(Watch.pidIn(pid));
  }

  @Test
  void aLostConnectionIsToldApartFromExit255() throws Exception {
    remote("exit 255").exits(255);
    CompletableFuture<Cli.Result> cut = CompletableFuture.supplyAsync(() -> remote(hang()));
    long sleeper = Watch.pidIn(pid);
    box.dropConnections();

    assertThat(cut.get().exits(1).err()).contains("lost the connection to box");
    assertThat(Watch.timings(user).stream().map(timing -> timing.path("errorKind").asText()))
        .containsExactly("command-exit", "provider-error");
    Watch.dies(sleeper);
  }

  @Test
  void aTimeoutEndsTheRemoteProcesses() throws Exception {
    user.run(
            "run",
            "--provider",
            "box",
            "--timeout",
            "2s",
            "--",
            "sh",
            "-c",
            "env -i " + hang().replace("setsid ", ""))
        .exits(124);
    Watch.dies(Watch.pidIn(pid));
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "KILL"})
  void stoppingFurlongEndsTheRemoteProcesses(String signal) throws Exception {
    // A terminal's Ctrl-C goes to the whole process group, ssh included.
    List<String> words = new ArrayList<>(List.of("setsid", "env", "--default-signal=INT"));
    words.addAll(
        user.process("bench", "run", "--provider", "box", "--cold", "--", "sh", "-c", hang())
            .command());
    Process furlong = user.program(words).start();
    long sleeper = Watch.pidIn(pid);
    local("kill -" + signal + " -- " + (signal.equals("INT") ? "-" : "") + furlong.pid());
    furlong.waitFor();
    assertThat(user.run("bench", "report", "--json").json().path("observationCount").asInt(-1))
        .isZero();

    Watch.dies(sleeper);
    user.run("clean").succeeds();
    assertThat(user.exec("find", box.home().toString(), "-type", "f").out()).isEmpty();
  }

  @Test
  void aChangedHostKeyIsRefusedWhileOtherArmsGoOn() throws Exception {
    Path keys = user.home().resolve("ssh");
    Sshd.arms(
        user,
        "name = 'box'\nkind = 'ssh'\nhost = 'box'\nssh_args = ['-oStrictHostKeyChecking=no']");
    Files.writeString(
        keys.resolve("known_hosts"), "box " + Files.readString(keys.resolve("login.pub")));

    assertThat(user.run("bench", "run", "--providers", "box,local", "--", "true").exits(1).err())
        .contains("host key of box has changed", "ssh-keygen -R", "on local: success");
  }

  @Test
  void otherFaultsNameTheirRemedies() throws Exception {
    Sshd.arms(user, "name = 'box'\nkind = 'ssh'\nhost = 'box'\nenv = { PATH = '/nowhere' }");
    assertThat(remote("true").exits(1).err()).contains("box has no rsync", "install it there");
    Files.writeString(user.home().resolve("ssh/known_hosts"), "");
    assertThat(remote("true").exits(1).err()).contains("is not known", "connect once with ssh");
    box.close();
    assertThat(remote("true").exits(1).err())
        .contains("cannot connect to box", "Connection refused");
    Disk.remove(user.path(".git"));
    remote("true").refuses("not in a git checkout", "git init");
  }

  private String hang() {
    return "setsid sleep 600 & echo $! >" + pid + "; wait";
  }

  private Cli.Result remote(String script) {
    return user.run(
        "run", "--provider", "box", "--timing-record", "default", "--", "bash", "-c", script);
  }

  private Cli.Result bench(String warmth, String script) {
    return user.run(
            "bench", "run", "--provider", "box", "--repeats", "2", warmth, "--", "sh", "-c", script)
        .succeeds();
  }

  private String local(String script) {
    return user.exec("bash", "-ec", script).succeeds().out();
  }

  private void assertSameFiles() {
    String list =
        "find . \\( -name .git -o -name built %s \\) -prune -o -printf '%%p %%y %%m %%l\\n' -type f -exec cksum {} + | LC_ALL=C sort | cat -v";
    assertThat(remote(list.formatted("")).succeeds().out())
        .isEqualTo(local(list.formatted("-o -name .env -o -name hidden")));
  }
}
