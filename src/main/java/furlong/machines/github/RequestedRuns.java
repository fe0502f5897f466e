package furlong.machines.github;

import furlong.batch.Notes;
import furlong.github.Actions;
import furlong.github.Pages;
import furlong.github.Run;
import furlong.support.input.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs that a batch has asked for and not yet finished with, kept in its notes. */
final class RequestedRuns {
  /** A run that has not shown in the listing after this long is given up. */
  static final Duration TO_SHOW = Duration.ofMinutes(2);

  private static final String NOTE = "github/run/";

  /**
   * A run may seem to be this much older than its request, because GitHub's servers do not all
   * agree on the time.
   */
  private static final Duration CLOCK_SLACK = Duration.ofSeconds(10);

  private final Notes notes;
  private final Map<String, Ticket> byKey = new LinkedHashMap<>();

  /** Whether a run is still to be measured. */
  enum State {
    WANTED,
    /** The run was given up before it showed, so it must be cancelled if it ever does. */
    ABANDONED,
    /** The run was given up, and was cancelled when it showed. It is never measured. */
    TWIN,
    /**
     * The run was cancelled as the batch stopped. It may have finished first, so a resumed batch
     * looks at it.
     */
    CANCELLED
  }

  /**
   * A request for one run. It is stored as JSON in the journal, so its names must not change.
   *
   * @param askedAt by GitHub's clock, and no later than the request
   */
  record Ticket(String key, Origin origin, Instant askedAt, @Nullable Long runId, State state) {
    Ticket withRun(long id) {
      return new Ticket(key, origin, askedAt, id, state);
    }

    Ticket in(State next) {
      return new Ticket(key, origin, askedAt, runId, next);
    }
  }

  RequestedRuns(Notes notes) throws IOException {
    this.notes = notes;
    for (String note : notes.startingWith(NOTE).values()) {
      Ticket ticket = Json.MAPPER.readValue(note, Ticket.class);
      byKey.put(ticket.key(), ticket);
    }
  }

  static boolean anyIn(Notes notes) {
    return !notes.startingWith(NOTE).isEmpty();
  }

  /** The listing in which these tickets' runs would show. */
  static Pages<Run> listing(Actions actions, Stream<Ticket> sought) {
    Instant first = sought.map(Ticket::askedAt).min(Instant::compareTo).orElseThrow();
    return actions.runsSince(first.minus(TO_SHOW));
  }

  Optional<Ticket> get(String key) {
    return Optional.ofNullable(byKey.get(key));
  }

  List<Ticket> all() {
    return List.copyOf(byKey.values());
  }

  List<Ticket> in(State state) {
    return byKey.values().stream().filter(ticket -> ticket.state() == state).toList();
  }

  void put(Ticket ticket) throws IOException {
    notes.put(NOTE + ticket.key(), Json.MAPPER.writeValueAsString(ticket));
    byKey.put(ticket.key(), ticket);
  }

  void remove(String key) throws IOException {
    notes.remove(NOTE + key);
    byKey.remove(key);
  }

  /**
   * Whether a run is the one that a ticket asked for. A queued run may not show its tag yet and a
   * pushed one has none, but on a branch of ours, a workflow asked for once can have only one run.
   */
  boolean matches(Ticket ticket, Run run) {
    Long id = ticket.runId();
    if (id != null) {
      return id == run.id();
    }
    Origin origin = ticket.origin();
    if (!origin.branch().equals(run.branch())) {
      return false;
    }
    return run.title().endsWith(" " + ticket.key())
        || (origin.branch().startsWith(Branches.PREFIX)
            && origin.workflow().equals(run.path())
            && origin.commit().equals(run.headSha())
            && !isOlder(run, ticket)
            && byKey.values().stream().filter(other -> other.origin().equals(origin)).count() == 1);
  }

  private static boolean isOlder(Run run, Ticket ticket) {
    Instant created = run.createdAt();
    return created != null && created.plus(CLOCK_SLACK).isBefore(ticket.askedAt());
  }
}
