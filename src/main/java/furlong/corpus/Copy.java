package furlong.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.git.Git;
import furlong.suite.TestReport;
import furlong.suite.Tree;
import furlong.suite.WorkingCopy;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One case's own copy of its fixture, in which commands run and are logged. */
final class Copy implements AutoCloseable {
  private static final int TAIL_LINES = 25;

  private final CaseWorkspaces workshop;
  private final Case of;
  private final Path directory;
  private final Log log;

  Copy(CaseWorkspaces workshop, Case of, Path directory, Log log) {
    this.workshop = workshop;
    this.of = of;
    this.directory = directory;
    this.log = log;
  }

  Path directory() {
    return directory;
  }

  /** Makes the case's edits to the files as they are now, and gives the paths that changed. */
  List<String> edit() throws IOException, InterruptedException {
    Tree before = workshop.suite().tree(of.fixture());
    Tree.Changes changes = before.apply(of.scenario().edits()).changesSince(before);
    List<String> paths = new ArrayList<>(changes.deleted());
    paths.addAll(changes.written().keySet());
    // Not the tree's bytes: a selector's setup may have changed a manifest that the case changes
    // too.
    new WorkingCopy(directory).edit(of.scenario().edits());
    log.println("# edited: " + String.join(", ", paths));
    return paths;
  }

  /** Runs the fixture's {@code install}, if it has one, and tells whether it passed. */
  boolean install() throws IOException, InterruptedException {
    String command = of.fixture().install();
    if (workshop.shortcuts().standInForInstall(of, directory)) {
      log.println("# install: its inputs are the unchanged fixture's, so those files are linked");
      return true;
    }
    boolean passed = command == null || run("install", command) == 0;
    if (passed) {
      workshop.shortcuts().afterInstall(of, directory);
    }
    return passed;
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
    return redact(text.strip().lines().findFirst().orElse(""));
  }

  /** A hang or a crash is neither a pass nor a failure, so it is an error of the case. */
  private int run(String step, String command) throws IOException, InterruptedException {
    log.println("$ " + command);
    CaseWorkspaces.Settings settings = workshop.settings();
    Program program =
        Program.of(workshop.environment(), Program.bash(command))
            .in(directory)
            .without(Git::pointsAtRepository)
            .with(workshop.shortcuts().variables(of))
            .timeout(settings.timeout());
    Exit exit;
    try (Job job = program.supervise(log)) {
      exit = job.await();
    }
    int code = exit.code();
    if (exit.timedOut()) {
      throw error(
          step
              + " timed out after "
              + settings.timeout().toSeconds()
              + " s and was killed; --timeout sets the limit");
    }
    log.println("# " + step + " exited with " + code);
    Optional<String> crash = SelectorRun.crash(code);
    if (crash.isPresent()) {
      throw error(step + " " + crash.get());
    }
    return code;
  }

  CaseException error(String message) {
    return new CaseException(message, evidence());
  }

  LogExcerpt evidence() {
    return new LogExcerpt(
        log.file().toString(), log.tail(TAIL_LINES).stream().map(this::redact).toList());
  }

  private String redact(String text) {
    return Secrets.redact(text, workshop.environment());
  }

  @Override
  public void close() throws IOException {
    log.close();
    if (!workshop.settings().keep()) {
      Disk.remove(directory);
    }
  }
}
