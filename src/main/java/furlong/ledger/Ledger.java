package furlong.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.model.Filter;
import furlong.model.ListedRun;
import furlong.model.ListedRuns;
import furlong.model.Measurement;
import furlong.model.RunListing;
import furlong.model.WorkflowRun;
import furlong.support.Unchecked;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.input.TeeInputStream;

/** A store of timing records: one JSON object a line, only ever added to. */
public final class Ledger {
  /** The word for the store in the state directory. */
  static final String DEFAULT = "default";

  private static final String FILE = "timings.jsonl";

  /** GitHub fails to list the jobs of a few runs, which leaves a median as it is. */
  private static final double TOLERABLY_UNREAD = 0.05;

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
   *
   * @return the runs that imports have listed, which take another pass over the file to find
   */
  public Supplier<ListedRuns> read(Consumer<Measurement> each)
      throws IOException, InterruptedException {
    if (OtherFiles.isResultFile(path)) {
      throw new BadInputException(OtherFiles.problem(path).orElseThrow());
    } else if (Files.isRegularFile(path) || !Files.exists(path)) {
      return read(path, each);
    }
    // A pipe cannot be read twice. It is checked as it is copied, so that an endless one fills no
    // disk.
    Path copy = Files.createTempFile("furlong-store", ".jsonl");
    try {
      scan(
          new TeeInputStream(Files.newInputStream(path), Files.newOutputStream(copy), true),
          path,
          warning -> {},
          record -> {});
      ListedRuns listed = read(copy, each).get();
      return () -> listed;
    } finally {
      Files.delete(copy);
    }
  }

  /**
   * Reads the records for a command that sums up their times. A partial import has read the long
   * runs first, so its jobs' times are not the usual ones.
   *
   * @param filter chooses the records that the command uses
   * @param gate whether such jobs are refused, and not only warned of
   */
  public void readTimings(Filter filter, boolean gate, Consumer<Measurement> each)
      throws IOException, InterruptedException {
    Map<String, Set<String>> used = new HashMap<>();
    Supplier<ListedRuns> listings =
        read(
            record -> {
              if (record.job() != null && filter.accepts(record)) {
                used.computeIfAbsent(record.job().run().repository(), unseen -> new HashSet<>())
                    .add(record.job().run().workflowKey());
              }
              each.accept(record);
            });
    if (used.isEmpty()) {
      return;
    }
    ListedRuns listed = listings.get();
    Instant since = requireNonNullElse(filter.sinceTime(), Instant.MIN);
    for (List<WorkflowRun> runs :
        listed.toRead().stream()
            .map(ListedRun::run)
            .filter(
                run ->
                    used.getOrDefault(run.repository(), Set.of()).contains(run.workflowKey())
                        && !requireNonNull(run.createdAt()).isBefore(since))
            .collect(
                groupingBy(
                    run -> run.repository() + " " + run.workflowKey(), TreeMap::new, toList()))
            .values()) {
      List<Instant> unread =
          runs.stream()
              .filter(run -> !listed.isRead(run))
              .map(run -> requireNonNull(run.createdAt()))
              .sorted()
              .toList();
      if (unread.size() > Math.max(1, TOLERABLY_UNREAD * runs.size())) {
        String problem =
            path
                + " has only a sample of the runs of "
                + runs.get(0).repository()
                + ", in which the long ones come first; read the rest with `furlong import --repo "
                + runs.get(0).repository()
                + " --since "
                + LocalDate.ofInstant(unread.get(0), ZoneOffset.UTC)
                + "`, or leave them out with --since";
        if (gate) {
          throw new BadInputException(problem);
        }
        warn.accept(problem);
        return;
      }
    }
  }

  /** The listings of runs that the store itself holds. */
  public List<RunListing> listings() throws IOException {
    return StoredListings.in(path);
  }

  /**
   * The runs that 0.2.0 kept beside the store, each as the record of an empty job, where they had
   * come after their jobs.
   */
  public List<RunListing> lateRuns() throws IOException, InterruptedException {
    Map<String, List<WorkflowRun>> runs = new TreeMap<>();
    Path beside = path.resolveSibling(path.getFileName() + ".late-runs");
    if (Files.exists(beside)) {
      scan(
          Files.newInputStream(beside),
          beside,
          warn,
          record -> {
            if (record.job() != null) {
              WorkflowRun run = record.job().run();
              runs.computeIfAbsent(run.repository(), unseen -> new ArrayList<>()).add(run);
            }
          });
    }
    return runs.entrySet().stream()
        .map(each -> RunListing.of(each.getKey()).withRuns(each.getValue()))
        .toList();
  }

  private Supplier<ListedRuns> read(Path file, Consumer<Measurement> each)
      throws IOException, InterruptedException {
    List<RunListing> late = lateRuns();
    SeenKeys seen = new SeenKeys();
    JobIdentities jobs =
        new JobIdentities(
            () ->
                new ListedRuns(
                    Stream.concat(
                            late.stream(), Unchecked.get(() -> StoredListings.in(file)).stream())
                        .toList()));
    try {
      scan(
          Files.newInputStream(file),
          path,
          warn,
          record -> {
            if (seen.add(record)) {
              each.accept(jobs.settle(record));
            }
          });
    } catch (NoSuchFileException e) {
      // Nothing has been recorded yet.
    }
    return jobs::listed;
  }

  private static void scan(
      InputStream in, Path name, Consumer<String> warn, Consumer<Measurement> each)
      throws IOException, InterruptedException {
    try (in) {
      new Scan(name, each, warn).run(new Blocks(in, Blocks.USUAL_SIZE));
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
