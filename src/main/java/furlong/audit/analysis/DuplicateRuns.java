package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.count;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.ReplayedJob;
import furlong.workflow.WorkflowOutline;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One commit was tested by both {@code push} and {@code pull_request}. */
final class DuplicateRuns implements ActionFinder {
  /** A branch with this many pushes, most of them for no pull request, is one that lasts. */
  private static final int LASTING_PUSHES = 5;

  private static final long LASTING_SECONDS = Duration.ofDays(7).toSeconds();

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope
        .workflows()
        .filter(workflow -> workflow.outline().map(DuplicateRuns::hasBoth).orElse(true))
        .flatMap(workflow -> find(workflow, scope).stream());
  }

  private static Optional<Proposal> find(PastWorkflow workflow, AuditScope scope) {
    Map<String, PastRun> checks = new HashMap<>();
    Set<String> checked = new HashSet<>();
    for (PastRun run : workflow.runs()) {
      if (run.isOn("pull_request") && !run.commit().isEmpty()) {
        checks.put(run.commit(), run);
        run.jobs().forEach(job -> checked.add(job.name()));
      }
    }
    Predicate<PastRun> hasTwin =
        run ->
            checks.containsKey(run.commit())
                && requireNonNull(checks.get(run.commit())).head().equals(run.head());
    List<PastRun> pushes = workflow.runs().stream().filter(run -> run.isOn("push")).toList();
    if (pushes.stream().noneMatch(hasTwin)) {
      return Optional.empty();
    }
    String main = defaultBranch(workflow, scope);
    List<String> kept =
        Stream.concat(Stream.of(main), lasting(pushes, hasTwin)).distinct().toList();
    List<PastRun> twins =
        pushes.stream().filter(hasTwin).filter(run -> !kept.contains(run.branch())).toList();
    List<PastJob> jobs = twins.stream().flatMap(run -> run.jobs().stream()).toList();
    List<PastJob> twice = jobs.stream().filter(job -> checked.contains(job.name())).toList();
    boolean allTwice = twice.size() == jobs.size();
    return Optional.of(
        Proposal.of("duplicate", workflow, scope)
            .saying(
                "Stop running " + scope.show(workflow) + " twice for each push to a pull request",
                count(twins.size(), "commit")
                    + " ran for both push and pull_request. "
                    + (allTwice
                        ? "With push narrowed to the branches that last, a topic branch is tested once it has a pull request."
                        : "Some jobs run only on push, so give the others an if that skips one event."))
            .replaying(twice, ReplayedJob::dropped)
            .fixedBy(
                Stream.of(new Fix.NarrowPush(workflow.path(), kept))
                    .filter(fix -> allTwice && !main.isEmpty())));
  }

  /** Branches that are merged into, whose pushes nothing else would test. */
  private static Stream<String> lasting(List<PastRun> pushes, Predicate<PastRun> hasTwin) {
    return pushes.stream()
        .collect(groupingBy(PastRun::branch, TreeMap::new, toList()))
        .values()
        .stream()
        .filter(runs -> runs.size() >= LASTING_PUSHES)
        .filter(
            runs -> runs.get(runs.size() - 1).created() - runs.get(0).created() >= LASTING_SECONDS)
        .filter(runs -> runs.stream().filter(hasTwin).count() * 2 < runs.size())
        .map(runs -> runs.get(0).branch());
  }

  /** A schedule runs on no other branch. Empty if unknown. */
  private static String defaultBranch(PastWorkflow workflow, AuditScope scope) {
    return scope.history().workflows().stream()
        .filter(other -> other.repository().equals(workflow.repository()))
        .flatMap(other -> other.runs().stream())
        .filter(run -> Boolean.TRUE.equals(run.onDefaultBranch()) || run.isOn("schedule"))
        .max(Comparator.comparingLong(PastRun::created))
        .map(PastRun::branch)
        .orElse(scope.defaultBranch());
  }

  private static boolean hasBoth(WorkflowOutline file) {
    return file.pushesEveryBranch() && file.events().contains("pull_request");
  }
}
