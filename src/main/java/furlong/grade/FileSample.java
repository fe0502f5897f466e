package furlong.grade;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Draws the files to change: of every kind, and spread over the directories. */
final class FileSample {
  /**
   * One in this many changes is a deletion. They are few because each needs a full run to itself.
   */
  private static final int CASES_PER_DELETION = 10;

  /**
   * The kinds of file that are deleted. Deleting a test, or the configuration that finds it, would
   * fail nothing.
   */
  private static final List<FileKind> WORTH_DELETING =
      List.of(FileKind.SOURCE, FileKind.SCRIPT, FileKind.DATA);

  private FileSample() {}

  /**
   * One change each for at most {@code size} of the files.
   *
   * @param way the same for all; without it, most are broken and some deleted
   */
  static List<FileChange> draw(
      Collection<String> files, int size, long seed, FileChange.@Nullable Way way) {
    List<String> drawn = byKind(files, size, new Random(seed));
    Set<String> deleted =
        WORTH_DELETING.stream()
            .flatMap(kind -> drawn.stream().filter(file -> FileKind.of(file) == kind))
            .limit(Math.round((double) drawn.size() / CASES_PER_DELETION))
            .collect(Collectors.toSet());
    return drawn.stream()
        .map(
            file ->
                new FileChange(
                    file,
                    requireNonNullElse(
                        way,
                        deleted.contains(file) ? FileChange.Way.DELETED : FileChange.Way.BROKEN)))
        .toList();
  }

  /**
   * Takes one file of each kind first, and then always one of the kind that is furthest below its
   * part of the sample.
   */
  private static List<String> byKind(Collection<String> files, int size, Random random) {
    record Candidate(String file, double due, double weight) {}
    List<Candidate> candidates = new ArrayList<>();
    files.stream()
        .sorted()
        .collect(Collectors.groupingBy(FileKind::of, TreeMap::new, Collectors.toList()))
        .forEach(
            (kind, ofKind) -> {
              int rank = 0;
              for (String file : spread(ofKind, 0, size, random)) {
                candidates.add(new Candidate(file, rank++ / kind.weight(), kind.weight()));
              }
            });
    return candidates.stream()
        .sorted(
            Comparator.comparingDouble(Candidate::due).thenComparingDouble(each -> -each.weight()))
        .limit(size)
        .map(Candidate::file)
        .toList();
  }

  /**
   * Takes from a directory's own files and each of its subdirectories in turn.
   *
   * @param offset the length of that directory's path
   */
  private static List<String> spread(List<String> files, int offset, int most, Random random) {
    Map<String, List<String>> byChild =
        files.stream()
            .collect(
                Collectors.groupingBy(
                    file -> file.substring(0, file.indexOf('/', offset) + 1),
                    TreeMap::new,
                    Collectors.toCollection(ArrayList::new)));
    List<Iterator<String>> children = new ArrayList<>();
    byChild.forEach(
        (child, within) -> {
          Collections.shuffle(within, random);
          children.add(
              (child.isEmpty() ? within : spread(within, child.length(), most, random)).iterator());
        });
    Collections.shuffle(children, random);
    Deque<Iterator<String>> turns = new ArrayDeque<>(children);
    List<String> taken = new ArrayList<>();
    while (!turns.isEmpty() && taken.size() < most) {
      Iterator<String> child = turns.remove();
      taken.add(child.next());
      if (child.hasNext()) {
        turns.add(child);
      }
    }
    return taken;
  }
}
