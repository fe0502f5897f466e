package furlong.replay;

import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.workflow.JobGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Replays some workflows' runs of one event, attempt by attempt. */
final class EventReplay {
  /** GitHub's clocks differ by this much. */
  private static final int SKEW_SECONDS = 2;

  private EventReplay() {}

  /**
   * What an event comes to in some workflows.
   *
   * @param runs the recorded ones, each of which has its graph among the mapping's old ones
   */
  record Setting(PastEvent event, List<PastRun> runs, Mapping mapping) {
    JobGraph graphOf(PastRun run) {
      for (JobGraph graph : mapping.before) {
        if (graph.file() == run.workflow().graph().file()) {
          return graph;
        }
      }
      throw new IllegalStateException("the mapping lacks " + run.workflow().path());
    }
  }

  /** The runs of the mapping's edited workflows. Each recorded attempt is shown to the listener. */
  static List<ReplayedRun> replay(
      Setting setting, Groups groups, Pass pass, Consumer<RecordedAttempt> listener) {
    PastEvent event = setting.event();
    List<ReplayedRun> replayed = new ArrayList<>(1);
    for (JobGraph graph : setting.mapping().after) {
      PastRun source = sourceOf(graph, setting);
      replayed.add(
          new ReplayedRun(graph, source, (source == null ? event.first : source).created()));
    }
    SortedMap<Integer, List<RecordedAttempt>> attempts = new TreeMap<>();
    for (PastRun run : setting.runs()) {
      for (List<PastJob> jobs : run.attempts()) {
        RecordedAttempt attempt =
            new RecordedAttempt(run, jobs, setting.graphOf(run), pass.graphs());
        attempts.computeIfAbsent(jobs.get(0).attempt(), unseen -> new ArrayList<>(1)).add(attempt);
        listener.accept(attempt);
      }
    }
    if (attempts.isEmpty()) {
      attempts.put(1, List.of());
    }
    Set<JobGraph> uncancelled = groups.uncancelled(event);
    attempts.forEach(
        (number, recorded) -> {
          LegTimes times =
              new LegTimes(
                  pass,
                  setting.mapping(),
                  recorded,
                  number == 1,
                  number.equals(attempts.lastKey()),
                  uncancelled);
          for (ReplayedRun run : replayed) {
            RecordedAttempt own =
                recorded.stream()
                    .filter(attempt -> attempt.run == run.source)
                    .findFirst()
                    .orElse(null);
            // A history may lack a run's first attempt. A run that a newer one has cancelled is not
            // run again.
            if ((own != null || (number == 1 && run.source == null))
                && run.attempt.stream().noneMatch(job -> job.stop == ReplayedJob.Stop.NEWER_RUN)) {
              attempt(run, own, setting, times, groups, pass);
            }
          }
        });
    return replayed;
  }

  private static void attempt(
      ReplayedRun run,
      @Nullable RecordedAttempt own,
      Setting setting,
      LegTimes times,
      Groups groups,
      Pass pass) {
    boolean rerun = own != null && own.jobs.get(0).attempt() > 1;
    ReplayedJob after = own == null || !rerun ? null : run.beforeRerun(own.jobs);
    double begin = after == null ? run.created : after.end();
    if (own != null && rerun) {
      run.pauses +=
          own.began
              - own.run.jobs().stream()
                  .filter(job -> job.attempt() < own.jobs.get(0).attempt())
                  .mapToLong(PastJob::completed)
                  .max()
                  .orElse(run.created);
    }
    List<Groups.Claim> claims = rerun ? List.of() : groups.newClaims(setting.event(), run.graph);
    List<Groups.Turn> turns =
        claims.stream()
            .filter(claim -> claim.group.leg() == null)
            .map(claim -> groups.turn(claim, begin))
            .toList();
    run.cancelled |= turns.stream().anyMatch(turn -> turn.cancelledAt() < turn.from());
    List<ReplayedJob> jobs =
        RunSchedule.of(run.graph, setting.mapping(), times, groups, claims, begin, after);
    if (own != null) {
      double cancelledAt =
          turns.stream()
              .mapToDouble(Groups.Turn::cancelledAt)
              .min()
              .orElse(Double.POSITIVE_INFINITY);
      own.unplaced.forEach(
          past -> jobs.add(unplaced(past, own, jobs, begin, after, cancelledAt, pass)));
    }
    run.attempt = jobs;
    run.jobs.addAll(jobs);
  }

  /** A job that today's file lacks follows the one that had ended last when it was made. */
  private static ReplayedJob unplaced(
      PastJob past,
      RecordedAttempt attempt,
      List<ReplayedJob> placed,
      double begin,
      @Nullable ReplayedJob origin,
      double cancelledAt,
      Pass pass) {
    ReplayedJob after = null;
    long wasReady = attempt.began;
    for (ReplayedJob other : placed) {
      PastJob before = other.past;
      if (before != null
          && before.created() < past.created()
          && before.completed() <= past.created() + SKEW_SECONDS
          && before.completed() > wasReady) {
        after = other;
        wasReady = before.completed();
      }
    }
    ReplayedJob job = ReplayedJob.of(pass.timing(past), wasReady);
    job.after = after == null ? origin : after;
    job.ready = after == null ? begin : after.end();
    job.stopAt(cancelledAt, RunSchedule.CANCELLING_SECONDS, ReplayedJob.Stop.NEWER_RUN);
    return job;
  }

  /** The run of the same file; else the one that the workflow's first old leg ran in. */
  static @Nullable PastRun sourceOf(JobGraph graph, Setting setting) {
    for (PastRun run : setting.runs()) {
      if (run.workflow().graph().file().path().equals(graph.file().path())) {
        return run;
      }
    }
    return graph
        .legs()
        .flatMap(leg -> setting.mapping().modelOf(leg).stream())
        .flatMap(
            old ->
                setting.runs().stream()
                    .filter(run -> run.workflow().graph().file() == old.job().graph().file()))
        .filter(
            run ->
                setting.mapping().after.stream()
                    .noneMatch(
                        other -> other.file().path().equals(run.workflow().graph().file().path())))
        .findFirst()
        .orElse(null);
  }
}
