package furlong.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.support.process.Disk;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fetches from a local repository that holds what real trees hold. */
class UpstreamTest {
  private Cli user;
  private Cli author;
  private String commit;

  @BeforeEach
  void makeUpstream(@TempDir Path home) throws IOException {
    user = new Cli(home.resolve("user"));
    author = new Cli(home.resolve("author"));
    author.git("init", "-q");
    author.write("crlf.txt", "a\r\nb\r\n");
    author.write("ignored.log", "tracked all the same\n");
    author.write("empty", "");
    author.write("ci/run me.sh", "#!/bin/sh\n").toFile().setExecutable(true);
    author.write(".github/workflows/ci.yml", "on: push\n");
    Files.write(author.path("latin1.txt"), new byte[] {'c', 'a', 'f', (byte) 0xE9, '\n'});
    Files.write(author.path("image.bin"), new byte[] {0, 1, '\n', '\r', -1});
    Files.createSymbolicLink(author.path("Formula"), Path.of("ci"));
    author.git("add", ".");
    author.write(".gitignore", "*.log\n");
    author.write(".gitattributes", "* text=auto eol=crlf\nempty export-ignore\n");
    author.git("add", ".gitignore", ".gitattributes");
    author.git("commit", "-qm", "first");
    author.git("tag", "v1");
    commit = author.git("rev-parse", "HEAD");
  }

  private Cli.Result fetch(String pin, String directory) {
    user.write(
        "fixtures.toml",
        "[[fixture]]\nname = 'up'\ntest = 'true'\nupstream = '"
            + author.path("").toUri()
            + "'\ntag = 'v1'\ncommit = '"
            + pin
            + "'\nedits = [{ create = '.config/own.toml', text = 'ours' }]\n");
    return user.run("apply", "--fixture", "up", "--scenario", "baseline", "--dir", directory);
  }

  @Test
  void thePinnedBytesAndModesArriveLessDotGithubAndWithTheFixturesEdits() throws IOException {
    Map<String, Tree.Entry> expected = new HashMap<>(Tree.read(author.path("")).files());
    expected.remove(".github/workflows/ci.yml");
    expected.put(".config/own.toml", new Tree.Entry(Tree.Mode.FILE, "ours".getBytes(UTF_8)));
    author.write("later.txt", "after the pin\n");
    author.git("add", "later.txt");
    author.git("commit", "-qm", "second");

    fetch(commit, "copy").succeeds();

    assertThat(Tree.read(user.path("copy")).files()).isEqualTo(expected);
  }

  @Test
  void theSecondUseNeedsNoUpstream() throws IOException {
    fetch(commit, "first").succeeds();
    Disk.remove(author.path(".git"));
    assertThat(fetch(commit, "second").succeeds().err()).doesNotContain("Fetching");
    assertThat(user.run("validate").succeeds().out()).doesNotContain("Not checked");
  }

  @Test
  void aTagThatIsNotThePinIsRefusedAndNotCached() {
    fetch("1".repeat(40), "copy").refuses("fixtures.toml:1", commit, "not the pinned");
    assertThat(user.home().resolve("cache/furlong/upstreams")).isEmptyDirectory();
    assertThat(user.path("copy")).doesNotExist();
  }

  @Test
  void anUpstreamThatIsGoneIsNamed() throws IOException {
    Disk.remove(author.path(".git"));
    fetch(commit, "copy").refuses("cannot fetch fixture \"up\"");
  }
}
