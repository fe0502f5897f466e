package furlong.ledger;

import furlong.model.Measurement;
import furlong.model.WorkflowRun;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** A store of timing records: one JSON object a line, only ever added to. */
public final class Ledger {
  /** The word for the store in the state directory. */
  static final String DEFAULT = "default";

  private static final String FILE = "timings.jsonl";

  private final Path path;
  private final Consumer<String> warn;

  public Ledger(Path path, Consumer<String> warn) {
    this.path = path;
    this.warn = warn;
  }

  /** The store that the user named: {@code default} or a path. Warnings go to stderr. */
  public static Ledger named(String store, Environment environment) {
    String word = store.strip();
    if (word.isEmpty() || word.equalsIgnoreCase("off")) {
      throw new BadInputException(
          "--store is \"" + store + "\", but must be \"default\" or the path of a JSONL file");
    }
    Path path =
        word.equalsIgnoreCase(DEFAULT)
            ? environment.stateDirectory().resolve(FILE)
            : environment.resolve(Path.of(word));
    if (Files.isDirectory(path)) {
      throw new BadInputException(
          path + " is a directory, but a store is a file, such as " + path.resolve(FILE));
    }
    return new Ledger(path, warning -> environment.err().println("warning: " + warning));
  }

  /**
   * The store that the user named, for a command that only reads. If the default store is empty and
   * crabbox has one, the user is told where crabbox's is.
   */
  public static Ledger toRead(String store, Environment environment) {
    Ledger ledger = named(store, environment);
    Path theirs = environment.stateDirectory("crabbox").resolve(FILE);
    if (store.strip().equalsIgnoreCase(DEFAULT)
        && ledger.path.toFile().length() == 0
        && Files.isRegularFile(theirs)) {
      environment
          .err()
          .println(
              "Furlong's store is empty, but crabbox has one. Read it with --store "
                  + Words.quote(theirs.toString()));
    }
    return ledger;
  }

  public Path path() {
    return path;
  }

  /**
   * Checks every line, and hands over each record in the file's order, one at a time but on any
   * thread. A missing file is empty. A record that was cut short is skipped with a warning; any
   * other invalid line is bad input. Stores may have been joined, so an attempt or a job is handed
   * over only the first time.
   */
  public void read(Consumer<Measurement> each) throws IOException, InterruptedException {
    if (OtherFiles.isResultFile(path)) {
      throw new BadInputException(OtherFiles.problem(path).orElseThrow());
    }
    SeenKeys seen = new SeenKeys();
    JobIdentities jobs = new JobIdentities(new LateRuns(path, warn).byId());
    readAsStored(
        record -> {
          if (seen.add(record)) {
            each.accept(jobs.settle(record));
          }
        });
  }

  /**
   * Keeps what has become known of runs whose jobs are stored already, and gives the number of runs
   * for which that was new.
   */
  public int describe(List<WorkflowRun> runs) throws IOException, InterruptedException {
    return runs.isEmpty() ? 0 : new LateRuns(path, warn).add(runs);
  }

  void readAsStored(Consumer<Measurement> each) throws IOException, InterruptedException {
    try (InputStream in = Files.newInputStream(path)) {
      new Scan(path, each, warn).run(new Blocks(in, Blocks.USUAL_SIZE));
    } catch (NoSuchFileException e) {
      // Nothing has been recorded yet.
    }
  }

  /**
   * Makes the store if need be, and refuses one that cannot be written, before there is anything to
   * lose.
   */
  public void checkWritable() throws IOException, InterruptedException {
    lock().close();
  }

  /** Adds records, which are on the disk when this returns. If it fails, it adds none. */
  public void append(List<Measurement> records) throws IOException, InterruptedException {
    try (LockedLedger locked = lock()) {
      locked.append(records);
    }
  }

  /** Waits until no other Furlong is writing, and keeps them out until the result is closed. */
  public LockedLedger lock() throws IOException, InterruptedException {
    return LockedLedger.open(path, warn);
  }
}
