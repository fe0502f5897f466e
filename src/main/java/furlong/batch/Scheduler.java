package furlong.batch;

import static java.util.Objects.requireNonNull;

import furlong.batch.journal.Event;
import furlong.batch.journal.Slot;
import furlong.batch.plan.CostLimit;
import furlong.model.Arm;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.support.time.Pacer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a batch's rounds on its drivers, from wherever its journal ends. One thread does all of the
 * scheduling, in a loop: it polls the attempts in flight, checks the {@link Budget}, starts the
 * rounds that {@link Rounds} offers and that there is {@link Capacity} for, and sleeps until a poll
 * is due or a driver wakes it.
 *
 * <p>Each step of an attempt is journalled, so that a process that is killed at any point can be
 * resumed. The batch's third attempt, for example, leaves these events:
 *
 * <pre>
 * started  ID-3   before the driver hears of the key
 * finished ID-3   with its measurements; or "dropped", which opens its slot again
 * recorded ID-3   once the ledger has it, if the batch has a ledger
 * released ID-3   once the driver has removed what the attempt used
 * </pre>
 *
 * <p>A resumed batch goes on from each attempt's last event. After "started", the driver is asked
 * to find the attempt. A run on GitHub is found and followed to its end. A local command died with
 * its process, so it is dropped, and its slot is run again under a new key. A key therefore starts
 * at most one thing, and a slot gets at most one result.
 */
final class Scheduler {
  private static final Duration LONGEST_WAIT = Duration.ofHours(1);

  /**
   * An arm that loses this many attempts at one slot is taken to be failing, because more tries
   * would only cost more.
   */
  private static final int MOST_LOSSES = 4;

  private final Batch batch;
  private final Drivers drivers;
  private final Recorder recorder;
  private final Pacer pacer;
  private final WakeSignal wakeSignal;
  private final Rounds rounds;
  private final @Nullable Budget budget;
  private final CapacityInUse capacityInUse = new CapacityInUse();

  /** The slots of open rounds that wait for free capacity, oldest first. */
  private final List<Slot> queued = new ArrayList<>();

  private final Map<Slot, Flight> flights = new LinkedHashMap<>();

  /** When each attempt began, by the clock that cannot jump. */
  private final Map<String, Duration> beginnings = new HashMap<>();

  private final Map<Slot, Integer> losses = new HashMap<>();

  /** An attempt in flight, and when to ask about it next. */
  private record Flight(Attempt attempt, Duration due) {}

  /** Hears of each attempt as it ends. */
  interface Listener {
    /** {@code skipped} counts the attempts that cells have saved so far by stopping early. */
    void finished(Attempt attempt, Status.Finished result, long skipped);

    void lost(Attempt attempt, String reason);
  }

  /**
   * Looks at each attempt that is over. A guard throws to stop the batch, and that attempt's result
   * is then not kept.
   */
  @FunctionalInterface
  interface Guard {
    void confirm(Attempt attempt) throws IOException, InterruptedException;
  }

  Scheduler(
      Batch batch,
      Drivers drivers,
      StoppingRule rule,
      Recorder recorder,
      Pacer pacer,
      WakeSignal wakeSignal) {
    this.batch = batch;
    this.drivers = drivers;
    this.recorder = recorder;
    this.pacer = pacer;
    this.wakeSignal = wakeSignal;
    this.rounds =
        new Rounds(
            batch.plan(), rule, batch.journalState(), arm -> !drivers.of(arm).staysWarm(arm));
    CostLimit limit = batch.plan().maxCost();
    this.budget =
        limit == null
            ? null
            : new Budget(limit, batch, drivers, pacer, attempt -> age(attempt.key()));
  }

  /** The most attempts that are still to be made. */
  long remaining() {
    return rounds.remaining();
  }

  /**
   * The keys that the drivers have started or found and that are not over, with how long ago each
   * began.
   */
  Map<String, Duration> inFlight() {
    return flying().stream().map(Attempt::key).collect(Collectors.toMap(key -> key, this::age));
  }

  /**
   * Works until every round is done, or until more would cost too much. Whichever way it ends,
   * {@link BatchCleanup} follows.
   *
   * @return whether every round is done
   */
  boolean run(Listener listener, Guard guard) throws IOException, InterruptedException {
    catchUp();
    while (true) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      if (poll(listener, guard)) {
        continue;
      }
      if (budget != null && budget.isExceededBy(flying())) {
        return false;
      }
      Optional<Duration> nextRound = launch();
      if (flights.isEmpty() && nextRound.isEmpty()) {
        return queued.isEmpty() && rounds.peek().isEmpty();
      }
      Stream<Duration> polls =
          flights.values().stream().map(flight -> flight.due().minus(pacer.ticks()));
      Duration longest = budget == null ? LONGEST_WAIT : Budget.LOOK;
      Duration wait =
          Stream.concat(polls, Stream.of(longest, nextRound.orElse(longest)))
              .min(Comparator.naturalOrder())
              .orElseThrow();
      if (wait.compareTo(Duration.ZERO) > 0) {
        wakeSignal.await(pacer, wait);
      }
    }
  }

  /** Finishes what an earlier process left half done, and adopts what it left in flight. */
  private void catchUp() throws IOException, InterruptedException {
    JournalState journalState = batch.journalState();
    for (JournalState.Done done : journalState.finished().values()) {
      if (!journalState.wasRecorded(done.key())) {
        record(batch.attempt(done.key()), done.measurements().get(0), true);
      }
    }
    for (String key : journalState.unsettled()) {
      Attempt attempt = batch.attempt(key);
      if (drivers.of(attempt.arm()).find(attempt)) {
        Duration age = Duration.between(journalState.start(key).at(), pacer.now());
        beginnings.put(key, pacer.ticks().minus(age.isNegative() ? Duration.ZERO : age));
        fly(journalState.start(key).slot(), attempt);
      } else {
        batch.write(new Event.Dropped(key));
      }
    }
    Set<String> adopted = inFlight().keySet();
    for (String key : journalState.unreleased()) {
      if (!adopted.contains(key)) {
        release(batch.attempt(key));
      }
    }
  }

  /**
   * Starts every attempt that there is capacity for. If only a rate limit holds the next round
   * back, gives the time until it may start.
   */
  private Optional<Duration> launch() throws IOException, InterruptedException {
    while (true) {
      for (Slot slot : List.copyOf(queued)) {
        // A lost attempt has cost money, so the budget is asked again before its slot is retried.
        if (losses.containsKey(slot)
            ? mayOpen(List.of(batch.attempt("", slot)))
            : capacityInUse.fits(drivers.needs(arm(slot)))) {
          queued.remove(slot);
          start(slot);
        }
      }
      List<Slot> open = rounds.peek();
      List<Slot> slots = open.stream().filter(slot -> !flights.containsKey(slot)).toList();
      List<Attempt> round = slots.stream().map(slot -> batch.attempt("", slot)).toList();
      if (open.isEmpty() || !queued.isEmpty() || !mayOpen(round)) {
        return Optional.empty();
      }
      Duration delay = drivers.readyIn(round);
      if (delay.compareTo(Duration.ZERO) > 0) {
        return Optional.of(delay);
      }
      rounds.take();
      queued.addAll(slots);
    }
  }

  /**
   * Whether a round may open: the budget must allow it, and all its arms that can run side by side
   * must be able to start now.
   */
  private boolean mayOpen(List<Attempt> round) {
    return capacityInUse.fits(
            round.stream().flatMap(attempt -> drivers.needs(attempt.arm()).stream()).toList())
        && (budget == null || round.isEmpty() || budget.allows(round, flying()));
  }

  private void start(Slot slot) throws IOException, InterruptedException {
    Attempt attempt = batch.attempt(batch.id() + "-" + (batch.journalState().keysUsed() + 1), slot);
    batch.write(new Event.Started(attempt.key(), slot, pacer.now()));
    beginnings.put(attempt.key(), pacer.ticks());
    drivers.of(attempt.arm()).start(attempt);
    fly(slot, attempt);
  }

  private void fly(Slot slot, Attempt attempt) {
    capacityInUse.take(drivers.needs(attempt.arm()));
    flights.put(slot, new Flight(attempt, pacer.ticks()));
  }

  /** Asks about each attempt that is due, and tells whether any ended. */
  private boolean poll(Listener listener, Guard guard) throws IOException, InterruptedException {
    boolean rung = wakeSignal.reset();
    boolean ended = false;
    for (Slot slot : List.copyOf(flights.keySet())) {
      Flight flight = requireNonNull(flights.get(slot));
      if (rung || flight.due().compareTo(pacer.ticks()) <= 0) {
        Status status = drivers.of(flight.attempt().arm()).poll(flight.attempt());
        if (status instanceof Status.Running running) {
          flights.put(slot, new Flight(flight.attempt(), pacer.ticks().plus(running.askAgainIn())));
        } else {
          guard.confirm(flight.attempt());
          land(slot, flight.attempt(), status, listener);
          ended = true;
        }
      }
    }
    return ended;
  }

  private void land(Slot slot, Attempt attempt, Status status, Listener listener)
      throws IOException, InterruptedException {
    // An attempt that Furlong cancelled may end as a failure or an error too, which says nothing
    // about its arm.
    boolean stoppedByUs = batch.journalState().wasCancelled(attempt.key());
    if (status instanceof Status.Finished result
        && (!stoppedByUs || result.measurements().get(0).succeeded())) {
      finish(slot, attempt, result, listener);
    } else if (status instanceof Status.Lost lost
        && !stoppedByUs
        && losses.merge(slot, 1, Integer::sum) >= MOST_LOSSES) {
      finish(
          slot,
          attempt,
          new Status.Finished(attempt.measurement().note(lost.reason()).build()),
          listener);
    } else {
      batch.write(new Event.Dropped(attempt.key()));
      listener.lost(
          attempt, status instanceof Status.Lost lost ? lost.reason() : "it was interrupted");
      if (rounds.wasTaken(slot)) {
        queued.add(slot);
      }
    }
    flights.remove(slot);
    release(attempt);
    capacityInUse.giveBack(drivers.needs(attempt.arm()));
  }

  /** Every measurement passes here on its way to the journal, the results and the ledger. */
  private void finish(Slot slot, Attempt attempt, Status.Finished raw, Listener listener)
      throws IOException {
    Status.Finished result =
        new Status.Finished(
            raw.measurements().stream()
                .map(each -> BatchSecrets.hiddenIn(each, batch.secrets()))
                .toList(),
            raw.details());
    Measurement own = result.measurements().get(0);
    batch.write(new Event.Finished(attempt.key(), result.measurements()));
    if (budget != null) {
      budget.learn(attempt, own);
    }
    if (attempt.isWarmUp() && drivers.of(attempt.arm()).needsAnotherWarmUp(attempt.arm())) {
      // The slot is retried like a lost one, so the budget is asked first. A resumed batch may
      // not have opened the round yet, and then that starts it.
      losses.putIfAbsent(slot, 0);
      if (rounds.wasTaken(slot)) {
        queued.add(slot);
      }
    } else {
      rounds.finished(slot);
    }
    listener.finished(attempt, result, rounds.skipped());
    record(attempt, own, false);
  }

  private void record(Attempt attempt, Measurement measurement, boolean perhapsRecorded)
      throws IOException {
    // A single command cannot be run again, so a disturbance ends it as cancelled, and such a
    // time is not recorded.
    boolean spoilt = batch.plan().passesThrough() && measurement.outcome() == Outcome.CANCELLED;
    if (batch.plan().ledger() != null && !attempt.isWarmUp() && !spoilt) {
      recorder.record(attempt, measurement, perhapsRecorded);
      batch.write(new Event.Recorded(attempt.key()));
    }
  }

  private void release(Attempt attempt) throws IOException, InterruptedException {
    drivers.of(attempt.arm()).release(attempt);
    batch.write(new Event.Released(attempt.key()));
  }

  private Duration age(String key) {
    return pacer.ticks().minus(requireNonNull(beginnings.get(key)));
  }

  private List<Attempt> flying() {
    return flights.values().stream().map(Flight::attempt).toList();
  }

  private Arm arm(Slot slot) {
    return batch.plan().work().arms().get(slot.arm());
  }
}
