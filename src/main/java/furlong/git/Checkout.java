package furlong.git;

import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A git repository of the user's, with its working files at {@code root}. Furlong only ever reads
 * it.
 */
public record Checkout(Git git, Path root) {
  public Checkout(Environment environment, Path root) {
    this(new Git(environment, root), root);
  }

  /** The checkout that holds the directory; empty outside any, or without git. */
  public static Optional<Checkout> around(Path directory, Environment environment)
      throws IOException, InterruptedException {
    return new Git(environment, directory)
        .ask("rev-parse", "--show-toplevel")
        .map(root -> new Checkout(environment, Path.of(root)));
  }

  /**
   * The checkout that the user stands in.
   *
   * @param command what needs one, for the error if there is none
   */
  public static Checkout current(Environment environment, String command)
      throws IOException, InterruptedException {
    return around(environment.directory(), environment)
        .orElseThrow(
            () ->
                new BadInputException(
                    environment.directory()
                        + " is in no git checkout; run "
                        + command
                        + " in a clone of the repository, with git on PATH"));
  }

  Environment environment() {
    return git.environment();
  }

  /** The id of the commit that a branch, tag or other revision names, here or else on origin. */
  public Optional<String> commit(String revision) throws IOException, InterruptedException {
    for (String name : List.of(revision, "origin/" + revision)) {
      Optional<String> commit =
          git().ask("rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{commit}");
      if (commit.isPresent()) {
        return commit;
      }
    }
    return Optional.empty();
  }

  /** Whether it has any of these commits, which are given by their whole ids. */
  public boolean hasAny(List<String> commits) throws IOException, InterruptedException {
    Stream<String> ids = commits.stream().filter(id -> id.matches("\\p{XDigit}{40,64}"));
    return git.ask(
            Stream.concat(Stream.of("rev-list", "--no-walk", "--ignore-missing"), ids)
                .toArray(String[]::new))
        .filter(found -> !found.isEmpty())
        .isPresent();
  }

  /** Whether a tracked file differs from HEAD's. */
  public boolean hasUncommittedChanges() throws IOException, InterruptedException {
    // Left to itself, status rewrites the index.
    return !git.run("--no-optional-locks", "status", "--porcelain", "--untracked-files=no")
        .isEmpty();
  }

  /**
   * The commit's first parent, or the commit itself if it has none. The parent is read from the
   * commit's own text, which names it even in a shallow clone.
   */
  public String parent(String commit) throws IOException, InterruptedException {
    return git.run("cat-file", "commit", commit)
        .lines()
        .takeWhile(line -> !line.isEmpty())
        .filter(line -> line.startsWith("parent "))
        .map(line -> line.substring("parent ".length()))
        .findFirst()
        .orElse(commit);
  }

  /**
   * The default branch as the clone recorded it, or else the only one of the usual names that the
   * clone has a branch of.
   */
  public Optional<String> defaultBranch() throws IOException, InterruptedException {
    Optional<String> recorded = git.ask("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD");
    if (recorded.isPresent()) {
      return recorded.map(ref -> ref.replaceFirst("^refs/remotes/origin/", ""));
    }
    List<String> usual =
        git.run("for-each-ref", "--format=%(refname)", "refs/heads/ma*", "refs/remotes/origin/ma*")
            .lines()
            .map(ref -> ref.substring(ref.lastIndexOf('/') + 1))
            .filter(List.of("main", "master")::contains)
            .distinct()
            .toList();
    return usual.size() == 1 ? Optional.of(usual.get(0)) : Optional.empty();
  }

  /** Whether the file in the working directory is not the commit's. */
  public boolean differs(String path, String commit) throws IOException, InterruptedException {
    return !git.ask("hash-object", "--", path).equals(git.ask("rev-parse", commit + ":" + path));
  }

  /**
   * Where a directory is within the checkout: empty at the top, or else a path that ends in a
   * slash.
   */
  public String prefix(Path directory) throws IOException {
    String prefix = root.toRealPath().relativize(directory.toRealPath()).toString();
    return prefix.isEmpty() ? "" : prefix + "/";
  }

  /** One of git's own files, such as {@code objects}, wherever this checkout keeps it. */
  Path gitFile(String name) throws IOException, InterruptedException {
    return root.resolve(git().run("rev-parse", "--git-path", name));
  }
}
