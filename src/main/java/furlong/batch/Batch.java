package furlong.batch;

import furlong.batch.journal.Event;
import furlong.batch.journal.Journal;
import furlong.batch.journal.Slot;
import furlong.batch.plan.CostLimit;
import furlong.batch.plan.Plan;
import furlong.batch.plan.Work;
import furlong.batch.plan.Workload;
import furlong.model.Measurement;
import furlong.model.Results;
import furlong.model.WarmUp;
import furlong.support.input.BadInputException;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.support.process.FileMutex;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One batch's directory, held by this process alone. A new batch keeps nothing on disk until {@link
 * #persist}. So a batch that is refused before it starts leaves nothing behind, and a single local
 * command does not pay for a journal.
 */
public final class Batch implements Notes, AutoCloseable {
  /**
   * Begins the names of notes that are about the batch itself, and not about something that a
   * driver holds.
   */
  static final String OWN_NOTE = "batch/";

  /** The note that opens a completed batch for more rounds. */
  static final String CONTINUED = OWN_NOTE + "continued";

  private static final String SCRATCH = "scratch";
  private static final String JOURNAL = "journal.jsonl";
  private static final String LOCK = "lock";

  private final String id;
  private final Path directory;
  private final JournalState journalState;
  private Secrets secrets;
  private final List<Workload> warmUps;
  private final List<Event> unwritten = new ArrayList<>();
  private @Nullable FileMutex lock;
  private @Nullable Journal journal;

  private Batch(String id, Path directory, JournalState journalState, Secrets secrets) {
    this.secrets = secrets;
    this.id = id;
    this.directory = directory;
    this.journalState = journalState;
    this.warmUps = plan().warmUps();
  }

  /** A new batch's id: the time in UTC, and six random hexadecimal digits. */
  public static String newId(Environment environment) {
    String time =
        environment
            .pacer()
            .now()
            .toString()
            .substring(0, 19)
            .replace("-", "")
            .replace(":", "")
            .replace('T', '-');
    return time + "-" + HexFormat.of().toHexDigits(new Random().nextInt()).substring(2);
  }

  static Batch create(Environment environment, String id, Plan plan) {
    JournalState journalState = new JournalState();
    journalState.plan(environment.pacer().now(), plan);
    return new Batch(
        id, root(environment).resolve(id), journalState, plan.work().secrets(environment));
  }

  /** Takes over a batch from its journal; empty if another process is running it. */
  public static Optional<Batch> open(Environment environment, String id) throws IOException {
    Path directory = root(environment).resolve(id);
    FileMutex lock = tryLock(directory);
    if (lock == null) {
      return Optional.empty();
    }
    try {
      JournalState journalState = new JournalState();
      Journal.read(directory.resolve(JOURNAL), Secrets.of(environment), journalState::add);
      if (journalState.isEmpty()) {
        throw new BadInputException(
            "batch " + id + " was stopped before it began; run its command again");
      }
      Secrets secrets = journalState.planned().plan().work().secrets(environment);
      Batch batch = new Batch(id, directory, journalState, secrets);
      batch.lock = lock;
      batch.journal = new Journal(directory.resolve(JOURNAL));
      return Optional.of(batch);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** The ids of this user's batches, in the order in which their journals were last written. */
  public static List<String> ids(Environment environment) throws IOException {
    if (!Files.isDirectory(root(environment))) {
      return List.of();
    }
    try (Stream<Path> directories = Files.list(root(environment))) {
      return directories
          .map(directory -> directory.resolve(JOURNAL).toFile())
          .filter(journal -> journal.length() > 0)
          .map(journal -> Map.entry(journal.getParentFile().getName(), journal.lastModified()))
          .sorted(
              Map.Entry.<String, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
          .map(Map.Entry::getKey)
          .toList();
    }
  }

  /**
   * The directories of the batches that were killed as they got ready, such as while commits were
   * copied. No journal names what they hold.
   */
  public static List<Path> killedEarly(Environment environment) throws IOException {
    if (!Files.isDirectory(root(environment))) {
      return List.of();
    }
    try (Stream<Path> directories = Files.list(root(environment))) {
      return directories
          .filter(
              each ->
                  Files.exists(each.resolve(SCRATCH))
                      && each.resolve(JOURNAL).toFile().length() == 0)
          .filter(each -> !isLive(environment, String.valueOf(each.getFileName())))
          .sorted()
          .toList();
    }
  }

  public static boolean isCompleted(Environment environment, String id) throws IOException {
    return Journal.isCompleted(root(environment).resolve(id).resolve(JOURNAL));
  }

  /** Whether a process on this machine is running the batch now. */
  public static boolean isLive(Environment environment, String id) {
    if (!id.matches("[0-9a-z-]+") || !Files.isDirectory(root(environment).resolve(id))) {
      return false;
    }
    try (FileMutex lock = tryLock(root(environment).resolve(id))) {
      return lock == null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path root(Environment environment) {
    return environment.stateDirectory().resolve("batches");
  }

  private static @Nullable FileMutex tryLock(Path directory) throws IOException {
    return FileMutex.tryLock(directory.resolve(LOCK));
  }

  public String id() {
    return id;
  }

  public Plan plan() {
    return journalState.planned().plan();
  }

  Path directory() {
    return directory;
  }

  Path scratch() {
    return directory.resolve(SCRATCH);
  }

  /**
   * Finds the secrets that the arms' variables held, which running needs and clearing up does not.
   */
  public void recallSecrets(Environment environment) throws IOException {
    journalState.plan(plannedAt(), BatchSecrets.withArmsVariables(plan(), environment));
    secrets = plan().work().secrets(environment);
  }

  /** Replaces where the results go and how much may be spent. */
  public void amend(@Nullable String out, @Nullable CostLimit maxCost) throws IOException {
    Plan plan = plan().withOut(out).withMaxCost(maxCost);
    write(new Event.Planned(Event.FORMAT, plannedAt(), plan));
  }

  /** Lets a completed batch run more rounds, under this plan. */
  void reopen(Plan plan) throws IOException {
    write(new Event.Planned(Event.FORMAT, plannedAt(), plan));
    write(new Event.Noted(CONTINUED, String.valueOf(roundsRun())));
  }

  /** The measurements so far, warm-ups aside, in the order in which they finished. */
  List<Measurement> measurements() {
    return journalState.finished().entrySet().stream()
        .filter(attempt -> attempt.getKey().round() > 0)
        .flatMap(attempt -> attempt.getValue().measurements().stream())
        .toList();
  }

  int roundsRun() {
    return journalState.finished().keySet().stream().mapToInt(Slot::round).max().orElse(0);
  }

  /** The results so far. They say so unless the batch has run {@code whole}. */
  Results results(boolean whole) {
    List<String> notes = new ArrayList<>(plan().notes());
    notes.addAll(startingWith(Notes.CAVEAT).values());
    if (!whole) {
      notes.add(Results.STOPPED);
    }
    return new Results(
        LocalDate.ofInstant(plannedAt(), ZoneOffset.UTC),
        plan().label(),
        MeasuredCode.source(this),
        plan().design(),
        notes,
        measurements(),
        finishedWarmUps(),
        raceFacts());
  }

  private List<WarmUp> finishedWarmUps() {
    return journalState.finished().entrySet().stream()
        .filter(attempt -> attempt.getKey().round() == 0)
        .map(attempt -> WarmUp.of(attempt.getValue().measurements().get(0)))
        .toList();
  }

  /** Whether any attempt failed, warm-ups included. */
  boolean hasFailures() {
    return journalState.finished().values().stream()
        .anyMatch(attempt -> !attempt.measurements().get(0).succeeded());
  }

  int attemptsFinished() {
    return journalState.finished().size();
  }

  Instant plannedAt() {
    return journalState.planned().at();
  }

  synchronized boolean isPersisted() {
    return journal != null;
  }

  /** Makes the batch's directory and locks it, so that {@code clean} knows whether it is in use. */
  synchronized void claim() throws IOException {
    if (lock == null) {
      if (!Disk.canWriteIn(directory)) {
        throw new BadInputException(
            "cannot keep a journal in "
                + directory
                + "; change the permissions, or set XDG_STATE_HOME to a writable directory");
      }
      Disk.privateDirectory(directory);
      lock = tryLock(directory);
    }
  }

  /** Starts the journal on disk. From here on, every event is written as it happens. */
  synchronized void persist() throws IOException {
    if (journal == null) {
      claim();
      journal = new Journal(directory.resolve(JOURNAL));
      unwritten.add(0, new Event.Planned(Event.FORMAT, plannedAt(), plan()));
    }
    if (!unwritten.isEmpty()) {
      journal.append(unwritten, secrets);
      unwritten.clear();
    }
  }

  /** Marks the batch as one that {@code resume} and {@code clean} have nothing more to do for. */
  void complete() throws IOException {
    write(new Event.Completed());
  }

  @Override
  public synchronized void put(String name, String value) throws IOException {
    write(new Event.Noted(name, value));
    persist();
  }

  @Override
  public void remove(String name) throws IOException {
    if (journalState.notes().containsKey(name)) {
      write(new Event.Noted(name, null));
    }
  }

  @Override
  public SortedMap<String, String> startingWith(String prefix) {
    return new TreeMap<>(journalState.notes().subMap(prefix, prefix + Character.MAX_VALUE));
  }

  @Override
  public Optional<String> get(String name) {
    return Optional.ofNullable(journalState.notes().get(name));
  }

  /**
   * Adds an event to the journal. If the disk refuses the event, it is kept and written with the
   * next event that the disk takes.
   */
  synchronized void write(Event event) throws IOException {
    journalState.add(event);
    unwritten.add(event);
    if (journal != null) {
      try {
        persist();
      } catch (IOException e) {
        throw new IOException(
            "cannot write the journal in "
                + directory
                + ": "
                + e.getMessage()
                + "; free some space",
            e);
      }
    }
  }

  Secrets secrets() {
    return secrets;
  }

  JournalState journalState() {
    return journalState;
  }

  Attempt attempt(String key) {
    return attempt(key, journalState.start(key).slot());
  }

  Attempt attempt(String key, Slot slot) {
    Work work = plan().work();
    return new Attempt(
        key,
        work.arms().get(slot.arm()),
        (slot.round() == 0 ? warmUps : work.workloads()).get(slot.workload()),
        slot.round());
  }

  @Override
  public synchronized void close() throws IOException {
    Journal open = journal;
    FileMutex held = lock;
    try (held;
        open) {
      if (open == null && !Files.exists(directory.resolve(JOURNAL))) {
        Disk.remove(directory);
      }
      journal = null;
      lock = null;
    }
  }
}
