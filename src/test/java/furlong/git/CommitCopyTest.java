package furlong.git;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.support.process.Environment;
import furlong.support.process.Program;
import furlong.testing.Cli;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Throwaway copies of real repositories, in the shapes that people's clones have. */
class CommitCopyTest {
  private static final String HISTORY =
      """
      git init -qb main lib; cd lib; echo old > lib.txt; git add .; git commit -qm one; cd ..
      git init -qb main app; cd app; echo old > app.txt; echo secret > .gitignore
      git submodule -q add ../lib vendor/lib; git add .; git commit -qm one; git tag -am v1 v1
      cd ../lib; echo new > lib.txt; git commit -qam two; cd ../app
      git submodule -q update --remote; echo new > app.txt; git commit -qam two; cd ..
      """;
  private static final String EVERYTHING = "find app -type f -exec cksum {} + | sort";

  @TempDir private Path home;
  private Environment environment;

  @BeforeEach
  void makeHistory() throws Exception {
    Files.writeString(
        home.resolve(".gitconfig"),
        "[user]\nname = a\nemail = a@example.com\n[protocol \"file\"]\nallow = always\n[uploadpack]\nallowFilter = true\n");
    environment =
        new Cli(home)
            .env("HOME", home.toString())
            .environment(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    sh(HISTORY);
  }

  @Test
  void aCommitComesWithItsTagsAndSubmodulesAndTheCheckoutIsUntouched() throws Exception {
    String before = sh(EVERYTHING);

    copy("app", "v1");

    assertThat(
            sh(
                "cd copy; cat app.txt vendor/lib/lib.txt; git describe; git status --short; git remote"))
        .isEqualTo("old\nold\nv1");
    assertThat(sh("cd copy; git submodule update --init; git submodule status")).startsWith(" ");
    sh(
        "cd copy; git branch -f main HEAD; git tag -d v1; git -C vendor/lib commit -q --allow-empty -m x");
    assertThat(sh(EVERYTHING)).isEqualTo(before);
  }

  @Test
  void aSubmoduleThatWasRemovedSinceIsThere() throws Exception {
    sh("cd app; git rm -q vendor/lib; git commit -qm three");

    copy("app", "v1");

    assertThat(sh("cat copy/vendor/lib/lib.txt")).isEqualTo("old");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "git clone -q --filter=blob:none file://$PWD/app other | v1 | old",
        "git clone -q --depth 1 file://$PWD/app other | HEAD | new",
        "git -C app worktree add -q ../other -b side | v1 | old",
        "git init -q --object-format=sha256 other; cd other; echo x > app.txt; git add .; git commit -qm x | HEAD | x"
      })
  void everyKindOfCloneCanBeCopied(String clone, String revision, String content) throws Exception {
    sh(clone);

    copy("other", revision);

    assertThat(sh("cd copy; git log > /dev/null; git status --short; cat app.txt"))
        .isEqualTo(content);
  }

  @Test
  void theWorkingTreeIsCopiedAsItIs() throws Exception {
    sh(
        """
        cd app; rm app.txt; echo x > secret; echo x > staged; git add staged; ln -s nowhere link
        echo x > "$(printf 'caf\\351')"; echo true > run; chmod +x run; echo edited > vendor/lib/lib.txt
        """);
    String status = sh("git -C app status --short");
    String before = sh(EVERYTHING);

    CommitCopy.ofWorkingTree(new Checkout(environment, home.resolve("app")), home.resolve("copy"));

    assertThat(sh("git -C copy status --short")).isEqualTo(status);
    assertThat(sh("cd copy; ./run; test ! -e secret; readlink link; cat vendor/lib/lib.txt"))
        .isEqualTo("nowhere\nedited");
    assertThat(sh(EVERYTHING)).isEqualTo(before);
  }

  private void copy(String repository, String revision) throws Exception {
    Checkout source = new Checkout(environment, home.resolve(repository));
    CommitCopy.of(source, source.commit(revision).orElseThrow(), home.resolve("copy"));
  }

  private String sh(String script) throws Exception {
    return Program.of(environment, "bash", "-ec", script).in(home).capture().orFail(script).text();
  }
}
