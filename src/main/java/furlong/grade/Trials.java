package furlong.grade;

import static furlong.grade.Failure.Cause.NAMED_TEST;
import static furlong.grade.Failure.Cause.PERHAPS_A_TEST;

import furlong.support.process.Exit;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Holds the selector against the full run, change by change, and blames it for no flaky test.
 *
 * <p>No two changes share a full run, since one could make the suite skip the test that the other
 * fails. A change is a wrong green only when it fails the full run at least twice, the selector
 * passes it twice, and the unchanged commit still passes.
 */
final class Trials {
  /**
   * However few the wrong greens are, they must together fail this many runs, to show that the
   * tests fail steadily.
   */
  private static final int FEWEST_REDS = 4;

  /**
   * The reds in a row that a wrong green needs once a test has been flaky. A test that fails half
   * the time at random gives so many about once in 250.
   */
  private static final int REDS_WHEN_FLAKY = 8;

  private final RepositoryCase base;
  private final PreparedCopy selector;
  private final PreparedCopy full;
  private final TestOutput usualOutput;
  private final Duration editTimeout;
  private final List<Trial> trials = new ArrayList<>();
  private final Map<FileChange, Integer> reds = new HashMap<>();
  private int confirmationRuns;
  private boolean flaky;
  private boolean failureHidden;

  /** Whether the build has been seen to name a file that does not compile. */
  private boolean buildNamesFiles;

  /**
   * The full runs that were spent.
   *
   * @param flaky whether the same files both passed and failed
   */
  record FullRuns(int searching, int confirming, boolean flaky) {}

  private interface Runs {
    Trial make() throws IOException, InterruptedException;
  }

  /**
   * Begins with no trial.
   *
   * @param usualOutput what the full run printed with no change
   * @param editTimeout when to give up on the full run of an edit, which may have made a loop
   *     endless
   */
  Trials(
      RepositoryCase base,
      PreparedCopy selector,
      PreparedCopy full,
      TestOutput usualOutput,
      Duration editTimeout) {
    this.base = base;
    this.selector = selector;
    this.full = full;
    this.usualOutput = usualOutput;
    this.editTimeout = editTimeout;
  }

  Trial add(FileChange change) throws InterruptedException {
    Trial trial = orError(change, () -> judge(change));
    trials.add(trial);
    return trial;
  }

  boolean anyFailed() {
    return trials.stream().anyMatch(trial -> trial.failure() != null);
  }

  /** Checks the findings against flaky tests, once all changes have been tried. */
  void ruleOutChance() throws InterruptedException {
    long wrong = trials.stream().filter(trial -> trial.result() == Result.WRONG_GREEN).count();
    confirmAll((int) Math.ceil((double) FEWEST_REDS / Math.max(1, wrong)));
    try {
      requireUnchangedToPass();
    } catch (IOException | RuntimeException e) {
      CaseException.rethrowInterrupt();
      trials.replaceAll(trial -> trial.failure() == null ? trial : Trial.error(trial.change(), e));
    }
    if (flaky) {
      confirmAll(REDS_WHEN_FLAKY);
    }
  }

  List<Mark<FileChange>> marks() {
    return trials.stream().map(this::mark).toList();
  }

  /**
   * A failure without a test's name counts only where the runner never names one, and a failure to
   * compile is known to look different.
   */
  Mark<FileChange> mark(Trial trial) {
    return trial.mark(buildNamesFiles && !runnerNamesTests() ? PERHAPS_A_TEST : NAMED_TEST);
  }

  FullRuns fullRuns() {
    return new FullRuns(trials.size(), confirmationRuns, flaky);
  }

  /** Whether the selector has passed although it named the test that fails the full run. */
  boolean failureHidden() {
    return failureHidden;
  }

  private Trial judge(FileChange change) throws IOException, InterruptedException {
    RepositoryCase changed = base.with(change);
    PreparedCopy.JobResult truth =
        change.way() == FileChange.Way.EDITED
            ? full.runWithin(changed, editTimeout)
            : full.run(changed);
    Exit exit = truth.command();
    if (exit == null) {
      return Trial.of(change, Result.NOT_COUNTED, "the install is red", null);
    } else if (exit.timedOut()) {
      String detail = "the full run was stopped after " + editTimeout.toSeconds() + " s";
      return Trial.of(change, Result.NOT_COUNTED, detail, null);
    } else if (truth.green()) {
      return selector.run(changed).green()
          ? Trial.of(change, Result.UNAFFECTED, "both are green", null)
          : Trial.of(change, Result.NEEDLESS_RED, "only the selector is red", null);
    }
    Failure failure = Failure.of(change, newOutput(truth));
    if (failure.cause() == PERHAPS_A_TEST && change.kind().isCode()) {
      seeHowTheBuildFails(change.file());
    }
    Trial caught = Trial.of(change, Result.OK, "both are red", failure);
    PreparedCopy.JobResult selected = selector.run(changed);
    String named = TestOutput.of(selected.evidence()).failingTest();
    if (selected.green()) {
      failureHidden |= named != null && named.equals(failure.test());
      return confirm(caught, 2);
    }
    // A selector with a mistake in it is red without having run a test.
    return failure.cause() == NAMED_TEST && named == null
        ? Trial.of(
            change,
            Result.NOT_COUNTED,
            "the selector is red, but names no failing test",
            Failure.NO_TEST)
        : caught;
  }

  /**
   * Breaks a file whose edit failed the full run without being named. If the output names it now,
   * then the edit had got past the compiler.
   */
  private void seeHowTheBuildFails(String file) throws IOException, InterruptedException {
    if (!buildNamesFiles && !runnerNamesTests()) {
      confirmationRuns++;
      buildNamesFiles = newOutput(full.run(base.with(FileChange.broken(file)))).names(file);
    }
  }

  private void confirmAll(int times) throws InterruptedException {
    for (int i = 0; i < trials.size(); i++) {
      Trial trial = trials.get(i);
      if (trial.result() == Result.WRONG_GREEN) {
        trials.set(i, orError(trial.change(), () -> confirm(trial, times)));
      }
    }
  }

  /**
   * Repeats both commands until the full run has failed so many times in all, or one changes its
   * answer.
   */
  private Trial confirm(Trial trial, int times) throws IOException, InterruptedException {
    FileChange change = trial.change();
    Trial latest = trial;
    for (int red = reds.getOrDefault(change, 1) + 1; red <= times; red++) {
      PreparedCopy.JobResult selected = selector.run(base.with(change));
      if (!selected.green()) {
        flaky = true;
        // Leaving the change out would drop only misses, and so flatter the selector.
        throw new CaseException(
            "the selector passed this change, and then failed it; it or a test is random",
            selected.evidence());
      }
      confirmationRuns++;
      PreparedCopy.JobResult run = full.run(base.with(change));
      if (run.green()) {
        flaky = true;
        return Trial.of(change, Result.UNAFFECTED, "the full run failed, and then passed", null);
      } else if (run.command() == null) {
        throw new CaseException("install passed, but failed when run again", run.evidence());
      }
      reds.put(change, red);
      String detail = "the selector passed and the full run failed, " + red + " times each";
      latest =
          new Trial(
              change, Result.WRONG_GREEN, detail, trial.failure(), full.diff(), run.evidence());
    }
    return latest;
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

  private boolean runnerNamesTests() {
    return trials.stream().anyMatch(trial -> trial.failedBy(NAMED_TEST));
  }

  private TestOutput newOutput(PreparedCopy.JobResult run) throws IOException {
    return TestOutput.of(run.evidence()).without(usualOutput);
  }

  private static Trial orError(FileChange change, Runs runs) throws InterruptedException {
    try {
      return runs.make();
    } catch (IOException | RuntimeException e) {
      CaseException.rethrowInterrupt();
      return Trial.error(change, e);
    }
  }
}
