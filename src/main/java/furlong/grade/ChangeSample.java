package furlong.grade;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Draws the changes to try, from files of every kind and spread over the directories. It learns as
 * it goes: a file whose edit failed no test gets another, and only files that matter are deleted.
 */
final class ChangeSample {
  private static final int CHANGES_PER_DELETION = 10;
  private static final int MOST_EDITS_OF_A_FILE = 5;

  /**
   * The kinds of file that are deleted, the most telling first. Deleting a test, or the
   * configuration that finds it, would fail nothing.
   */
  private static final List<FileKind> WORTH_DELETING =
      List.of(FileKind.SOURCE, FileKind.SCRIPT, FileKind.DATA);

  private final Settings settings;
  private final Path root;
  private final Map<FileKind, Deque<String>> waiting = new EnumMap<>(FileKind.class);
  private final Map<FileKind, Integer> drawn = new EnumMap<>(FileKind.class);
  private final Map<String, Deque<FileChange>> untried = new HashMap<>();

  /** The last trial that failed the full run, for each file that has one and is not yet deleted. */
  private final Map<String, Trial> deletable = new LinkedHashMap<>();

  private int changesLeft;
  private int deletionsLeft;

  /**
   * What to draw.
   *
   * @param size the most changes
   * @param way the same for all; without it, each file is changed as suits its kind
   */
  record Settings(Collection<String> files, int size, long seed, FileChange.@Nullable Way way) {}

  /** Edits are made to the files as they are below {@code root}. */
  ChangeSample(Settings settings, Path root) {
    this.settings = settings;
    this.root = root;
    this.changesLeft = settings.size();
    this.deletionsLeft =
        settings.way() == null ? Math.round((float) settings.size() / CHANGES_PER_DELETION) : 0;
    Random random = random("");
    settings.files().stream()
        .sorted()
        .collect(Collectors.groupingBy(FileKind::of, TreeMap::new, Collectors.toList()))
        .forEach((kind, files) -> waiting.put(kind, new ArrayDeque<>(spread(files, 0, random))));
  }

  /** The next change, unless the sample is complete. The deletions come last. */
  Optional<FileChange> next() throws IOException {
    Optional<FileChange> next = changesLeft > deletions() ? nextByKind() : Optional.empty();
    if (next.isEmpty() && changesLeft > 0 && deletions() > 0) {
      next = Optional.of(nextDeletion());
    }
    changesLeft = next.isEmpty() ? 0 : changesLeft - 1;
    return next;
  }

  /** Takes note of how the last change went. */
  void learn(Trial trial) {
    FileChange change = trial.change();
    Failure failure = trial.failure();
    if (change.isDeletion()) {
      return;
    }
    if (failure != null && WORTH_DELETING.contains(change.kind())) {
      deletable.put(change.file(), trial);
    }
    Deque<FileChange> more = untried.getOrDefault(change.file(), new ArrayDeque<>());
    if (failure != null) {
      more.remove(FileChange.broken(change.file()));
    }
    boolean unused = failure == null && change.way() == FileChange.Way.BROKEN;
    boolean testFailed = failure != null && !failure.equals(Failure.NO_TEST);
    if (trial.result().acceptable() && !unused && !testFailed && !more.isEmpty()) {
      Deque<String> files = waiting.computeIfAbsent(change.kind(), kind -> new ArrayDeque<>());
      // A file whose change failed the build is known to be used, so it need not wait its turn.
      if (failure != null) {
        files.addFirst(change.file());
      } else {
        files.addLast(change.file());
      }
    }
  }

  /** How many changes are still to come, as far as is known. */
  int left() {
    return Math.min(
        changesLeft, waiting.values().stream().mapToInt(Deque::size).sum() + deletions());
  }

  private int deletions() {
    return Math.min(deletionsLeft, deletable.size());
  }

  /**
   * Takes one change of each kind first, and then always one of the kind that is furthest below its
   * part of the sample.
   */
  private Optional<FileChange> nextByKind() throws IOException {
    Comparator<FileKind> mostDueFirst =
        Comparator.comparingDouble((FileKind kind) -> drawn.getOrDefault(kind, 0) / kind.weight())
            .thenComparingDouble(kind -> -kind.weight());
    for (FileKind kind : waiting.keySet().stream().sorted(mostDueFirst).toList()) {
      Deque<String> files = waiting.getOrDefault(kind, new ArrayDeque<>());
      while (!files.isEmpty()) {
        FileChange change = untried(files.remove()).poll();
        if (change != null) {
          drawn.merge(kind, 1, Integer::sum);
          return Optional.of(change);
        }
      }
    }
    return Optional.empty();
  }

  /** Deleting a file that the selector has already missed would show the least. */
  private FileChange nextDeletion() {
    String file =
        Collections.min(
                deletable.values(),
                Comparator.comparing((Trial trial) -> trial.result() == Result.WRONG_GREEN)
                    .thenComparing(trial -> WORTH_DELETING.indexOf(trial.change().kind())))
            .change()
            .file();
    deletable.remove(file);
    deletionsLeft--;
    return FileChange.deleted(file);
  }

  private Deque<FileChange> untried(String file) throws IOException {
    Deque<FileChange> changes = untried.get(file);
    if (changes == null) {
      changes = new ArrayDeque<>(changesTo(file));
      untried.put(file, changes);
    }
    return changes;
  }

  /**
   * A file's changes, in order. They depend only on the seed, so that a sample of that file alone
   * repeats them. Source or a script whose first edit showed nothing is broken, to see whether
   * tests use it.
   */
  private List<FileChange> changesTo(String file) throws IOException {
    if (settings.way() == FileChange.Way.DELETED) {
      return List.of(FileChange.deleted(file));
    } else if (settings.way() == FileChange.Way.BROKEN) {
      return List.of(FileChange.broken(file));
    }
    List<FileChange> edits = new ArrayList<>(FileChange.edits(root, file));
    Collections.shuffle(edits, random(file));
    List<FileChange> changes =
        new ArrayList<>(edits.subList(0, Math.min(edits.size(), MOST_EDITS_OF_A_FILE)));
    FileKind kind = FileKind.of(file);
    if (settings.way() == null
        && (edits.isEmpty() || kind == FileKind.SOURCE || kind == FileKind.SCRIPT)) {
      changes.add(Math.min(1, edits.size()), FileChange.broken(file));
    }
    return changes;
  }

  /** The seed is mixed, because {@link Random} begins alike for seeds that are close. */
  private Random random(String file) {
    return new Random(new SplittableRandom(settings.seed() * 31 + file.hashCode()).nextLong());
  }

  /**
   * Orders the files by taking from a directory's own and each of its subdirectories in turn.
   *
   * @param offset the length of that directory's path
   */
  private static List<String> spread(List<String> files, int offset, Random random) {
    Map<String, List<String>> byChild =
        files.stream()
            .collect(
                Collectors.groupingBy(
                    file -> file.substring(0, file.indexOf('/', offset) + 1),
                    TreeMap::new,
                    Collectors.toCollection(ArrayList::new)));
    List<Deque<String>> children = new ArrayList<>();
    byChild.forEach(
        (child, within) -> {
          Collections.shuffle(within, random);
          children.add(
              new ArrayDeque<>(child.isEmpty() ? within : spread(within, child.length(), random)));
        });
    Collections.shuffle(children, random);
    Deque<Deque<String>> turns = new ArrayDeque<>(children);
    List<String> taken = new ArrayList<>();
    while (!turns.isEmpty()) {
      Deque<String> child = turns.remove();
      taken.add(child.remove());
      if (!child.isEmpty()) {
        turns.add(child);
      }
    }
    return taken;
  }
}
