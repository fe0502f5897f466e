package furlong.machines.github;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.Status;
import furlong.github.Actions;
import furlong.github.GitHubRepository;
import furlong.github.Pages;
import furlong.github.Run;
import furlong.github.RunJob;
import furlong.machines.github.RequestedRuns.State;
import furlong.machines.github.RequestedRuns.Ticket;
import furlong.model.Outcome;
import furlong.support.input.BadInputException;
import furlong.support.input.Json;
import furlong.support.process.Disk;
import furlong.support.time.Pacer;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Follows all of a batch's runs with one shared listing, and sees to it that no attempt's key
 * starts two runs. {@link GitHubDriver}'s methods of the same names call these.
 */
public final class RunWatch {
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(2);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  private final GitHubRepository repository;
  private final Actions actions;
  private final BatchContext context;
  private final Pacer pacer;
  private final RequestedRuns requestedRuns;
  private final AbandonedRuns abandonedRuns;
  private final Map<String, FollowedRun> followed = new HashMap<>();
  private final Duration opened;
  private Duration listed;

  RunWatch(GitHubRepository repository, BatchContext context) throws IOException {
    this.repository = repository;
    this.actions = repository.actions();
    this.context = context;
    this.pacer = context.environment().pacer();
    this.requestedRuns = new RequestedRuns(context.notes());
    this.abandonedRuns = new AbandonedRuns(repository, context, requestedRuns);
    this.opened = pacer.ticks();
    this.listed = opened;
  }

  /** A request that may start a run, and gives the run's id if it learns it. */
  @FunctionalInterface
  public interface Start {
    Optional<Long> send() throws IOException, InterruptedException;
  }

  /** Turns a run that is over into measurements. */
  @FunctionalInterface
  public interface Reader {
    Status read(EndedRun run) throws IOException;
  }

  /**
   * Notes that a run is about to start, and starts it. Without its id, the run is known by a title
   * that ends with the key, or as the only one from this origin on a throwaway branch.
   */
  public void start(String key, Origin origin, Start request)
      throws IOException, InterruptedException {
    Ticket ticket = new Ticket(key, origin, repository.now(), null, State.WANTED);
    requestedRuns.put(ticket);
    long sent = repository.writesSent();
    Optional<Long> id;
    try {
      id = request.send();
    } catch (BadInputException refused) {
      requestedRuns.remove(key);
      throw refused;
    } catch (InterruptedException | IOException e) {
      // Most of a start is spent pacing. If nothing went out, there is no run to wait for.
      if (repository.writesSent() == sent) {
        requestedRuns.remove(key);
      }
      throw e;
    }
    if (id.isPresent()) {
      requestedRuns.put(ticket.withRun(id.get()));
    }
    follow(ticket);
  }

  /**
   * Follows the run that an earlier process asked for under this key. Gives false if that process
   * surely left no run worth measuring.
   */
  boolean find(String key) {
    Optional<Ticket> ticket = measurable(key);
    ticket.ifPresent(this::follow);
    return ticket.isPresent();
  }

  private void follow(Ticket ticket) {
    followed.computeIfAbsent(
        ticket.key(), key -> new FollowedRun(repository, context, ticket.askedAt()));
  }

  /** Where the attempt stands. */
  public Status poll(Attempt attempt, Reader measure) throws IOException, InterruptedException {
    if (!find(attempt.key())) {
      return new Status.Lost("its run was given up");
    }
    if (untilListing().isZero()) {
      refresh();
    }
    FollowedRun state = requireNonNull(followed.get(attempt.key()));
    Ticket ticket = measurable(attempt.key()).orElseThrow();
    EndedRun ended = state.ended().orElse(null);
    if (ended != null) {
      // A run that an earlier process cancelled as it stopped says nothing about its arm.
      return ticket.state() == State.CANCELLED && ended.outcome() != Outcome.SUCCESS
          ? new Status.Lost("it was interrupted")
          : measure.read(ended);
    }
    if (!state.isMissing()) {
      return new Status.Running(untilListing());
    }
    if (ticket.runId() != null) {
      return new Status.Finished(
          attempt.measurement().note("run " + ticket.runId() + " was deleted on GitHub").build());
    }
    giveUp(ticket, State.ABANDONED);
    return new Status.Lost("no run showed on GitHub within 2 minutes");
  }

  /** Stops the key's run. A run that has not shown yet is cancelled when it does. */
  public void cancel(String key) throws IOException, InterruptedException {
    FollowedRun state = followed.get(key);
    Optional<Ticket> ticket = wanted(key);
    if (ticket.isPresent() && state != null && state.ended().isPresent()) {
      // The run is over but perhaps not recorded, so its ticket is kept for a resumed batch.
      requestedRuns.put(ticket.get().in(State.CANCELLED));
    } else if (ticket.isPresent()) {
      giveUp(ticket.get(), ticket.get().runId() == null ? State.ABANDONED : State.CANCELLED);
    }
  }

  /** Forgets a run that is over. A run that could not be cancelled is kept for {@link #close}. */
  public void release(String key) throws IOException {
    FollowedRun state = followed.get(key);
    if (state == null || state.ended().isPresent() || state.isMissing()) {
      followed.remove(key);
      if (wanted(key).isPresent()) {
        requestedRuns.remove(key);
      }
    }
  }

  public Optional<FollowedRun> run(String key) {
    return Optional.ofNullable(followed.get(key));
  }

  /** The runs that were cancelled and not measured, which may still be stopping. */
  public List<Long> stopped() {
    return requestedRuns.all().stream()
        .filter(ticket -> ticket.state() != State.WANTED)
        .flatMap(ticket -> Stream.ofNullable(ticket.runId()))
        .toList();
  }

  Optional<Origin> originOf(String key) {
    return requestedRuns.get(key).map(Ticket::origin);
  }

  /** Whether an earlier key, since given up, had asked for a run from this origin. */
  boolean hasTried(Origin origin) {
    return requestedRuns.all().stream().anyMatch(ticket -> ticket.origin().equals(origin));
  }

  /** Whether a run that is still to be measured needs this branch. */
  public boolean uses(String branch) {
    return requestedRuns.in(State.WANTED).stream()
        .anyMatch(ticket -> ticket.origin().branch().equals(branch));
  }

  /** Cancels every run that is left, waiting for those that may yet show. */
  void close() throws IOException, InterruptedException {
    for (Ticket ticket : requestedRuns.in(State.WANTED)) {
      cancel(ticket.key());
    }
    abandonedRuns.stopAll();
  }

  private Optional<Ticket> wanted(String key) {
    return requestedRuns.get(key).filter(ticket -> ticket.state() == State.WANTED);
  }

  private Optional<Ticket> measurable(String key) {
    return wanted(key)
        .or(() -> requestedRuns.get(key).filter(ticket -> ticket.state() == State.CANCELLED));
  }

  private void giveUp(Ticket ticket, State state) throws IOException, InterruptedException {
    Long id = ticket.runId();
    if (id != null) {
      actions.cancel(id, false);
    }
    requestedRuns.put(ticket.in(state));
    followed.remove(ticket.key());
  }

  /**
   * The time until the next listing. Pauses grow with the batch's age, so that a short batch is
   * followed closely. They change no measurement, because all times are GitHub's.
   */
  private Duration untilListing() {
    Duration pause = Collections.max(List.of(SHORTEST_PAUSE, listed.minus(opened).dividedBy(6)));
    Duration due = listed.plus(Collections.min(List.of(pause, LONGEST_PAUSE)));
    return Collections.max(List.of(Duration.ZERO, due.minus(pacer.ticks())));
  }

  private void refresh() throws IOException, InterruptedException {
    Duration asked = pacer.ticks();
    List<Ticket> unseen = new ArrayList<>(requestedRuns.all());
    unseen.removeIf(
        ticket -> !followed.containsKey(ticket.key()) || stateOf(ticket).ended().isPresent());
    if (unseen.isEmpty()) {
      return;
    }
    Pages<Run> pages =
        RequestedRuns.listing(actions, Stream.concat(unseen.stream(), abandonedRuns.likely()));
    do {
      List<Run> page = pages.next();
      abandonedRuns.stopAmong(page);
      for (Ticket ticket : List.copyOf(unseen)) {
        Optional<Run> run =
            page.stream().filter(one -> requestedRuns.matches(ticket, one)).findFirst();
        if (run.isPresent()) {
          unseen.remove(ticket);
          advance(ticket, run.get());
        }
      }
    } while (pages.hasNext() && unseen.stream().anyMatch(ticket -> ticket.runId() == null));
    for (Ticket ticket : unseen) {
      lookUp(ticket, asked);
    }
    listed = pacer.ticks();
  }

  /**
   * Deals with a run that the listing left out, because it is too new, is too old for the page, or
   * does not exist.
   */
  private void lookUp(Ticket ticket, Duration asked) throws IOException, InterruptedException {
    FollowedRun state = stateOf(ticket);
    Long id = ticket.runId();
    Optional<Run> run =
        id != null && (state.isOverdue(asked) || state.hasShown())
            ? actions.run(id)
            : Optional.empty();
    if (run.isPresent()) {
      advance(ticket, run.get());
    } else {
      state.notFound(asked);
    }
  }

  private void advance(Ticket ticket, Run run) throws IOException, InterruptedException {
    if (ticket.runId() == null) {
      requestedRuns.put(ticket.withRun(run.id()));
    }
    stateOf(ticket).advance(run);
    Optional<EndedRun> ended = stateOf(ticket).ended();
    if (ended.isPresent()) {
      keep(ticket.key(), run, ended.get().jobs());
    }
  }

  /**
   * Saves GitHub's answers about a finished run beside the logs, because GitHub drops the steps of
   * old runs.
   */
  private void keep(String key, Run run, List<RunJob> jobs) throws IOException {
    ObjectNode answers = Json.MAPPER.createObjectNode().set("run", run.json());
    answers.putArray("jobs").addAll(jobs.stream().map(RunJob::json).toList());
    Files.write(
        Disk.privateDirectory(context.logs()).resolve(key + ".json"),
        Json.MAPPER.writeValueAsBytes(answers));
  }

  private FollowedRun stateOf(Ticket ticket) {
    return requireNonNull(followed.get(ticket.key()));
  }
}
