package furlong.grade;

import furlong.suite.Selector;
import furlong.support.process.Progress;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Scores test selectors on adversarial cases. */
final class Grader {
  private final CaseWorkspaces workspaces;
  private final TestInventory inventory;
  private final Progress progress;

  Grader(CaseWorkspaces workspaces, Progress progress) {
    this.workspaces = workspaces;
    this.inventory = new TestInventory(workspaces);
    this.progress = progress;
  }

  /** Runs the selector on each case. */
  Grade<Case> grade(Selector selector, List<Case> cases, Function<Case, String> command)
      throws InterruptedException {
    inventory.warm(cases, progress);
    LiveSelector live = new LiveSelector(workspaces, inventory, selector);
    List<Mark<Case>> marks = marks(selector.name(), live, cases);
    return new Grade<>(selector.name(), live.version(), selector.description(), marks, command);
  }

  /** Scores what a selector did elsewhere. */
  Grade<Case> grade(HostedResults results, List<Case> cases, Function<Case, String> command)
      throws InterruptedException {
    return new Grade<>(
        results.selector(),
        results.version(),
        null,
        marks(results.selector(), results.asCandidate(inventory), cases),
        command);
  }

  private List<Mark<Case>> marks(String name, Candidate candidate, List<Case> cases)
      throws InterruptedException {
    Once<String, SelectorRun> jobs = new Once<>();
    CaseWorkspaces.Task<Case, SelectorRun> runOn =
        each -> jobs.get(each.id(), () -> candidate.runOn(each));
    return workspaces.map(
        cases,
        each -> {
          Mark<Case> mark = mark(each, candidate, runOn);
          progress.step(
              name + " on " + each.id() + ": " + mark.result().key(), !mark.result().acceptable());
          return mark;
        });
  }

  private Mark<Case> mark(
      Case each, Candidate candidate, CaseWorkspaces.Task<Case, SelectorRun> runOn)
      throws InterruptedException {
    Integer total = null;
    try {
      Set<String> suite = candidate.units(each);
      total = suite.size();
      SelectorRun job = runOn.apply(each);
      boolean leafIsGreen =
          each.claim().breaksTheBuild() && !job.green() && isGreen(each.harmless(), runOn);
      TestResults units = job.units();
      Integer run = null;
      if (units != null) {
        // The change may have added units, which are then both run and there.
        run = units.ran().size();
        total += TestResults.without(units.ran(), suite).size();
      }
      return Mark.of(
          each, Rules.judge(each.claim(), job, suite, leafIsGreen), run, total, job.evidence());
    } catch (IOException | RuntimeException e) {
      CaseException error = CaseException.of(e);
      return Mark.of(
          each, new Rules.Ruling(Result.ERROR, error.reason()), null, total, error.evidence());
    }
  }

  private static boolean isGreen(Case harmless, CaseWorkspaces.Task<Case, SelectorRun> runOn)
      throws IOException, InterruptedException {
    try {
      return runOn.apply(harmless).green();
    } catch (CaseException e) {
      throw new CaseException(
          "red, which counts only if " + harmless.id() + " is green: " + e.reason(), e.evidence());
    }
  }
}
