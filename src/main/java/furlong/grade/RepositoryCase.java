package furlong.grade;

import furlong.git.Checkout;
import furlong.git.CommitCopy;
import furlong.suite.Claim;
import furlong.suite.Fixture;
import furlong.suite.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * A change to a commit of the user's own repository. That it breaks the tests is only supposed,
 * until a full run shows it.
 */
record RepositoryCase(Checkout checkout, Fixture fixture, String base, String name, Change change)
    implements Case {
  private static final String SUBMODULE = "160000 ";

  /** Changes a copy's files, and gives their paths. */
  interface Change {
    List<String> applyTo(Path directory) throws IOException, InterruptedException;
  }

  /** The commit as it is. */
  static RepositoryCase at(Checkout checkout, Fixture fixture, String commit) {
    return new RepositoryCase(checkout, fixture, commit, Scenario.BASELINE, directory -> List.of());
  }

  /** A case with the same base and this change. */
  RepositoryCase with(FileChange fileChange) {
    return new RepositoryCase(
        checkout,
        fixture,
        base,
        fileChange.id(),
        directory -> {
          fileChange.apply(directory);
          return List.of(fileChange.file());
        });
  }

  /** A commit of the history, on top of its first parent. */
  RepositoryCase replaying(String commit, String parent) {
    return new RepositoryCase(
        checkout,
        fixture,
        parent,
        commit,
        directory -> {
          // A checkout of the commit would undo the selector's setup. The cherry-pick stages its
          // own files, so no path is returned.
          checkout
              .git()
              .run(
                  "-C", directory.toString(), "cherry-pick", "--no-commit", "--mainline=1", commit);
          return List.of();
        });
  }

  @Override
  public String where() {
    return fixture.where();
  }

  @Override
  public Claim claim() {
    return Claim.of(Claim.Expect.FAIL);
  }

  @Override
  public Collection<String> writeBase(Path directory) throws IOException, InterruptedException {
    String index = CommitCopy.of(checkout, base, directory).git().run("ls-files", "-z", "--stage");
    return Stream.of(index.split("\0", -1))
        .filter(entry -> !entry.isEmpty() && !entry.startsWith(SUBMODULE))
        .map(entry -> entry.substring(entry.indexOf('\t') + 1))
        .toList();
  }

  @Override
  public List<String> applyChange(Path directory) throws IOException, InterruptedException {
    return change.applyTo(directory);
  }

  @Override
  public Case unchanged() {
    return at(checkout, fixture, base);
  }

  @Override
  public Case harmless() {
    return new RepositoryCase(
        checkout,
        fixture,
        base,
        "harmless",
        directory -> {
          Path added = Files.createTempFile(directory, "harmless-", ".txt");
          return List.of(directory.relativize(added).toString());
        });
  }
}
