package furlong.grade;

import furlong.suite.Selector;
import furlong.suite.TestReport;
import java.io.IOException;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Runs a selector as CI would run it on a pull request, in a new repository for each case. */
final class LiveSelector implements Candidate {
  private final CaseWorkspaces workspaces;
  private final TestInventory inventory;
  private final Selector selector;
  private final Once<Selector.Entry, Boolean> asked = new Once<>();
  private final Set<String> versions = Collections.synchronizedSet(new TreeSet<>());

  LiveSelector(CaseWorkspaces workspaces, TestInventory inventory, Selector selector) {
    this.workspaces = workspaces;
    this.inventory = inventory;
    this.selector = selector;
  }

  /** What the selector's {@code version} commands have printed. */
  @Nullable String version() {
    return versions.isEmpty() ? null : String.join(", ", versions);
  }

  @Override
  public Set<String> units(Case each) throws InterruptedException {
    return inventory.units(each);
  }

  @Override
  public SelectorRun runOn(Case each) throws IOException, InterruptedException {
    Selector.Entry entry = selector.entryFor(each.fixture());
    TestReport report = entry.report() != null ? entry.report() : each.fixture().report();
    try (Copy copy = workspaces.copy(selector.name(), each)) {
      PullRequestJob job = new PullRequestJob(workspaces.environment(), copy, entry);
      // Without priming there is nothing to carry over, and CI would install the change alone.
      if (entry.prime() != null) {
        job.prime();
      }
      job.commitChange();
      if (!copy.install()) {
        if (each.claim().breaksTheBuild()) {
          return new SelectorRun(1, null, null, copy.evidence());
        }
        throw copy.error("install failed");
      }
      askVersion(entry, copy);
      int code = copy.test("the selector", job.prepareCommand(), report);
      try {
        return new SelectorRun(code, copy.units(report).orElse(null), null, copy.evidence());
      } catch (CaseException malformed) {
        return new SelectorRun(code, null, malformed.reason(), copy.evidence());
      }
    }
  }

  /** A tool that cannot tell its version is not installed, which must not pass for a finding. */
  private void askVersion(Selector.Entry entry, Copy copy) throws InterruptedException {
    String command = entry.version();
    if (command != null) {
      asked.get(entry, () -> versions.add(copy.ask("version", command)));
    }
  }
}
