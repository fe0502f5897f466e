package furlong.bench.analysis;

import static java.util.Objects.requireNonNull;

import furlong.bench.analysis.GroupSummary.PhaseSummary;
import furlong.model.Breakdown;
import furlong.model.Measurement;
import furlong.model.Samples;
import furlong.model.Span;
import furlong.model.Spread;
import furlong.model.Subject;
import furlong.support.time.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The samples of one group, while they are being gathered. They wait in one short list and go to
 * their columns in bulk: with hundreds of groups, reaching a dozen columns for each record would
 * mean as many misses of the processor's cache.
 */
final class GroupTally {
  private static final int MOST_WAITING = 1024;

  /**
   * This stands for the time of a phase that was skipped, and {@link #UNTIMED} for a negative one.
   */
  private static final long SKIPPED = -1;

  private static final long UNTIMED = -2;

  private final Subject first;
  private final Columns columns;
  private final Samples waiting = new Samples();
  private final Map<Integer, ColumnTally> tallies = new HashMap<>();

  /** The commit of each runner total, in the order of that column. */
  private final Samples commitsOfRuns = new Samples();

  private int flushed;
  private int failures;
  private int syncSkipped;

  GroupTally(Subject first, Columns columns) {
    this.first = first;
    this.columns = columns;
  }

  void add(Measurement run, int commit) {
    if (!run.succeeded()) {
      failures++;
      return;
    }
    Breakdown times = requireNonNull(run.breakdown());
    add(Columns.TOTAL, times.onMachine().toMillis());
    add(Columns.SYNC, times.sync().toMillis());
    add(Columns.COMMAND, times.command().toMillis());
    syncSkipped += times.syncSkipped() ? 1 : 0;
    Duration endToEnd = run.endToEnd();
    if (endToEnd != null) {
      add(Columns.RUNNER_TOTAL, Durations.millis(endToEnd));
      commitsOfRuns.add(commit);
    }
    for (Span phase : times.runnerPhases()) {
      long ms = phase.time().toMillis();
      if (ms > 0) {
        add(
            columns.of(phase.opaque() ? Columns.Kind.OPAQUE : Columns.Kind.RUNNER, phase.name()),
            ms);
      }
    }
    for (Span phase : times.syncPhases()) {
      long ms = phase.time().toMillis();
      int column = columns.of(Columns.Kind.SYNC, phase.name());
      add(column, phase.skipped() ? SKIPPED : ms < 0 ? UNTIMED : ms);
    }
    if (waiting.size() >= MOST_WAITING) {
      flush();
    }
  }

  /** Takes in another tally's samples. No record may be added after that. */
  GroupTally merge(GroupTally other) {
    flush();
    other.flush();
    other.tallies.forEach((column, tally) -> tallies.merge(column, tally, ColumnTally::merge));
    commitsOfRuns.addAll(other.commitsOfRuns);
    failures += other.failures;
    syncSkipped += other.syncSkipped;
    return this;
  }

  GroupSummary summary(String repository, Commits commits) {
    flush();
    // Finding a spread reorders its column, so the newest commit's runs are picked out first.
    Spread newest = ofNewest(commits);
    List<PhaseSummary> runner = new ArrayList<>();
    List<PhaseSummary> syncing = new ArrayList<>();
    tallies.forEach(
        (column, tally) -> {
          if (column >= Columns.FIRST_PHASE) {
            Columns.Phase phase = columns.phase(column);
            (phase.kind() == Columns.Kind.SYNC ? syncing : runner)
                .add(
                    new PhaseSummary(
                        phase.name(),
                        phase.kind() == Columns.Kind.OPAQUE,
                        tally.times.spread(),
                        tally.skipped));
          }
        });
    runner.sort(GroupTally::compare);
    syncing.sort(GroupTally::compare);
    GroupSummary summary =
        new GroupSummary(
            first.source(),
            first.provider(),
            first.providerClass().completedFor(first.provider()),
            first.machineType(),
            first.command(),
            first.coldRun(),
            repository,
            failures,
            syncSkipped,
            spread(Columns.TOTAL),
            spread(Columns.RUNNER_TOTAL),
            newest,
            spread(Columns.SYNC),
            spread(Columns.COMMAND),
            runner,
            syncing);
    tallies.clear();
    return summary;
  }

  private void add(int column, long ms) {
    if (column != Columns.NONE) {
      waiting.add(column);
      waiting.add(ms);
    }
  }

  private void flush() {
    for (int i = 0; i < waiting.size(); i += 2) {
      int column = (int) waiting.get(i);
      ColumnTally tally = tallies.get(column);
      if (tally == null) {
        tally = new ColumnTally();
        tallies.put(column, tally);
      }
      // The total is each record's first sample.
      flushed += column == Columns.TOTAL ? 1 : 0;
      if (column < Columns.FIRST_PHASE) {
        tally.times.add(waiting.get(i + 1));
      } else {
        tally.addPhase(flushed, waiting.get(i + 1));
      }
    }
    waiting.clear();
  }

  private Spread ofNewest(Commits commits) {
    int newest = Commits.NONE;
    for (int run = 0; run < commitsOfRuns.size(); run++) {
      newest = commits.newer(newest, (int) commitsOfRuns.get(run));
    }
    Samples times = new Samples();
    for (int run = 0; newest != Commits.NONE && run < commitsOfRuns.size(); run++) {
      if (commitsOfRuns.get(run) == newest) {
        times.add(requireNonNull(tallies.get(Columns.RUNNER_TOTAL)).times.get(run));
      }
    }
    return times.spread();
  }

  private Spread spread(int column) {
    ColumnTally tally = tallies.get(column);
    return tally == null ? Spread.NONE : tally.times.spread();
  }

  private static int compare(PhaseSummary one, PhaseSummary other) {
    int byName = Summarizer.compareAsUtf8(one.name(), other.name());
    return byName != 0 ? byName : Boolean.compare(one.opaque(), other.opaque());
  }

  private static final class ColumnTally {
    private final Samples times = new Samples();
    private int skipped;
    private int lastTimed;
    private int lastSkipped;

    /**
     * A record gives a phase at most one sample and one skip, however many entries it has for it.
     */
    void addPhase(int record, long ms) {
      if (ms == SKIPPED) {
        skipped += lastSkipped == record ? 0 : 1;
        lastSkipped = record;
      } else if (ms >= 0 && lastTimed == record) {
        times.addToLast(ms);
      } else if (ms >= 0) {
        times.add(ms);
        lastTimed = record;
      }
    }

    ColumnTally merge(ColumnTally other) {
      times.addAll(other.times);
      skipped += other.skipped;
      return this;
    }
  }
}
