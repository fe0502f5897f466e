package furlong.machines.shell;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a host gets of the checkout, and what git makes of it there. */
@Timeout(240)
class RemoteCopyIT {
  /** Plumbing comes first, since {@code status} would repair a stale index. */
  private static final String QUESTIONS =
      """
      git diff-index --name-status HEAD
      git rev-parse HEAD --abbrev-ref HEAD --show-prefix --is-shallow-repository
      git describe --tags --always --dirty
      git status --short --branch
      git diff; git diff --cached; git log --stat --decorate; git submodule status --recursive
      git for-each-ref refs/heads refs/tags refs/remotes
      """;

  private Cli user;
  private Sshd box;

  @BeforeEach
  void start(@TempDir Path home) throws Exception {
    user = new Cli(home);
    box = Sshd.box(user, "KexAlgorithms curve25519-sha256");
    Path settings =
        user.write(
            "../gitconfig",
            "[user]\nname = T\nemail = t@example.com\n[init]\ndefaultBranch = main\n[protocol \"file\"]\nallow = always\n");
    user.env("GIT_CONFIG_GLOBAL", settings.toString());
    local(
        """
        git init -q; mkdir src; echo 1 >src/a; echo 1 >b; ln -s b link; echo .env >.gitignore
        git add .; git commit -qm one; git tag -a v1 -m v1; echo 2 >b; git commit -qam two
        """);
  }

  @AfterEach
  void stop() {
    box.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo 2 >src/a; echo 3 >b; git add b; echo 4 >b; echo 1 >new; echo 1 >meant; git add -N meant; rm link",
        "git checkout -qb other v1; echo 9 >b; git commit -qam other; git merge main || true",
        "git clone -q --depth 1 file://$PWD ../next; cd ../next; git update-index --split-index",
        "git config uploadpack.allowFilter true; git clone -q --filter=blob:limit=1k file://$PWD ../next",
        "git worktree add -q --detach ../next v1; echo 5 >../next/b",
        "git clone -q --shared . ../next; cd ../next; git sparse-checkout set --sparse-index none",
        "git init -q --object-format=sha256 ../next; cd ../next; echo 1 >f; git add f; git commit -qm f",
        "git clone -q . ../lib; git submodule -q add ../lib lib; git submodule -q add ../lib absent; git commit -qm libs;"
            + " git submodule -q deinit absent; echo 3 >lib/b",
        "git config core.excludesFile $PWD/../ignore; echo b2 >../ignore; git config core.autocrlf true; rm b; git checkout -q b",
      })
  void gitAnswersAsItDoesHere(String history) {
    local(history);
    if (Files.exists(user.path("../next"))) {
      user.in(user.path("../next").normalize());
    }
    String there = remote(QUESTIONS);
    local("git status");
    assertThat(there).isEqualTo(local(QUESTIONS));
  }

  @Test
  void aFilteredFileIsCleanWithoutItsFilter() throws Exception {
    local(
        "git lfs install --local; git lfs track '*.bin'; echo big >x.bin; git add .; git commit -qm x");
    assertThat(remote("export GIT_CONFIG_NOSYSTEM=1; git status --short; cat x.bin"))
        .isEqualTo("big\n");
  }

  @Test
  void whatACommandDoesToGitIsUndoneAndReadingCostsNoSync() throws Exception {
    local("echo 3 >b");
    String before = remote(QUESTIONS);
    remote("git status; git describe --dirty");
    remote(
        "git -c user.name=T -c user.email=t@example.com commit -am x; git tag v2; git checkout -b y; git gc -q; touch .git/index.lock");
    assertThat(remote("git add b; git reset -q\n" + QUESTIONS)).isEqualTo(before);
    remote("rm -rf .git");
    assertThat(remote(QUESTIONS)).isEqualTo(before);
    assertThat(Watch.timings(user).get(2).path("syncSkipped").asBoolean()).isTrue();
  }

  @Test
  void gitNeverReachesARepositoryAroundTheCopy() throws Exception {
    local(
        "cd "
            + box.home()
            + "; git init -q; echo 1 >rc; git add rc; git commit -qm rc; echo unsaved >rc");
    remote("git reset --hard; rm -rf .git; ! git reset --hard; ! env -i git reset --hard");
    user.write("fixtures/f/file", "");
    user.write("fixtures.toml", "[[fixture]]\nname = 'f'\ntest = '! env -i git reset --hard'\n");
    user.env("XDG_CACHE_HOME", box.home() + "/local-cache");
    user.run("run", "--arms", "box,local", "--scenario", "baseline").succeeds();
    assertThat(box.home().resolve("rc")).hasContent("unsaved");
  }

  @Test
  void nothingSecretGoesAlong() {
    local(
        """
        git clone -q . ../lib; git -C ../lib rm -q .gitignore; git -C ../lib commit -qm open
        git submodule -q add ../lib lib; git commit -qm lib
        git init -q inner; git init -q inner/deep; git init -q kept
        for d in . lib inner inner/deep kept; do echo marked >$d/.env; echo open >$d/plain; done
        git -C kept add .; git -C kept commit -qm env
        git remote add origin https://me:marked@example.com/shop.git?token=marked
        git config http.extraHeader 'Authorization: marked'; git config credential.helper '!echo marked'
        git config url.https://marked@example.com/.insteadOf x; echo '# marked' >.git/hooks/pre-commit
        echo marked >b; git stash -q
        """);
    user.write("../lost", "marked");
    local("cp ../lost lost; git add lost; git commit -qm marked");
    remote("true");
    local("git reset -q --hard HEAD~");
    assertThat(remote("git remote get-url origin; cat lib/plain inner/deep/plain kept/plain"))
        .isEqualTo("https://example.com/shop.git\n" + "open\n".repeat(3));
    String everything =
        "find . -name .git -exec git --git-dir={} cat-file --batch-all-objects --batch ';'; find .. -type f -exec cat {} +";
    assertThat(remote(everything)).contains("tree ").doesNotContain("marked");
    assertThat(user.run("run", "--provider", "box", "--dry-run", "--", "true").succeeds().out())
        .contains("  inner/deep/plain\n", "  lib/src/a\n")
        .doesNotContain(".env");
    user.in(user.path("lib"));
    assertThat(remote("ls -A")).contains("plain").doesNotContain(".env");
  }

  @Test
  void aCheckoutThatIsIgnoredWholeStillSendsItsNewFiles() {
    local("echo new >new; cd ..; git init -q; echo '*' >.gitignore");
    assertThat(remote("cat new")).isEqualTo("new\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--warm", "--cold"})
  void anEditDuringABatchIsNotMeasured(String warmth) {
    String script = "cat b; echo spoilt >b; cd " + user.path("") + "; echo edited >b; rm -f src/a";
    Cli.Result batch =
        user.run(
            "bench",
            "run",
            "--provider",
            "box",
            "--repeats",
            "2",
            warmth,
            "--",
            "sh",
            "-c",
            "cat src/a; " + script);
    assertThat(batch.succeeds().out()).matches("(1\n2\n){2,3}");
    assertThat(remote("cat b")).isEqualTo("edited\n");
  }

  @Test
  void aHostWithOnlyBusyboxRestoresFilesAndEndsProcesses() throws Exception {
    Path bin = box.home().resolveSibling("bin");
    local(
        "cd "
            + bin
            + "; cp $(command -v busybox) .; for tool in $(busybox --list); do [ -e $tool ] || ln -s busybox $tool; done");
    user.write("odd\nname", "1\n");
    Path pid = user.home().resolve("pid");
    remote("sleep 1.1");
    remote(
        "cp -p b ../was; echo 3 >b; touch -r ../was b; echo 3 >odd*name; chmod +x src/a; setsid sleep 600 >/dev/null 2>&1 & echo $! >"
            + pid);
    assertThat(remote("cat b odd*name; test ! -x src/a; rm b; echo 3 >src/a")).isEqualTo("2\n1\n");
    assertThat(remote("cat b src/a")).isEqualTo("2\n1\n");
    Watch.dies(Watch.pidIn(pid));
  }

  @Test
  void aScanThatFailsIsAnError() throws Exception {
    remote("true");
    Sshd.script(box.home().resolveSibling("bin/xargs"), "echo xargs: broken >&2; exit 1");
    assertThat(user.run("run", "--provider", "box", "--", "true").exits(1).err())
        .contains("failed on box: xargs: broken");
  }

  /** The stand-in has the two habits of macOS's rsync that its source shows. */
  @Test
  void danglingLinksAndSpacesSuitTheRsyncOfMacOs() throws Exception {
    Sshd.script(
        user.home().resolve("bin/rsync"),
        """
        case "$*" in *--rsync-path*) exit 1 ;; *--files-from*)
          tee "$0.list" | xargs -0 ls -Ld >/dev/null && exec /usr/bin/rsync "$@" <"$0.list"; exit 1 ;;
        esac
        exec /usr/bin/rsync "$@"
        """);
    Sshd.arms(
        user, "name = 'box'\nkind = 'ssh'\nhost = 'box'\ndirectory = '" + user.home() + "/a b'");
    local("ln -s nowhere src/dangling");
    assertThat(remote("readlink src/dangling")).isEqualTo("nowhere\n");
  }

  private String remote(String script) {
    List<String> words =
        List.of(
            "run", "--provider", "box", "--timing-record", "default", "--", "bash", "-ec", script);
    return user.run(words.toArray(String[]::new)).succeeds().out();
  }

  private String local(String script) {
    return user.exec("bash", "-ec", script).succeeds().out();
  }
}
