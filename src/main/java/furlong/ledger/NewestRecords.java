package furlong.ledger;

import furlong.model.Measurement;
import furlong.model.RepositoryName;
import furlong.model.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the records of a ledger that are compared, as they stream past: those of each command's
 * newest commit, since a difference between commits would pass for one between arms. Memory does
 * not grow with the ledger.
 */
public final class NewestRecords implements Consumer<Measurement> {
  /** The word that asks for all commits to be pooled. */
  static final String ALL_COMMITS = "all";

  /**
   * Beyond this many records, each arm keeps only its newest. Far fewer records already leave an
   * interval that is all drift.
   */
  static final int MOST_RECORDS = 50_000;

  private static final int FEWEST_FOR_AN_ARM = 5;

  /**
   * The records of this many commits are kept, because a user may go to another commit and come
   * back.
   */
  private static final int COMMITS_KEPT = 4;

  private static final Comparator<Entry> BY_TIME =
      Comparator.comparing(Entry::at).thenComparingLong(Entry::line);

  private final @Nullable String commit;
  private final Instant horizon;
  private final Map<Cell, List<Revision>> cells = new HashMap<>();
  private int budget = MOST_RECORDS;
  private int mostForAnArm = MOST_RECORDS;
  private int held;
  private long seen;

  private record Cell(RepositoryName repository, String command, @Nullable Boolean cold) {}

  private record Entry(Instant at, long line, Measurement record) {}

  /** A cell's records at one commit, by arm. */
  private static final class Revision {
    final String id;
    final Map<String, PriorityQueue<Entry>> arms = new HashMap<>(4);
    Entry newest;
    long count;

    Revision(String id, Entry first) {
      this.id = id;
      this.newest = first;
    }
  }

  /** The chosen records in the ledger's order, and what a report must say of the others. */
  public record Chosen(List<Measurement> records, List<String> notes) {}

  /**
   * {@code commit} is the beginning of a commit's id, {@link #ALL_COMMITS}, or absent for the
   * newest commit.
   */
  public NewestRecords(@Nullable String commit, Instant now) {
    this.commit = commit == null ? null : commit.strip().toLowerCase(Locale.ROOT);
    this.horizon = now.plus(Duration.ofDays(1));
  }

  /** How many records have streamed past. */
  public long seen() {
    return seen;
  }

  @Override
  public void accept(Measurement record) {
    seen++;
    Subject subject = record.subject();
    if (commit != null
        && !commit.equals(ALL_COMMITS)
        && !subject.repository().head().startsWith(commit)) {
      return;
    }
    // A record from the future would make its commit the newest for years.
    Instant at =
        record.endedAt() == null || record.endedAt().isAfter(horizon)
            ? Instant.MIN
            : record.endedAt();
    Entry entry = new Entry(at, seen, record);
    List<Revision> revisions =
        cells.computeIfAbsent(
            new Cell(RepositoryName.of(record), subject.command().id(), subject.coldRun()),
            unseen -> new ArrayList<>(1));
    Revision revision = revisionOf(entry, revisions);
    revision.count++;
    revision.newest = BY_TIME.compare(entry, revision.newest) > 0 ? entry : revision.newest;
    PriorityQueue<Entry> arm =
        revision.arms.computeIfAbsent(
            record.arm() + "\n" + subject.machineType(), unseen -> new PriorityQueue<>(2, BY_TIME));
    arm.add(entry);
    held++;
    trim(arm);
    if (revisions.size() > COMMITS_KEPT) {
      Revision oldest =
          Collections.min(revisions, Comparator.comparing(each -> each.newest, BY_TIME));
      revisions.remove(oldest);
      oldest.arms.values().forEach(dropped -> held -= dropped.size());
    }
    while (held > budget) {
      economize();
    }
  }

  public Chosen finish() {
    Map<RepositoryName, String> labels =
        RepositoryName.labels(
            cells.keySet().stream().map(Cell::repository).collect(Collectors.toSet()));
    Map<List<?>, List<Revision>> joined = new HashMap<>();
    cells.forEach(
        (cell, revisions) ->
            joined
                .computeIfAbsent(
                    Arrays.asList(labels.get(cell.repository()), cell.command(), cell.cold()),
                    unseen -> new ArrayList<>())
                .addAll(revisions));
    List<Revision> chosen = new ArrayList<>();
    for (List<Revision> revisions : joined.values()) {
      String newest =
          Collections.max(revisions, Comparator.comparing(each -> each.newest, BY_TIME)).id;
      revisions.stream().filter(each -> each.id.equals(newest)).forEach(chosen::add);
    }
    List<Measurement> records =
        chosen.stream()
            .flatMap(each -> each.arms.values().stream())
            .flatMap(PriorityQueue::stream)
            .sorted(Comparator.comparingLong(Entry::line))
            .map(Entry::record)
            .toList();
    long eligible = chosen.stream().mapToLong(each -> each.count).sum();
    List<String> notes = new ArrayList<>();
    if (commit == null && eligible < seen) {
      notes.add(
          String.format(
              Locale.ROOT,
              "Each command is compared at its newest commit, which leaves out %,d of %,d records. Name another with --commit SHA, or pool them with --commit all.",
              seen - eligible,
              seen));
    }
    if (records.size() < eligible) {
      notes.add(
          String.format(
              Locale.ROOT,
              "Of so many records, only each arm's newest %,d are compared.",
              mostForAnArm));
    }
    return new Chosen(records, notes);
  }

  private Revision revisionOf(Entry entry, List<Revision> revisions) {
    Measurement record = entry.record();
    // The arms of a batch of variants may themselves be commits, so such a batch is kept apart.
    String id =
        commit != null
            ? ""
            : record.attempt() != null && !record.arm().equals(record.subject().provider())
                ? record.attempt().batch()
                : record.subject().repository().head();
    for (Revision known : revisions) {
      if (known.id.equals(id)) {
        return known;
      }
    }
    Revision revision = new Revision(id, entry);
    revisions.add(revision);
    return revision;
  }

  private void economize() {
    if (mostForAnArm == FEWEST_FOR_AN_ARM) {
      budget *= 2;
    } else {
      mostForAnArm = Math.max(FEWEST_FOR_AN_ARM, mostForAnArm / 2);
      cells
          .values()
          .forEach(revisions -> revisions.forEach(each -> each.arms.values().forEach(this::trim)));
    }
  }

  private void trim(PriorityQueue<Entry> arm) {
    for (; arm.size() > mostForAnArm; held--) {
      arm.remove();
    }
  }
}
