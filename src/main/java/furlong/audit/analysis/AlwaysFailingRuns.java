package furlong.audit.analysis;

import static furlong.output.Units.count;

import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A scheduled workflow has long been red. */
final class AlwaysFailingRuns implements ActionFinder {
  private static final int FEWEST_RUNS = 3;
  private static final Duration SHORTEST = Duration.ofDays(6);

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope
        .workflows()
        .filter(workflow -> workflow.graph().file().events().containsKey("schedule"))
        .flatMap(workflow -> find(workflow, scope).stream());
  }

  private static Optional<Proposal> find(PastWorkflow workflow, AuditScope scope) {
    List<PastRun> runs = workflow.runs().stream().filter(run -> run.isOn("schedule")).toList();
    int first = runs.size();
    while (first > 0 && endedRed(runs.get(first - 1))) {
      first--;
    }
    List<PastRun> red = runs.subList(first, runs.size());
    if (red.size() < FEWEST_RUNS || !isLongAndOngoing(red, scope)) {
      return Optional.empty();
    }
    LocalDate since =
        LocalDate.ofInstant(Instant.ofEpochSecond(red.get(0).created()), ZoneOffset.UTC);
    return Optional.of(
        Proposal.of("always_failing", workflow, scope)
            .saying(
                "Fix or switch off the scheduled workflow " + scope.show(workflow),
                "Its last "
                    + count(red.size(), "scheduled run")
                    + " all failed, from "
                    + since
                    + (first == 0 ? ", where its history begins." : " on."))
            .sparing(red.stream().flatMap(run -> run.jobs().stream()).toList()));
  }

  /** One that has missed three runs, while its repository went on, has been switched off. */
  private static boolean isLongAndOngoing(List<PastRun> red, AuditScope scope) {
    PastRun last = red.get(red.size() - 1);
    long span = last.created() - red.get(0).created();
    long pause = Math.max(Duration.ofDays(3).toSeconds(), 3 * span / (red.size() - 1));
    return span >= SHORTEST.toSeconds()
        && scope
            .workflows()
            .filter(other -> other.repository().equals(last.workflow().repository()))
            .allMatch(
                other ->
                    other.runs().get(other.runs().size() - 1).created() <= last.created() + pause);
  }

  /** Whether any job's last attempt did not succeed. GitHub cancels a job at its timeout. */
  private static boolean endedRed(PastRun run) {
    Map<String, PastJob> last = new HashMap<>();
    run.jobs().forEach(job -> last.put(job.name(), job));
    return !run.passed() && last.values().stream().anyMatch(job -> !job.succeeded());
  }
}
