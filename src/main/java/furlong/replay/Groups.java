package furlong.replay;

import static java.util.stream.Collectors.toSet;

import furlong.model.Outcome;
import furlong.workflow.Concurrency;
import furlong.workflow.Event;
import furlong.workflow.JobGraph;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The concurrency groups that an edit adds or changes, over the whole history. What a group did
 * before the edit is in the recorded times already.
 */
final class Groups {
  private final IdentityHashMap<Event, List<Claim>> claims = new IdentityHashMap<>();
  private final Map<String, Claim> latest = new HashMap<>();
  private final Map<String, Double> heldUntil = new HashMap<>();
  private final Map<JobGraph, List<Concurrency.Rule>> rules = new HashMap<>();

  /** One run's or one leg's claim to a group, and the claim that came after it. */
  static final class Claim {
    final JobGraph graph;
    final Concurrency group;
    final long at;
    final boolean old;
    boolean isNew;
    @Nullable Claim next;

    Claim(JobGraph graph, Concurrency group, long at, boolean old) {
      this.graph = graph;
      this.group = group;
      this.at = at;
      this.old = old;
    }
  }

  /**
   * When the holder of a claim may begin, and when it is cancelled.
   *
   * @param cancelledAt infinite if it never is
   */
  record Turn(double from, double cancelledAt) {}

  /**
   * Takes the events in the order of time, each with its workflows that run before and after the
   * edit.
   */
  void add(PastEvent event, List<JobGraph> before, List<JobGraph> after) {
    List<Claim> all = new ArrayList<>();
    Map<WorkflowFile, Scope> scopes = new HashMap<>();
    for (List<JobGraph> graphs : List.of(before, after)) {
      for (JobGraph graph : graphs) {
        for (Concurrency.Rule rule : rules.computeIfAbsent(graph, Concurrency::rulesOf)) {
          Claim claim =
              new Claim(
                  graph,
                  rule.forRun(scopes.computeIfAbsent(graph.file(), event.event::scopeOfRun)),
                  event.first.created(),
                  graphs == before);
          claim.isNew =
              !claim.old
                  && all.stream()
                      .noneMatch(
                          other ->
                              other.old
                                  && other.group.group().equals(claim.group.group())
                                  && other.group.cancels() == claim.group.cancels());
          Claim last = latest.put(claim.old + claim.group.group(), claim);
          if (last != null && !all.contains(last)) {
            last.next = claim;
          }
          all.add(claim);
        }
      }
    }
    claims.put(event.event, all);
  }

  /** The claims of an edited workflow's run that the history does not reflect. */
  List<Claim> newClaims(PastEvent event, JobGraph graph) {
    List<Claim> all = claims.get(event.event);
    return all == null
        ? List.of()
        : all.stream()
            .filter(
                claim ->
                    claim.graph == graph
                        && !claim.old
                        && (claim.isNew || (claim.next != null && claim.next.isNew)))
            .toList();
  }

  /** The old graphs whose runs a newer one cancelled by a group that the edit takes away. */
  Set<JobGraph> uncancelled(PastEvent event) {
    List<Claim> all = claims.get(event.event);
    if (all == null) {
      return Set.of();
    }
    return all.stream()
        .filter(
            claim ->
                claim.old
                    && cancelledAt(claim).stream()
                        .anyMatch(
                            at ->
                                event.runs.stream()
                                        .flatMap(run -> run.jobs().stream())
                                        .anyMatch(
                                            job ->
                                                job.outcome() == Outcome.CANCELLED
                                                    && job.completed() >= at)
                                    && all.stream()
                                        .noneMatch(
                                            other ->
                                                !other.old
                                                    && cancelledAt(other)
                                                        .equals(OptionalLong.of(at)))))
        .map(claim -> claim.graph)
        .collect(toSet());
  }

  /**
   * The turn of a run or a leg that is ready at some moment. The next claim comes as long after
   * that as its event came after this one. It cancels a holder if it may, and always one that still
   * waits.
   */
  Turn turn(Claim claim, double ready) {
    double from =
        claim.group.cancels()
            ? ready
            : Math.max(ready, heldUntil.getOrDefault(claim.group.group(), ready));
    Claim next = claim.next;
    double nextAt = next == null ? Double.POSITIVE_INFINITY : ready + next.at - claim.at;
    return new Turn(
        from,
        next != null && (next.group.cancels() || nextAt < from)
            ? nextAt
            : Double.POSITIVE_INFINITY);
  }

  void release(Claim claim, double end) {
    heldUntil.merge(claim.group.group(), end, Math::max);
  }

  /** Frees every group, so that the history can be replayed again. */
  void releaseAll() {
    heldUntil.clear();
  }

  private static OptionalLong cancelledAt(Claim claim) {
    return claim.next != null && claim.next.group.cancels()
        ? OptionalLong.of(claim.next.at)
        : OptionalLong.empty();
  }
}
