package furlong.grade;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Lets full runs decide which of a selector's greens are wrong, and blames the selector for no
 * flaky test.
 *
 * <p>A full run is slow, so many changes share one, by {@link GroupTesting}. A change that seems to
 * fail the tests becomes a wrong green only when it fails them alone at least twice, the selector
 * passes it a second time, and the unchanged commit still passes. Once any files have both passed
 * and failed, each wrong green must fail {@link #REDS_WHEN_FLAKY} times.
 */
final class GreenCheck implements GroupTesting.Trial<FileChange> {
  /**
   * However few the suspects are, they must together fail this many runs, to show that the tests
   * fail steadily.
   */
  private static final int FEWEST_CONFIRMATIONS = 4;

  /**
   * The reds in a row that a wrong green needs once a test has been flaky. A test that fails half
   * the time at random gives so many about once in 250.
   */
  private static final int REDS_WHEN_FLAKY = 8;

  private final RepositoryCase base;
  private final List<FileChange> greens;
  private final PreparedCopy selector;
  private final PreparedCopy full;
  private final BiConsumer<String, Integer> progress;
  private final Map<FileChange, Mark<FileChange>> marks = new HashMap<>();
  private final Map<FileChange, Integer> redsAlone = new HashMap<>();
  private final List<FileChange> wrong = new ArrayList<>();
  private int searchRuns;
  private int confirmationRuns;
  private boolean flaky;

  /**
   * The full runs that were spent on the selector's greens.
   *
   * @param flaky whether the same files both passed and failed
   */
  record FullRuns(int searching, int confirming, boolean flaky) {}

  /** {@code progress} takes a line to show, and the number of greens that are still undecided. */
  GreenCheck(
      RepositoryCase base,
      List<FileChange> greens,
      PreparedCopy selector,
      PreparedCopy full,
      BiConsumer<String, Integer> progress) {
    this.base = base;
    this.greens = greens;
    this.selector = selector;
    this.full = full;
    this.progress = progress;
  }

  Map<FileChange, Mark<FileChange>> judge() throws InterruptedException {
    GroupTesting.search(
        greens.stream().filter(each -> each.way() == FileChange.Way.BROKEN).toList(), this);
    // A deletion shares no run: it could take away the very test that another change fails.
    for (FileChange each : greens) {
      if (each.way() == FileChange.Way.DELETED) {
        GroupTesting.search(List.of(each), this);
      }
    }
    if (!wrong.isEmpty()) {
      ruleOutChance();
    }
    return marks;
  }

  FullRuns fullRuns() {
    return new FullRuns(searchRuns, confirmationRuns, flaky);
  }

  @Override
  public boolean passes(List<FileChange> group) throws InterruptedException {
    searchRuns++;
    RepositoryCase together = base.with(group);
    boolean green = false;
    try {
      green = full.run(together).green();
    } catch (IOException | RuntimeException e) {
      // Bisecting finds the change that did this, which is then run alone and gets the error.
    }
    if (green) {
      group.forEach(
          each -> marks.put(each, Mark.of(each, Result.UNAFFECTED, "the full run passes too")));
    } else if (group.size() == 1) {
      redsAlone.put(group.get(0), 1);
    }
    say("full run, " + together.name() + ": " + (green ? "green" : "red"));
    return green;
  }

  @Override
  public void suspect(FileChange change) throws InterruptedException {
    wrong.add(change);
    confirm(change, 2);
    try {
      if (wrong.contains(change) && !selector.run(base.with(List.of(change))).green()) {
        flaky = true;
        dismiss(Mark.caught(change, "green at first, but red when run again"));
      }
    } catch (IOException | RuntimeException e) {
      dismiss(Mark.error(change, e));
    }
    say(change.id() + ": " + requireNonNull(marks.get(change)).result().key());
  }

  /** Runs all tests on this change alone, until they have failed so many times or passed once. */
  private void confirm(FileChange change, int reds) throws InterruptedException {
    try {
      while (wrong.contains(change) && redsAlone.getOrDefault(change, 0) < reds) {
        confirmationRuns++;
        PreparedCopy.JobResult run = full.run(base.with(List.of(change)));
        if (run.green()) {
          flaky = true;
          dismiss(
              Mark.of(change, Result.UNAFFECTED, "the full run failed, but passed when run again"));
        } else if (run.command() == null) {
          throw new CaseException(
              "install failed for the full run, but not for the selector", run.evidence());
        } else {
          String detail =
              "the selector passed twice, and the full run failed "
                  + redsAlone.merge(change, 1, Integer::sum)
                  + " times";
          marks.put(change, Mark.wrongGreen(change, detail, full.diff(), run.evidence()));
        }
      }
    } catch (IOException | RuntimeException e) {
      dismiss(Mark.error(change, e));
    }
  }

  private void ruleOutChance() throws InterruptedException {
    say("making sure that no test is flaky");
    int reds = (FEWEST_CONFIRMATIONS + wrong.size() - 1) / wrong.size();
    for (FileChange each : List.copyOf(wrong)) {
      confirm(each, reds);
    }
    try {
      requireUnchangedToPass();
    } catch (IOException | RuntimeException e) {
      List.copyOf(wrong).forEach(each -> dismiss(Mark.error(each, e)));
    }
    for (FileChange each : flaky ? List.copyOf(wrong) : List.<FileChange>of()) {
      confirm(each, REDS_WHEN_FLAKY);
    }
  }

  /**
   * Checks that the unchanged commit still passes. A service that went away meanwhile would fail
   * every run, whatever the change.
   */
  private void requireUnchangedToPass() throws IOException, InterruptedException {
    for (int tries = 1; ; tries++) {
      confirmationRuns++;
      PreparedCopy.JobResult run = full.run(base);
      if (run.green()) {
        return;
      } else if (tries == REDS_WHEN_FLAKY) {
        throw new CaseException(
            "the full run fails, but it now fails with no change too", run.evidence());
      }
      flaky = true;
    }
  }

  private void say(String line) {
    progress.accept(line, greens.size() - marks.size());
  }

  private void dismiss(Mark<FileChange> mark) {
    wrong.remove(mark.tried());
    marks.put(mark.tried(), mark);
  }
}
