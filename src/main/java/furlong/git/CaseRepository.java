package furlong.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The git repository of a copy: a base commit on {@code main}, and the case on top. */
public final class CaseRepository {
  /** Git's defaults, stated so that the user's own configuration cannot change a finding. */
  private static final String CONFIGURATION =
      """
      [user]
        name = Furlong
        email = furlong@example.com
      [core]
        autocrlf = false
        fileMode = true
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
   * The base is dated this far back, as a real base commit would be. Go caches no test that opens a
   * file written in the last two seconds, and Python overlooks an edit made within the same second.
   */
  private static final Duration AGE = Duration.ofMinutes(10);

  private final Path directory;
  private final Git git;

  public CaseRepository(Environment environment, Path directory) {
    this.directory = directory;
    this.git = new Git(environment, directory);
  }

  /**
   * Commits the fixture's files and what else is there but not ignored, and gives the commit's id.
   */
  public String commitBase(Collection<String> files) throws IOException, InterruptedException {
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
    boolean isNew = !Files.exists(directory.resolve(".git"));
    if (isNew) {
      git.run("init", "--quiet", "--template=", "--initial-branch=main");
    }
    Files.writeString(directory.resolve(".git/config"), CONFIGURATION, StandardOpenOption.APPEND);
    git.run("add", "--all");
    if (isNew || git.ask("diff", "--cached", "--quiet").isEmpty()) {
      commit("Base", files);
    }
    String base = git.run("rev-parse", "HEAD");
    if (!isNew) {
      moveBranchesTo(base);
    }
    return base;
  }

  /**
   * Moves every branch to the base, so that a selector which compares with {@code origin/main} sees
   * the change and nothing else.
   */
  private void moveBranchesTo(String base) throws IOException, InterruptedException {
    git.ask("branch", "main", base);
    String moves =
        git.run("for-each-ref", "--format=update %(refname) " + base, "refs/heads", "refs/remotes");
    git.command("update-ref", "--no-deref", "--stdin")
        .capture((moves + "\n").getBytes(UTF_8))
        .orFail("git update-ref failed");
  }

  /** Commits just these paths, so that what priming left behind is no part of the diff. */
  public void commitChange(Collection<String> paths) throws IOException, InterruptedException {
    // A repository that has a branch such as change/x cannot have this one too.
    if (git.ask("checkout", "--quiet", "-B", "change").isEmpty()) {
      git.run("checkout", "--quiet", "-B", "furlong-change");
    }
    commit("Change", paths);
  }

  /**
   * Makes git overlook uncommitted changes of mode. A package manager makes a project's commands
   * executable, and that is no part of the change.
   */
  public void hideUncommittedModes() throws IOException, InterruptedException {
    Set<String> paths = uncommitted(true);
    if (!paths.isEmpty()) {
      paths.removeAll(uncommitted(false));
      updateIndex(paths, "--assume-unchanged");
    }
  }

  /**
   * The last commit as a diff for {@code git apply}. For a large or binary file, the diff has only
   * the name.
   */
  public String diff() throws IOException, InterruptedException {
    return new String(
        git.command("-c", "core.bigFileThreshold=1m", "diff-tree", "-p", "HEAD^", "HEAD")
            .capture()
            .orFail("git diff-tree failed")
            .bytes(),
        UTF_8);
  }

  private Set<String> uncommitted(boolean withModes) throws IOException, InterruptedException {
    String names = git.run("-c", "core.fileMode=" + withModes, "diff", "--name-only", "-z");
    return Stream.of(names.split("\0", -1))
        .filter(name -> !name.isEmpty())
        .collect(Collectors.toCollection(HashSet::new));
  }

  private void commit(String message, Collection<String> paths)
      throws IOException, InterruptedException {
    updateIndex(paths, "--add", "--remove", "--replace");
    git.run("commit", "--quiet", "--allow-empty", "--message", message);
  }

  private void updateIndex(Collection<String> paths, String... options)
      throws IOException, InterruptedException {
    byte[] list =
        paths.stream().map(path -> path + "\0").collect(Collectors.joining()).getBytes(UTF_8);
    git.command(
            Stream.of(List.of("update-index"), List.of(options), List.of("-z", "--stdin"))
                .flatMap(List::stream)
                .toArray(String[]::new))
        .capture(list)
        .orFail("git update-index failed");
  }
}
