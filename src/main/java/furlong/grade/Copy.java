package furlong.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.git.Git;
import furlong.suite.TestReport;
import furlong.support.process.Disk;
import furlong.support.process.Exit;
import furlong.support.process.Job;
import furlong.support.process.Log;
import furlong.support.process.Program;
import furlong.support.process.Secrets;
import furlong.support.process.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One case's own copy of its fixture, in which commands run and are logged. */
final class Copy implements AutoCloseable {
  /** Begins the line of a log that lists the changed files. */
  static final String EDITED = "# edited: ";

  private static final int TAIL_LINES = 25;

  private final CaseWorkspaces workspaces;
  private final Path directory;
  private final Collection<String> files;
  private Case of;
  private Log log;

  Copy(CaseWorkspaces workspaces, Case of, Path directory, Collection<String> files, Log log) {
    this.workspaces = workspaces;
    this.of = of;
    this.directory = directory;
    this.files = files;
    this.log = log;
  }

  Path directory() {
    return directory;
  }

  /** The paths of the project's own files, before the change. */
  Collection<String> files() {
    return files;
  }

  /** Makes this the copy of another case of the same base, with a log of its own. */
  void turnTo(Case next, Log itsLog) throws IOException {
    log.close();
    of = next;
    log = itsLog;
  }

  /** Makes the case's edits to the files as they are now, and gives the paths that changed. */
  List<String> edit() throws IOException, InterruptedException {
    List<String> paths = of.applyChange(directory);
    log.println(EDITED + String.join(", ", paths));
    return paths;
  }

  /** Runs the fixture's {@code install}, if it has one, and tells whether it passed. */
  boolean install() throws IOException, InterruptedException {
    String command = of.fixture().install();
    return command == null || run("install", command) == 0;
  }

  void mustInstall() throws IOException, InterruptedException {
    if (!install()) {
      throw error("install failed");
    }
  }

  /** Runs a command that must pass. */
  void must(String step, String command) throws IOException, InterruptedException {
    int code = run(step, command);
    if (code != 0) {
      throw error(step + " failed with exit code " + code);
    }
  }

  /** Runs tests, once any older report is gone, and gives the exit code. */
  int test(String step, String command, @Nullable TestReport report)
      throws IOException, InterruptedException {
    if (report != null) {
      new ReportFiles(directory, report).delete();
    }
    return run(step, command);
  }

  /** What the last tests reported, unless they wrote no report. */
  Optional<TestResults> units(@Nullable TestReport report) throws IOException {
    try {
      return report == null
          ? Optional.empty()
          : new ReportFiles(directory, report).read(directory.toString());
    } catch (CaseException malformed) {
      throw error(malformed.reason());
    }
  }

  /** The first line that a command prints. */
  String ask(String step, String command) throws IOException, InterruptedException {
    Path answer = directory.resolveSibling(step + ".txt");
    must(step, "{ " + command + "\n} > " + Words.quote(answer.toString()));
    String text = new String(Files.readAllBytes(answer), UTF_8);
    return Secrets.redact(text.strip().lines().findFirst().orElse(""), workspaces.environment());
  }

  /**
   * Runs a command and gives its exit code. A hang or a crash is neither a pass nor a failure, so
   * it is an error of the case.
   */
  private int run(String step, String command) throws IOException, InterruptedException {
    int code = runToEnd(step, command).code();
    Optional<String> crash = SelectorRun.crash(code);
    if (crash.isPresent()) {
      throw error(step + " " + crash.get());
    }
    return code;
  }

  /** Runs a command that may end in any way but a hang. */
  Exit runToEnd(String step, String command) throws IOException, InterruptedException {
    Duration timeout = workspaces.timeout();
    Exit exit = runWithin(step, command, timeout);
    if (exit.timedOut()) {
      throw error(
          step
              + " timed out after "
              + timeout.toSeconds()
              + " s and was killed; --timeout sets the limit");
    }
    return exit;
  }

  /** Runs a command, and kills it if it takes longer than this. */
  Exit runWithin(String step, String command, Duration timeout)
      throws IOException, InterruptedException {
    log.println("$ " + command);
    Program program =
        Program.of(workspaces.environment(), Program.bash(command))
            .in(directory)
            .without(Git::pointsAtRepository)
            .with(workspaces.variables(of.fixture()))
            .timeout(timeout);
    Exit exit;
    try (Job job = program.supervise(log)) {
      exit = job.await();
    }
    if (!exit.timedOut()) {
      log.println("# " + step + " exited with " + exit.code());
    }
    return exit;
  }

  CaseException error(String message) {
    return new CaseException(message, evidence());
  }

  LogExcerpt evidence() {
    return new LogExcerpt(log.file().toString(), log.tail(TAIL_LINES));
  }

  @Override
  public void close() throws IOException {
    log.close();
    if (!workspaces.settings().keep()) {
      Disk.remove(directory);
    }
  }
}
