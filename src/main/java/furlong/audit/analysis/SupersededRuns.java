package furlong.audit.analysis;

import static furlong.output.Units.count;

import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import furlong.model.Outcome;
import furlong.workflow.Certainty;
import furlong.workflow.Concurrency;
import furlong.workflow.Edit;
import furlong.workflow.Event;
import furlong.workflow.JobGraph;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A pull request's run went on after a newer push to it. */
final class SupersededRuns implements ActionFinder {
  /** A run that was cancelled this soon after the newer push was cancelled by it. */
  private static final long CANCELLING_SECONDS = 180;

  /** If this many of the latest were cancelled, the workflow has been changed since. */
  private static final int ENOUGH_CANCELLED = 3;

  /**
   * Every run but a pull request's is a group of its own, so it is neither cancelled nor held up.
   */
  private static final String GROUP =
      "-${{ github.event_name == 'pull_request' && github.event.pull_request.number || github.run_id }}";

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope
        .workflows()
        .filter(SupersededRuns::lacksIt)
        .flatMap(workflow -> find(workflow, scope).stream());
  }

  private static Optional<Proposal> find(PastWorkflow workflow, AuditScope scope) {
    List<PastRun> runs = workflow.runs().stream().filter(run -> run.isOn("pull_request")).toList();
    Map<PastRun, Long> replacedAt = replacedAt(runs);

    int wentOn = 0;
    int cancelledSince = 0;
    for (PastRun run : runs) {
      long at = replacedAt.getOrDefault(run, Long.MAX_VALUE);
      List<PastJob> unfinished = run.unfinishedAt(at);
      if (unfinished.stream().anyMatch(job -> wasCancelled(job, at))) {
        cancelledSince++;
      } else if (!unfinished.isEmpty()) {

        wentOn++;
        // A run that was about to end may have escaped a cancellation.
        cancelledSince =
            unfinished.stream().anyMatch(job -> job.completed() > at + CANCELLING_SECONDS)
                ? 0
                : cancelledSince;
      }
    }
    if (wentOn == 0 || (cancelledSince >= ENOUGH_CANCELLED && workflow.isInferred())) {
      return Optional.empty();
    }
    return Optional.of(
        withEdits(Proposal.of("superseded", workflow, scope), workflow.graph())
            .saying(
                "Cancel a pull request's run of "
                    + scope.show(workflow)
                    + " when a newer push replaces it",
                count(wentOn, "run")
                    + " of "
                    + String.format(Locale.ROOT, "%,d", runs.size())
                    + " went on after a newer push. A concurrency group stops them, and leaves every other event's runs alone."));
  }

  /** When each run that was followed by one for a newer push was. The runs come oldest first. */
  private static Map<PastRun, Long> replacedAt(List<PastRun> runs) {
    Map<PastRun, Long> replacedAt = new HashMap<>();
    Map<String, PastRun> nextOnHead = new HashMap<>();
    for (int i = runs.size() - 1; i >= 0; i--) {
      PastRun run = runs.get(i);
      PastRun next = nextOnHead.put(run.head(), run);
      if (next != null && run.isReplacedBy(next)) {
        replacedAt.put(run, next.created());
      } else if (next != null
          && run.commit().equals(next.commit())
          && replacedAt.containsKey(next)) {
        replacedAt.put(run, replacedAt.get(next));
      }
    }
    return replacedAt;
  }

  private static boolean wasCancelled(PastJob job, long at) {
    return job.outcome() == Outcome.CANCELLED && job.completed() <= at + CANCELLING_SECONDS;
  }

  private static boolean lacksIt(PastWorkflow workflow) {
    Event push = pullRequest("1");
    JobGraph graph =
        new JobGraph(workflow.graph().workflows(), workflow.graph().file(), push.scope());
    return graph.file().events().containsKey(push.name())
        && !graph
            .legs()
            .filter(leg -> leg.job().runs() != Certainty.NO)
            .allMatch(push::wouldCancel);
  }

  /**
   * A group that is there stays if it holds one pull request's runs. Otherwise it gives way to one
   * that has the file's name in it, which no other workflow's group has.
   */
  private static Proposal withEdits(Proposal proposal, JobGraph graph) {
    WorkflowFile file = graph.file();
    Yaml present = file.root().get("concurrency");
    Function<Event, List<String>> group =
        event ->
            Concurrency.rulesOf(graph).stream()
                .filter(rule -> rule.leg() == null)
                .map(rule -> rule.forRun(event.scopeOfRun(file)).group())
                .toList();
    List<String> first = group.apply(pullRequest("1"));
    boolean holdsRuns = !first.isEmpty() && first.equals(group.apply(pullRequest("1").again()));
    boolean ofOnePullRequest = holdsRuns && !first.equals(group.apply(pullRequest("2")));
    Map<String, Object> concurrency = new LinkedHashMap<>();
    concurrency.put(
        "group",
        ofOnePullRequest
            ? present.text()
            : file.path().replaceFirst(".*/", "").replaceAll("\\W", "-").replaceFirst("^-", "_")
                + GROUP);
    concurrency.put("cancel-in-progress", AuditScope.ON_PULL_REQUESTS);
    return proposal
        .editing(
            Stream.of(
                ofOnePullRequest && present.has("group")
                    ? Edit.set(
                        file,
                        List.of("concurrency", "cancel-in-progress"),
                        AuditScope.ON_PULL_REQUESTS,
                        "group")
                    : Edit.set(file, List.of("concurrency"), concurrency, "on")))
        .doubting(
            Optional.of(file.where(present) + " makes runs take turns, which may be on purpose")
                .filter(
                    why -> holdsRuns && (!ofOnePullRequest || present.has("cancel-in-progress"))));
  }

  private static Event pullRequest(String number) {
    return new Event(
        "pull_request",
        Event.OPENED,
        "topic-" + number,
        false,
        false,
        number,
        "",
        "commit-" + number,
        "",
        "",
        Long.parseLong(number));
  }
}
