package furlong.batch;

import furlong.batch.plan.Plan;
import furlong.git.Checkout;
import furlong.git.CheckoutChanges;
import furlong.git.FileNames;
import furlong.model.Arm;
import furlong.model.Measurement;
import furlong.model.Variant;
import furlong.support.input.BadInputException;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Stops a batch when the user's checkout changes under it, because later rounds would then measure
 * other code. An arm that runs in a copy is checked only when the batch resumes. An arm that runs
 * in the checkout itself is also checked after each attempt.
 *
 * <p>The hard part is that the measured command writes files too, and nothing tells its output from
 * a user's edit. So the guard notes how the checkout differs from its commit when the batch begins,
 * and takes the first round as a sample of what the command writes. For {@code bench run --repeats
 * 5 -- make}:
 *
 * <ul>
 *   <li>If {@code a.out} appears in round 1, the command makes files, and new untracked files are
 *       ignored from then on. If the first new file appears in round 3, the batch stops.
 *   <li>If the untracked {@code build.log} changes in round 1, it is taken for output. Being text,
 *       it may be an edit instead, so it is a {@link Doubt}: if the arm's next attempt does not
 *       write it again, the batch stops.
 *   <li>If the tracked {@code main.c} changes, the batch stops in any round. Only {@code ab}'s
 *       {@code --setup} and {@code --prepare} may edit a tracked file, which they must do in round
 *       1.
 * </ul>
 *
 * <p>Files that git ignores are never looked at. What the guard has learnt is saved beside the
 * journal, so that it also holds for a resumed batch.
 */
final class CheckoutGuard {
  private static final String OUTPUT = "output";

  /** The entry under this name is present once the command is known to make new files. */
  private static final String NEW_FILES = "new";

  private static final String HEAD = "./" + CheckoutChanges.HEAD;
  private static final String TRACKED = "tracked ";
  private static final Pattern EDITORS_OWN = Pattern.compile("/[.#][^/]*$|~$");
  private static final int MOST_NAMED = 3;

  private final Batch batch;
  private final CheckoutChanges changes;
  private final List<Path> ownFiles = new ArrayList<>();

  /**
   * For each file that differed from the commit when the batch began, its digest, or {@link
   * #OUTPUT} once the command is known to write it.
   */
  private final Properties expected = new Properties();

  private final List<Doubt> doubts = new ArrayList<>();

  /**
   * A text file that changed during an arm's first round, so that either the command or the user
   * wrote it.
   *
   * @param was the file's digest when the batch began
   * @param version the file's version after that attempt, which any further write changes
   */
  private record Doubt(String name, String was, String arm, String version) {}

  private CheckoutGuard(Batch batch, Checkout checkout, Environment environment)
      throws IOException {
    this.batch = batch;
    this.changes = new CheckoutChanges(checkout);
    ownFiles.addAll(
        List.of(real(environment.stateDirectory()), real(environment.cacheDirectory())));
    Plan.Ledger ledger = batch.plan().ledger();
    if (ledger != null) {
      ownFiles.add(real(Path.of(ledger.store())));
    }
    String results = batch.plan().out();
    if (results != null) {
      ownFiles.add(real(Path.of(results)));
    }
  }

  /**
   * Notes the checkout's state for a new batch, or refuses to resume a batch in a changed checkout.
   * There is no guard if the batch does not measure a checkout's working files.
   */
  static Optional<CheckoutGuard> begin(Batch batch, Environment environment)
      throws IOException, InterruptedException {
    Optional<String> directory = workingTreeOf(batch.plan());
    if (directory.isEmpty() || batch.plan().needsNoJournal()) {
      return Optional.empty();
    }
    if (!Files.isDirectory(Path.of(directory.get()))) {
      throw new BadInputException(
          "batch "
              + batch.id()
              + " ran in "
              + directory.get()
              + ", which is gone; start a new batch");
    }
    Optional<Checkout> checkout = Checkout.around(Path.of(directory.get()), environment);
    if (checkout.isEmpty()) {
      return Optional.empty();
    }
    CheckoutGuard guard = new CheckoutGuard(batch, checkout.get(), environment);
    guard.recall();
    return Optional.of(guard);
  }

  /** The directory in which the user ran Furlong, if some arm runs the files there as they are. */
  static Optional<String> workingTreeOf(Plan plan) {
    return plan.work()
        .task()
        .userDirectory()
        .filter(any -> plan.work().arms().stream().anyMatch(CheckoutGuard::usesWorkingTree));
  }

  /** Throws if the attempt may have run other code than the batch began with. */
  void confirm(Attempt attempt) throws IOException, InterruptedException {
    Plan plan = batch.plan();
    if (runsInPlace(attempt.arm()) && plan.attemptsPerArm() * plan.work().arms().size() > 1) {
      settleDoubts(attempt.arm().name());
      refuseChanges(
          attempt.arm().name(),
          attempt.round() <= 1,
          "during an attempt on "
              + attempt.arm().name()
              + ", which is not counted. A local arm runs in the checkout itself, so later rounds would measure other code."
              + " Undo the change and resume, or start a new batch. If the command made the change, it must put the file back, or git must ignore it");
    }
  }

  /** Saves the expected state of the checkout beside the journal. */
  void save() throws IOException {
    Disk.write(file(), true, out -> expected.store(out, null));
  }

  private void recall() throws IOException, InterruptedException {
    if (Files.exists(file())) {
      try (InputStream in = Files.newInputStream(file())) {
        expected.load(in);
      }
    } else {
      for (Map.Entry<String, Boolean> change : changes.list().entrySet()) {
        String digest = changes.digest(change.getKey());
        // An empty untracked file counts as output, because the shell may just have made it for
        // Furlong's own output.
        boolean blank = !change.getValue() && digest.equals(CheckoutChanges.EMPTY);
        expected.setProperty(
            change.getKey(), blank ? OUTPUT : (change.getValue() ? TRACKED : "") + digest);
      }
    }
    if (batch.isPersisted()) {
      String commit = batch.plan().source().baseCommit();
      if (!Files.exists(file()) && commit.matches("\\p{XDigit}{40,}")) {
        expected.setProperty(HEAD, TRACKED + commit);
      }
      Set<String> measured =
          batch.measurements().stream().map(Measurement::arm).collect(Collectors.toSet());
      refuseChanges(
          "",
          batch.plan().work().arms().stream()
              .anyMatch(arm -> runsInPlace(arm) && !measured.contains(arm.name())),
          "since batch "
              + batch.id()
              + " began, so its rounds would not compare; undo the change, or start a new batch");
    }
  }

  private void refuseChanges(String arm, boolean firstRound, String why)
      throws IOException, InterruptedException {
    boolean mayEditSources = batch.plan().work().task().mayEditSources();
    Map<String, Boolean> now = changes.list();
    Set<String> names = new TreeSet<>(now.keySet());
    expected.stringPropertyNames().stream()
        .filter(name -> !name.equals(NEW_FILES))
        .forEach(names::add);
    Object before = expected.clone();
    List<String> edited = new ArrayList<>();
    for (String name : names) {
      String was = expected.getProperty(name);
      boolean tracked = now.getOrDefault(name, false) || (was != null && was.startsWith(TRACKED));
      if (!hasChanged(name, was, tracked)) {
        continue;
      }
      if (!firstRound || (tracked && (!mayEditSources || name.equals(HEAD)))) {
        edited.add(name);
      } else if (was == null && !tracked) {
        expected.setProperty(NEW_FILES, OUTPUT);
      } else {
        expected.setProperty(name, OUTPUT);
        if (was != null && !mayEditSources && changes.isText(name)) {
          doubts.add(new Doubt(name, was, arm, changes.version(name)));
        }
      }
    }
    if (!edited.isEmpty()) {
      throw new BadInputException("the checkout changed (" + describe(edited) + ") " + why);
    }
    if (!expected.equals(before)) {
      save();
    }
  }

  /**
   * Decides the arm's doubtful files. A file that the arm did not write a second time was edited by
   * the user, and so counts as changed again.
   */
  private void settleDoubts(String arm) throws IOException {
    for (Doubt doubt : doubts) {
      if (doubt.arm().equals(arm) && doubt.version().equals(changes.version(doubt.name()))) {
        expected.setProperty(doubt.name(), TRACKED + doubt.was());
        save();
      }
    }
    doubts.removeIf(doubt -> doubt.arm().equals(arm));
  }

  private boolean hasChanged(String name, @Nullable String was, boolean tracked)
      throws IOException {
    if (OUTPUT.equals(was) || ownFiles.stream().anyMatch(changes.path(name)::startsWith)) {
      return false;
    }
    if (was != null) {
      return !was.replace(TRACKED, "").equals(changes.digest(name));
    }
    return tracked
        || !(expected.containsKey(NEW_FILES)
            || EDITORS_OWN.matcher(name).find()
            || changes.digest(name).equals(CheckoutChanges.EMPTY));
  }

  private static String describe(List<String> names) {
    if (names.contains(HEAD)) {
      return "it is at another commit";
    }
    return names.stream().limit(MOST_NAMED).map(FileNames::show).collect(Collectors.joining(", "))
        + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
  }

  private static boolean usesWorkingTree(Arm arm) {
    return arm.variant().commit() == null || Variant.WORKING_TREE.equals(arm.variant().commit());
  }

  private static boolean runsInPlace(Arm arm) {
    return arm.variant().commit() == null && !arm.machine().isRemote();
  }

  private Path file() {
    return batch.directory().resolve("checkout");
  }

  /** The path with its links followed, which is how git gives a checkout's path. */
  private static Path real(Path path) throws IOException {
    return path.toFile().getCanonicalFile().toPath();
  }
}
