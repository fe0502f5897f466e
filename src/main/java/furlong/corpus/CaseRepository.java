package furlong.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.git.Git;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.stream.Collectors;

/**
 * Makes a copy the root of a new repository: a base commit on {@code main}, and the case on top.
 */
final class CaseRepository {
  /** Git's defaults, stated so that the user's own configuration cannot change a finding. */
  private static final String CONFIGURATION =
      """
      [user]
        name = Furlong
        email = furlong@example.com
      [core]
        autocrlf = false
        quotePath = true
        fsmonitor = false
        hooksPath = /dev/null
        excludesFile = /dev/null
      [commit]
        gpgSign = false
      [diff]
        renames = true
      [gc]
        auto = 0
      [maintenance]
        auto = false
      """;

  /**
   * Go caches no test that opens a file written in the last two seconds, and Python takes an edit
   * within the same second for no edit. A real base commit is older than that.
   */
  private static final Duration AGE = Duration.ofMinutes(10);

  private final Path directory;
  private final Git git;

  CaseRepository(Environment environment, Path directory) {
    this.directory = directory;
    this.git = new Git(environment, directory);
  }

  /**
   * Commits the fixture's files and what else is there but not ignored, and gives the commit's id.
   */
  String commitBase(Collection<String> files) throws IOException, InterruptedException {
    FileTime past = FileTime.from(Instant.now().minus(AGE));
    for (String file : files) {
      for (Path path = directory.resolve(file);
          path != null && path.startsWith(directory);
          path = path.getParent()) {
        if (Files.exists(path) && !Files.isSymbolicLink(path)) {
          Files.setLastModifiedTime(path, past);
        }
      }
    }
    git.run("init", "--quiet", "--template=", "--initial-branch=main");
    Files.writeString(directory.resolve(".git/config"), CONFIGURATION, StandardOpenOption.APPEND);
    git.run("add", "--all");
    commit("Base", files);
    // A package manager makes a project's commands executable, which is no part of the case.
    git.run("config", "core.fileMode", "false");
    return git.run("rev-parse", "HEAD");
  }

  /** Commits just these paths, so that what priming left behind is no part of the diff. */
  void commitChange(Collection<String> paths) throws IOException, InterruptedException {
    git.run("checkout", "--quiet", "-b", "change");
    commit("Change", paths);
  }

  private void commit(String message, Collection<String> paths)
      throws IOException, InterruptedException {
    byte[] list =
        paths.stream().map(path -> path + "\0").collect(Collectors.joining()).getBytes(UTF_8);
    git.command("update-index", "--add", "--remove", "--replace", "-z", "--stdin")
        .capture(list)
        .orFail("git update-index failed");
    git.run("commit", "--quiet", "--allow-empty", "--message", message);
  }
}
