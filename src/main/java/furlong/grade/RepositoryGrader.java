package furlong.grade;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.git.Checkout;
import furlong.suite.Fixture;
import furlong.suite.Selector;
import furlong.support.input.BadInputException;
import furlong.support.process.Exit;
import furlong.support.process.Progress;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Grades a selector on the user's own repository. The selector and the full run each have a copy of
 * their own, so that the one cannot learn from the other.
 */
final class RepositoryGrader {
  /**
   * The first commands get GitHub's limit for a job, since nothing tells yet how long they take.
   */
  private static final Duration FIRST_TIMEOUT = Duration.ofHours(6);

  private static final int TIMEOUT_FACTOR = 3;
  private static final Duration TIMEOUT_MARGIN = Duration.ofSeconds(10);
  private static final String SELECTOR = "selector";
  private static final String FULL = "full";

  private final CaseWorkspaces workspaces;
  private final RepositoryCase base;
  private final Selector.Entry selectorEntry;
  private final Selector.Entry fullEntry;
  private final Progress progress;
  private final TimeLeft timeLeft;

  /** A commit to replay. */
  record Commit(String id, String parent, String subject) {}

  /**
   * A mark for each change, in their order, with what it took to find them and the replayed
   * commits.
   *
   * @param failureHidden whether the selector passed although it ran a test that failed
   * @param interrupted whether Ctrl-C cut the work short
   */
  record Findings(
      List<Mark<FileChange>> marks,
      Trials.FullRuns fullRuns,
      ReplayedCommits commits,
      boolean failureHidden,
      boolean interrupted) {}

  /** The project's {@code test} is the full run. */
  RepositoryGrader(
      CaseWorkspaces workspaces,
      Checkout checkout,
      String commit,
      Fixture project,
      Selector.Entry selector,
      Progress progress) {
    this.workspaces = workspaces;
    this.base = RepositoryCase.at(checkout, project, commit);
    this.selectorEntry = selector;
    this.fullEntry = Selector.Entry.of(selector.setup(), null, project.test());
    this.progress = progress;
    this.timeLeft = new TimeLeft(workspaces.environment().pacer());
  }

  Findings grade(ChangeSample.Settings sample, List<Commit> commits)
      throws IOException, InterruptedException {
    workspaces.defaultTimeout(FIRST_TIMEOUT);
    progress.say(
        "Installing a copy of "
            + base.base().substring(0, 12)
            + ", and checking that the full run passes");
    try (PreparedCopy full = new PreparedCopy(workspaces, FULL, base, fullEntry)) {
      ChangeSample changes = new ChangeSample(sample, full.save());
      PreparedCopy.JobResult unchanged = full.run(base);
      if (!unchanged.green()) {
        throw new CaseException(
            "the full run fails with no change, in a clean copy of the commit; correct --full, or give an --install that sets up all that it needs",
            unchanged.evidence());
      }
      Duration editTimeout =
          requireNonNullElse(
              workspaces.settings().timeout(),
              requireNonNull(unchanged.command())
                  .elapsed()
                  .multipliedBy(TIMEOUT_FACTOR)
                  .plus(TIMEOUT_MARGIN));
      progress.say("Installing another for the selector");
      try (PreparedCopy selector = new PreparedCopy(workspaces, SELECTOR, base, selectorEntry)) {
        selector.save();
        checkThatItCanPass(selector);
        Duration preparation = timeLeft.afterPreparation();
        workspaces.defaultTimeout(
            Collections.max(
                List.of(CaseWorkspaces.USUAL_TIMEOUT, preparation.multipliedBy(TIMEOUT_FACTOR))));
        TestOutput usual = TestOutput.of(unchanged.evidence());
        return grade(changes, commits, new Trials(base, selector, full, usual, editTimeout));
      }
    } catch (CaseException e) {
      LogExcerpt log = e.evidence();
      throw new BadInputException(e.reason() + (log == null ? "" : "\n" + log.text()), e);
    }
  }

  /**
   * Checks that the selector can be green, since one that is always red would catch everything.
   * Some selectors fail on an empty diff, so a harmless change is tried too.
   */
  private void checkThatItCanPass(PreparedCopy selector) throws IOException, InterruptedException {
    PreparedCopy.JobResult unchanged = selector.run(base);
    if (!unchanged.green() && !selector.run(base.harmless()).green()) {
      throw new CaseException(
          "the selector fails with no change, so its reds would show nothing; correct its command, and let it pass when it selects no test",
          unchanged.evidence());
    }
  }

  private Findings grade(ChangeSample changes, List<Commit> commits, Trials trials)
      throws IOException {
    List<ReplayedCommits.Commit> replayed = new ArrayList<>();
    boolean interrupted = false;
    try {
      tryEach(changes, trials, commits.size());
      for (Commit commit : commits) {
        replayed.add(replay(commit));
        progress.step(
            "replayed "
                + commit.id().substring(0, 12)
                + timeLeft.with(0, commits.size() - replayed.size()),
            true);
      }
    } catch (InterruptedException | ClosedByInterruptException e) {
      // The flag is cleared so that the copies can be removed and the report written.
      Thread.interrupted();
      interrupted = true;
    }
    return new Findings(
        trials.marks(),
        trials.fullRuns(),
        new ReplayedCommits(replayed),
        trials.failureHidden(),
        interrupted);
  }

  private void tryEach(ChangeSample changes, Trials trials, int commits)
      throws IOException, InterruptedException {
    long done = 0;
    for (Optional<FileChange> next = changes.next(); next.isPresent(); next = changes.next()) {
      Trial trial = trials.add(next.get());
      changes.learn(trial);
      timeLeft.afterChange();
      progress.total(++done + changes.left() + commits);
      progress.step(
          next.get().id()
              + ": "
              + trials.mark(trial).result().key()
              + timeLeft.with(changes.left(), commits),
          true);
    }
    if (trials.anyFailed()) {
      progress.say("Making sure that no test is flaky");
      trials.ruleOutChance();
    }
  }

  private ReplayedCommits.Commit replay(Commit commit) throws InterruptedException {
    Case each = base.replaying(commit.id(), commit.parent());
    try {
      Duration full = time(each, FULL, fullEntry, "the full run");
      return new ReplayedCommits.Commit(
          commit.id(),
          commit.subject(),
          time(each, SELECTOR, selectorEntry, "the selector"),
          full,
          null);
    } catch (IOException | RuntimeException e) {
      CaseException.rethrowInterrupt();
      return new ReplayedCommits.Commit(
          commit.id(), commit.subject(), null, null, CaseException.of(e).reason());
    }
  }

  /** A red run may stop early, so only a green one has a time. */
  private Duration time(Case each, String purpose, Selector.Entry entry, String what)
      throws IOException, InterruptedException {
    try (PreparedCopy copy = new PreparedCopy(workspaces, purpose, each, entry)) {
      Exit exit = copy.run(each).command();
      if (exit == null || !exit.succeeded()) {
        throw new CaseException((exit == null ? "install" : what) + " failed");
      }
      return exit.elapsed();
    }
  }
}
