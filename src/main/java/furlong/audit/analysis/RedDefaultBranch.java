package furlong.audit.analysis;

import static furlong.output.Units.count;
import static java.util.stream.Collectors.joining;

import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastWorkflow;
import furlong.output.Units;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A workflow is often red on the default branch, so that people learn to overlook it. */
final class RedDefaultBranch implements ActionFinder {
  private static final double OFTEN = 0.15;
  private static final int FEWEST_FAILURES = 4;
  private static final int MOST_NAMED = 3;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    long all = scope.history().runs().filter(scope::isOnDefaultBranch).count();
    return scope
        .workflows()
        .flatMap(
            workflow ->
                RedShare.of(workflow.runs().stream().filter(scope::isOnDefaultBranch).toList())
                    .filter(red -> red.share() >= OFTEN && red.failed() >= FEWEST_FAILURES)
                    .flatMap(red -> propose(workflow, red, all, scope))
                    .stream());
  }

  private static Optional<Proposal> propose(
      PastWorkflow workflow, RedShare red, long allRuns, AuditScope scope) {
    List<RedShare.Cause> worst =
        red.causes().stream()
            .filter(
                cause ->
                    !cause.mended()
                        && cause.job().leg().isPresent()
                        && AlwaysFailingRuns.streak(cause.job(), scope).isEmpty())
            .limit(MOST_NAMED)
            .toList();
    List<PastJob> failures = worst.stream().flatMap(cause -> cause.failures().stream()).toList();
    long runs = failures.stream().map(PastJob::run).distinct().count();
    long flakes = worst.stream().mapToLong(RedShare.Cause::likelyFlakes).sum();
    return Optional.of(worst)
        .filter(found -> runs >= FEWEST_FAILURES)
        .map(
            found ->
                Proposal.of("red", workflow, scope)
                    .saying(
                        "Mend "
                            + scope.show(workflow, found.get(0).job().name())
                            + (found.size() == 1
                                ? ", which keeps"
                                : " and " + count(found.size() - 1, "more job") + ", which keep")
                            + " the default branch red",
                        Units.count(red.failed())
                            + " of the workflow's "
                            + count(red.runs(), "run")
                            + " there failed: "
                            + found.stream().map(RedDefaultBranch::describe).collect(joining("; "))
                            + "."
                            + (flakes == 0
                                ? ""
                                : " "
                                    + Units.count(flakes)
                                    + " of those lie between two passes, and are likely flakes.")
                            + " The bound is the time of those failed jobs.")
                    .about(found.stream().map(cause -> cause.job().name()))
                    .inSteps(found.stream().flatMap(cause -> Stream.ofNullable(cause.step())))
                    .sparing(failures)
                    .forTheBillAlone()
                    .restingOn(ActionBasis.NEEDS_RACE)
                    // A red run gives no answer, so mending it is worth more than its minutes.
                    .worthAtLeast(runs / 2.0 / allRuns));
  }

  private static String describe(RedShare.Cause cause) {
    return cause.job().name()
        + " "
        + count(cause.failures().size(), "time")
        + (cause.step() == null ? "" : ", mostly in \"" + cause.step() + "\"");
  }
}
