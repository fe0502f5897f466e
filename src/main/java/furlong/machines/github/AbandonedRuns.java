package furlong.machines.github;

import furlong.batch.BatchContext;
import furlong.github.GitHubRepository;
import furlong.github.Run;
import furlong.machines.github.RequestedRuns.State;
import furlong.machines.github.RequestedRuns.Ticket;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Cancels and reports the runs that turn up after their keys were given up. */
final class AbandonedRuns {
  /**
   * An ordinary listing reaches this far back for a run that was given up. The batch's last listing
   * reaches back to all of them.
   */
  private static final Duration LIKELY_WITHIN = Duration.ofMinutes(15);

  private static final Duration PAUSE = Duration.ofSeconds(6);

  private final GitHubRepository repository;
  private final BatchContext context;
  private final RequestedRuns requestedRuns;

  AbandonedRuns(GitHubRepository repository, BatchContext context, RequestedRuns requestedRuns) {
    this.repository = repository;
    this.context = context;
    this.requestedRuns = requestedRuns;
  }

  /** The tickets that the next listing should cover. */
  Stream<Ticket> likely() {
    Instant recently = repository.now().minus(LIKELY_WITHIN);
    return requestedRuns.in(State.ABANDONED).stream()
        .filter(ticket -> ticket.askedAt().isAfter(recently));
  }

  void stopAmong(List<Run> runs) throws IOException, InterruptedException {
    for (Ticket ticket : requestedRuns.in(State.ABANDONED)) {
      Optional<Run> lateRun =
          runs.stream().filter(run -> requestedRuns.matches(ticket, run)).findFirst();
      if (lateRun.isPresent()) {
        stop(ticket, lateRun.get());
      }
    }
  }

  /**
   * Takes a last look for each run that was given up, once the run has had its time to show, and
   * cancels those that it finds.
   */
  void stopAll() throws IOException, InterruptedException {
    for (int looks = 0; !requestedRuns.in(State.ABANDONED).isEmpty(); looks++) {
      Instant now = repository.now();
      stopAmong(
          RequestedRuns.listing(repository.actions(), requestedRuns.in(State.ABANDONED).stream())
              .rest());
      if (requestedRuns.in(State.ABANDONED).stream()
          .allMatch(ticket -> ticket.askedAt().plus(RequestedRuns.TO_SHOW).isBefore(now))) {
        return;
      }
      if (looks == 0) {
        context.say().accept("Waiting up to 2 min for a run that may have started, to cancel it");
      }
      context.environment().pacer().sleep(PAUSE);
    }
  }

  private void stop(Ticket ticket, Run run) throws IOException, InterruptedException {
    if (!run.isCompleted()) {
      repository.actions().cancel(run.id(), false);
    }
    String report =
        "A run turned up after it was given up. It "
            + (run.isCompleted() ? "had ended" : "was cancelled")
            + ", is not measured, and may be billed: "
            + run.url();
    context.caveat("twin/" + ticket.key(), report);
    requestedRuns.put(ticket.withRun(run.id()).in(State.TWIN));
  }
}
