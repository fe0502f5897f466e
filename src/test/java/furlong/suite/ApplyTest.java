package furlong.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furlong.support.input.BadInputException;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplyTest {
  private static final byte[] NOT_TEXT = {'a', (byte) 0xE9, '\r', '\n', 0, (byte) 0xFF};

  private Cli user;

  @BeforeEach
  void makeFixture(@TempDir Path home) throws IOException {
    user = new Cli(home);
    Suites.write(user, "true");
    Files.write(user.path("fixtures/app/data.bin"), NOT_TEXT);
    user.write("fixtures/app/bin/tool", "#!/bin/sh\necho aaa\n").toFile().setExecutable(true);
    user.write("fixtures/app/old/only.txt", "only\n");
    Files.createDirectories(home.resolve("outside"));
    Files.createSymbolicLink(user.path("fixtures/app/link"), home.resolve("outside"));
  }

  private Cli.Result apply(String edits, String directory) {
    user.write(
        "scenarios.toml", "[[scenario]]\nfixture = 'app'\nname = 's'\nedits = [" + edits + "]\n");
    return user.run("apply", "--fixture", "app", "--scenario", "s", "--dir", directory);
  }

  private void copyFixture(String directory) {
    user.run("apply", "--fixture", "app", "--scenario", "baseline", "--dir", directory).succeeds();
  }

  @Test
  void setsModesAndPointsLinks() throws IOException {
    String edits =
        "{ chmod = 'bin/tool', mode = '644' }, { chmod = 'data.bin', mode = 755 }, { link = 'link', to = 'old' }, { link = 'bin/new', to = '../data.bin' }";
    copyFixture("copy");

    apply(edits, "copy").succeeds();

    assertThat(Files.isExecutable(user.path("copy/bin/tool"))).isFalse();
    assertThat(user.path("copy/bin/new"))
        .isSymbolicLink()
        .isExecutable()
        .hasBinaryContent(NOT_TEXT);
    assertThat(user.read("copy/link/only.txt")).isEqualTo("only\n");
    apply("{ chmod = 'bin/tool', mode = '600' }", "other").refuses("scenarios.toml:4", "755");
    apply("{ chmod = 'link', mode = '755' }", "other").refuses("is a symlink");
    apply("{ link = 'bin/new', to = '../..' }", "other").refuses("leaves the fixture");
    apply("{ link = 'data.bin', to = 'old' }", "other").refuses("already exists");
  }

  @Test
  void aBundledFixtureGetsTheModesAndLinksThatTheJarLoses() {
    user.run(
            "apply",
            "--suite",
            "bundled",
            "--fixture",
            "adv-go",
            "--scenario",
            "baseline",
            "--dir",
            "go")
        .succeeds();

    assertThat(user.path("go/hooks/ready.sh")).isExecutable();
    assertThat(user.path("go/theme/current.txt")).isSymbolicLink().hasContent("white");
  }

  @Test
  void everyVerbKeepsBytesAndModesInANewCopyAndAnExistingOne() throws IOException {
    String edits =
        """
        { append = 'data.bin', text = 'é' }, { replace = 'bin/tool', find = 'aaa', text = '$1' },
        { rename = 'bin/tool', to = 'sbin/run' }, { delete = 'old/only.txt' }, { create = 'old', text = 'now a file' }
        """;
    copyFixture("existing");
    for (String directory : List.of("new", "existing")) {
      apply(edits, directory).succeeds();
      assertThat(Files.readAllBytes(user.path(directory + "/data.bin")))
          .startsWith(NOT_TEXT)
          .endsWith((byte) 0xC3, (byte) 0xA9);
      assertThat(user.path(directory + "/sbin/run"))
          .isExecutable()
          .hasContent("#!/bin/sh\necho $1\n");
      assertThat(user.path(directory + "/link")).isSymbolicLink();
      assertThat(user.path(directory).toFile().list())
          .containsExactlyInAnyOrder("main.txt", "data.bin", "sbin", "old", "link");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{ replace = 'main.txt', find = 'absent', text = '' } | does not occur",
        "{ replace = 'bin/tool', find = 'aa', text = '' }     | more than once",
        "{ create = 'main.txt', text = '' }                   | already exists",
        "{ create = 'old', text = '' }                        | already exists",
        "{ rename = 'main.txt', to = 'data.bin' }             | already exists",
        "{ delete = 'old' }                                   | is a directory",
        "{ create = 'link/x', text = '' }                     | a symlink",
        "{ append = 'link', text = '' }                       | a symlink",
        "{ rename = 'main.txt', to = 'link/x' }               | a symlink",
        "{ create = '/x', text = '' }                         | leaves the fixture",
        "{ create = '.git/hooks/x', text = '' }               | not the path of a project's file"
      })
  void anEditThatDoesNotApplyChangesNothing(String edit, String message) throws IOException {
    copyFixture("existing");
    for (String directory : List.of("new", "existing")) {
      apply("{ append = 'main.txt', text = 'x' }, " + edit, directory)
          .refuses("scenarios.toml:4", message);
    }
    assertThat(user.path("new")).doesNotExist();
    assertThat(Tree.read(user.path("existing")).files())
        .isEqualTo(Tree.read(user.path("fixtures/app")).files());
    assertThat(user.home().resolve("outside")).isEmptyDirectory();
  }

  @Test
  void theFixtureItselfIsNeverEdited() {
    apply("{ delete = 'main.txt' }", "fixtures/app").refuses("is the fixture itself");
  }

  @Test
  void randomEditsGiveOneResultInMemoryAndOnDisk() throws IOException {
    Random random = new Random(7);
    List<String> paths = List.of("a", "b", "a/b", "a/c", "a/b/c", "d/e");
    Tree tree = new Tree(Map.of());
    Path copy = Files.createDirectories(user.path("random"));
    int applied = 0;
    for (int i = 0; i < 400; i++) {
      List<Edit> edits =
          Stream.generate(() -> randomEdit(random, paths)).limit(1 + random.nextInt(2)).toList();
      try {
        tree = tree.apply(edits);
        applied++;
      } catch (BadInputException e) {
        assertThatThrownBy(() -> new WorkingCopy(copy).edit(edits))
            .isInstanceOf(BadInputException.class);
        continue;
      }
      new WorkingCopy(copy).edit(edits);
      assertThat(Tree.read(copy).files()).as("after %s", edits).isEqualTo(tree.files());
    }
    assertThat(applied).isGreaterThan(30);
  }

  private static Edit randomEdit(Random random, List<String> paths) {
    String path = paths.get(random.nextInt(paths.size()));
    return switch (random.nextInt(4)) {
      case 0 -> new Edit.Create("here", path, "x");
      case 1 -> new Edit.Append("here", path, "y");
      case 2 -> new Edit.Delete("here", path);
      default -> new Edit.Rename("here", path, paths.get(random.nextInt(paths.size())));
    };
  }
}
