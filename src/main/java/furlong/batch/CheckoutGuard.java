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
 * Holds a batch to one tree of the user's code. Arms that run in a copy need that only when the
 * batch resumes; those that run in the checkout itself need it after each attempt.
 *
 * <p>Nothing tells a user's edit from a command's output, so the first round shows what the command
 * writes. If an untracked file appears then, new files are output. So is one that changes then,
 * unless it is text that the next round leaves alone.
 */
final class CheckoutGuard {
  private static final String OUTPUT = "output";

  /** Stands for the files that did not exist when the batch began. */
  private static final String NEW_FILES = "new";

  private static final String HEAD = "./" + CheckoutChanges.HEAD;
  private static final String TRACKED = "tracked ";
  private static final Pattern EDITORS_OWN = Pattern.compile("/[.#][^/]*$|~$");
  private static final int MOST_NAMED = 3;

  private final Batch batch;
  private final CheckoutChanges changes;
  private final List<Path> ownFiles = new ArrayList<>();

  /** The digest of each file that differed from the commit when the batch began. */
  private final Properties first = new Properties();

  private final List<Doubt> doubts = new ArrayList<>();

  /** A text file that an attempt on this arm changed, unless the user did. */
  private record Doubt(String name, String was, String arm, String version) {}

  private CheckoutGuard(Batch batch, Checkout checkout, Environment user) throws IOException {
    this.batch = batch;
    this.changes = new CheckoutChanges(checkout);
    ownFiles.addAll(List.of(real(user.stateDirectory()), real(user.cacheDirectory())));
    Plan.Ledger ledger = batch.plan().ledger();
    if (ledger != null) {
      ownFiles.add(real(Path.of(ledger.store())));
    }
    String results = batch.plan().out();
    if (results != null) {
      ownFiles.add(real(Path.of(results)));
    }
  }

  /** Notes the tree of a new batch, or refuses to resume in another. Empty if it measures none. */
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

  /** Where the user stood, if an arm runs their files as they are. */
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

  /** Keeps what it knows beside the journal. */
  void save() throws IOException {
    Disk.write(file(), true, out -> first.store(out, null));
  }

  private void recall() throws IOException, InterruptedException {
    if (Files.exists(file())) {
      try (InputStream in = Files.newInputStream(file())) {
        first.load(in);
      }
    } else {
      for (Map.Entry<String, Boolean> change : changes.list().entrySet()) {
        String digest = changes.digest(change.getKey());
        // As when the shell has just made it for Furlong's own output.
        boolean blank = !change.getValue() && digest.equals(CheckoutChanges.EMPTY);
        first.setProperty(
            change.getKey(), blank ? OUTPUT : (change.getValue() ? TRACKED : "") + digest);
      }
    }
    if (batch.isPersisted()) {
      String commit = batch.plan().source().baseCommit();
      if (!Files.exists(file()) && commit.matches("\\p{XDigit}{40,}")) {
        first.setProperty(HEAD, TRACKED + commit);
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
    first.stringPropertyNames().stream()
        .filter(name -> !name.equals(NEW_FILES))
        .forEach(names::add);
    Object before = first.clone();
    List<String> edited = new ArrayList<>();
    for (String name : names) {
      String was = first.getProperty(name);
      boolean tracked = now.getOrDefault(name, false) || (was != null && was.startsWith(TRACKED));
      if (!hasChanged(name, was, tracked)) {
        continue;
      }
      if (!firstRound || (tracked && (!mayEditSources || name.equals(HEAD)))) {
        edited.add(name);
      } else if (was == null && !tracked) {
        first.setProperty(NEW_FILES, OUTPUT);
      } else {
        first.setProperty(name, OUTPUT);
        if (was != null && !mayEditSources && changes.isText(name)) {
          doubts.add(new Doubt(name, was, arm, changes.version(name)));
        }
      }
    }
    if (!edited.isEmpty()) {
      throw new BadInputException("the checkout changed (" + describe(edited) + ") " + why);
    }
    if (!first.equals(before)) {
      save();
    }
  }

  /** What the arm did not write a second time was edited, and so counts as changed again. */
  private void settleDoubts(String arm) throws IOException {
    for (Doubt doubt : doubts) {
      if (doubt.arm().equals(arm) && doubt.version().equals(changes.version(doubt.name()))) {
        first.setProperty(doubt.name(), TRACKED + doubt.was());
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
        || !(first.containsKey(NEW_FILES)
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

  /** With its links followed, as git gives a checkout's path. */
  private static Path real(Path path) throws IOException {
    return path.toFile().getCanonicalFile().toPath();
  }
}
