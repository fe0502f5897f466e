package furlong.git;

import furlong.model.PatchedFile;
import furlong.support.input.BadInputException;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.support.process.Exit;
import furlong.support.process.Program;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A throwaway copy of a commit in which a command or a diff changes files. */
public final class EditedCopy implements Closeable {
  private static final int MOST_FILES = 100;
  private static final int MOST_BYTES = 10 << 20;

  private final Environment environment;
  private final Checkout checkout;
  private final String commit;
  private final Path directory;
  private final Git git;

  public EditedCopy(Checkout checkout, String commit) throws IOException {
    this.environment = checkout.environment();
    this.checkout = checkout;
    this.commit = commit;
    this.directory =
        Files.createTempDirectory(Disk.privateDirectory(environment.cacheDirectory()), "edit-");
    this.git = new Git(environment, directory);
  }

  /**
   * Runs the command at the top of the copy, and gives the files that it leaves, less those that
   * git ignores.
   */
  public Snapshot edit(String command) throws IOException, InterruptedException {
    CommitCopy.of(checkout, commit, directory);
    Exit exit =
        Program.of(environment, Program.bash(command))
            .in(directory)
            .without(Git::pointsAtRepository)
            .stream(InputStream.nullInputStream(), environment.err(), environment.err());
    if (!exit.succeeded()) {
      throw new BadInputException(
          "the --edit command exited with "
              + exit.code()
              + "; it runs in bash, at the top of a fresh copy of the commit");
    }
    return files();
  }

  /** Applies a diff to the copy, and gives the files that it leaves. */
  public Snapshot patch(PatchFile patch) throws IOException, InterruptedException {
    CommitCopy.of(checkout, commit, directory);
    patch.apply(git, "the raced commit", "race a commit that lacks it");
    return files();
  }

  private Snapshot files() throws IOException, InterruptedException {
    git.run("add", "--all");
    return new Snapshot(git, git.run("write-tree"));
  }

  /** How the edited files differ from the commit's. */
  public List<PatchedFile> changes(Snapshot edited) throws IOException, InterruptedException {
    // Each change is ":old-mode new-mode old-id new-id status", then its path.
    String[] fields =
        git.run("diff-tree", "-r", "-z", "--no-renames", commit, edited.tree()).split("\0", -1);
    if (fields.length < 2) {
      throw new BadInputException(
          "the edit changed no file, so there is nothing to race; files that git ignores do not count");
    }
    List<PatchedFile> changes = new ArrayList<>();
    long size = 0;
    for (int i = 0; i + 1 < fields.length; i += 2) {
      String[] change = fields[i].substring(1).split(" ", -1);
      String path = fields[i + 1];
      if (change[4].equals("D")) {
        changes.add(new PatchedFile(path, change[0], null));
        continue;
      }
      if (change[1].equals("160000")) {
        throw new BadInputException(
            "the edit changed the submodule " + path + "; only files can be raced");
      }
      size += Long.parseLong(git.run("cat-file", "-s", change[3]));
      if (size > MOST_BYTES || changes.size() >= MOST_FILES) {
        throw new BadInputException(
            "the edit changed more than the limit of "
                + MOST_FILES
                + " files or 10 MiB, at "
                + path
                + "; have it remove what it builds or installs");
      }
      changes.add(
          new PatchedFile(
              path,
              change[1],
              Base64.getEncoder().encodeToString(edited.read(path).orElseThrow())));
    }
    return changes;
  }

  @Override
  public void close() throws IOException {
    Disk.remove(directory);
  }
}
