package furlong.grade;

import static java.util.Objects.requireNonNull;

import furlong.suite.Selector;
import furlong.support.process.Exit;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the user's repository, installed once, that runs one command on change after change.
 */
final class PreparedCopy implements AutoCloseable {
  private final CaseWorkspaces workspaces;
  private final String purpose;
  private final Copy copy;
  private final PullRequestJob job;
  private @Nullable SavedDirectory prepared;
  private boolean used;

  /**
   * How a job ended. The command is known to work, so a missing script or a crash is a red too.
   *
   * @param command its exit, unless the install failed first
   */
  record JobResult(@Nullable Exit command, LogExcerpt evidence) {
    boolean green() {
      return command != null && command.succeeded();
    }
  }

  /**
   * Copies and installs the project. If that fails, what is left on disk is removed with the
   * workspaces.
   */
  PreparedCopy(CaseWorkspaces workspaces, String purpose, Case base, Selector.Entry entry)
      throws IOException, InterruptedException {
    this.workspaces = workspaces;
    this.purpose = purpose;
    this.copy = workspaces.copy(purpose, base);
    this.job = new PullRequestJob(workspaces.environment(), copy, entry);
    job.prime();
  }

  /**
   * Saves the copy as it is, so that each run starts from here and sees nothing of the run before.
   *
   * @return the directory with the saved files
   */
  Path save() throws IOException {
    Path saved = copy.directory().resolveSibling(".saved");
    prepared = new SavedDirectory(copy.directory(), saved);
    return saved;
  }

  /** Runs the job on a case, for which a hang is an error. */
  JobResult run(Case each) throws IOException, InterruptedException {
    Exit exit = install(each) ? copy.runToEnd(purpose, job.prepareCommand()) : null;
    return new JobResult(exit, copy.evidence());
  }

  /** Runs the job on a case, and kills its command if that takes longer than this. */
  JobResult runWithin(Case each, Duration timeout) throws IOException, InterruptedException {
    Exit exit = install(each) ? copy.runWithin(purpose, job.prepareCommand(), timeout) : null;
    return new JobResult(exit, copy.evidence());
  }

  /** Commits the case's change in the restored copy, and tells whether it installs. */
  private boolean install(Case each) throws IOException, InterruptedException {
    if (used) {
      requireNonNull(prepared, "a copy that is not saved runs once").restore();
    }
    used = true;
    copy.turnTo(each, workspaces.log(purpose, each));
    job.commitChange();
    String install = each.fixture().install();
    return install == null || copy.runToEnd("install", install).succeeded();
  }

  /** The diff of the change that was run last. */
  String diff() throws IOException, InterruptedException {
    return Secrets.of(workspaces.environment()).conceal(job.diff());
  }

  @Override
  public void close() throws IOException {
    copy.close();
  }
}
