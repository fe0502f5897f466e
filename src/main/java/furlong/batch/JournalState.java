package furlong.batch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.batch.journal.Event;
import furlong.batch.journal.Slot;
import furlong.batch.plan.Plan;
import furlong.model.Measurement;
import furlong.support.input.BadInputException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** What a journal's events add up to. */
final class JournalState {
  private final Map<String, Event.Started> started = new LinkedHashMap<>();
  private final Map<Slot, Done> finished = new LinkedHashMap<>();
  private final Set<String> unsettled = new LinkedHashSet<>();
  private final Set<String> unreleased = new LinkedHashSet<>();
  private final Set<String> cancelled = new HashSet<>();
  private final Set<String> recorded = new HashSet<>();
  private final Map<String, BigDecimal> charged = new HashMap<>();
  private final Map<Integer, BigDecimal> spent = new HashMap<>();
  private final NavigableMap<String, String> notes = new ConcurrentSkipListMap<>();
  private @Nullable Planned planned;
  private boolean tidy;
  private boolean completed;

  /** The latest plan, and when the first was made. */
  record Planned(Instant at, Plan plan) {}

  /** A finished attempt's measurements, its own first. */
  record Done(String key, List<Measurement> measurements) {}

  void plan(Instant at, Plan plan) {
    planned = new Planned(at, plan);
  }

  void add(Event event) {
    if (event instanceof Event.Planned again) {
      plan(again.at(), again.plan());
    } else if (event instanceof Event.Started start) {
      tidy = false;
      started.put(start.key(), start);
      unsettled.add(start.key());
      unreleased.add(start.key());
    } else if (event instanceof Event.Cancelled cancel) {
      cancelled.add(cancel.key());
      charge(cancel.key(), cancel.cost());
    } else if (event instanceof Event.Finished finish) {
      unsettled.remove(finish.key());
      List<Measurement> measurements = finish.measurements();
      finished.put(start(finish.key()).slot(), new Done(finish.key(), measurements));
      charge(finish.key(), Budget.amount(measurements.get(0).cost()));
    } else if (event instanceof Event.Dropped drop) {
      unsettled.remove(drop.key());
    } else if (event instanceof Event.Recorded record) {
      recorded.add(record.key());
    } else if (event instanceof Event.Released release) {
      unreleased.remove(release.key());
    } else if (event instanceof Event.Tidied) {
      tidy = true;
    } else if (event instanceof Event.Completed) {
      completed = true;
    } else if (event instanceof Event.Noted note) {
      completed &= !note.name().equals(Batch.CONTINUED);
      tidy &= note.name().startsWith(Batch.OWN_NOTE);
      notes.compute(note.name(), (name, old) -> note.value());
    }
  }

  /**
   * Sets what an attempt cost. A finished attempt's true cost replaces what was guessed when it was
   * cancelled.
   */
  private void charge(String key, BigDecimal amount) {
    BigDecimal guessed = requireNonNullElse(charged.put(key, amount), BigDecimal.ZERO);
    spent.merge(start(key).slot().arm(), amount.subtract(guessed), BigDecimal::add);
  }

  boolean isEmpty() {
    return planned == null;
  }

  Planned planned() {
    return requireNonNull(planned);
  }

  /** Whether a teardown has succeeded since a driver last took anything on. */
  boolean isTidy() {
    return tidy;
  }

  /** Whether the batch has run all its rounds, and nobody has asked for more. */
  boolean isCompleted() {
    return completed;
  }

  int keysUsed() {
    return started.size();
  }

  Event.Started start(String key) {
    Event.Started start = started.get(key);
    if (start == null) {
      throw new BadInputException(
          "the journal speaks of attempt "
              + key
              + " but has no line that starts it; delete the lines with that key");
    }
    return start;
  }

  /** The finished attempts, in the order in which they finished. */
  Map<Slot, Done> finished() {
    return Collections.unmodifiableMap(finished);
  }

  /** The keys that were started and have neither finished nor been dropped. */
  List<String> unsettled() {
    return List.copyOf(unsettled);
  }

  List<String> unreleased() {
    return List.copyOf(unreleased);
  }

  boolean wasCancelled(String key) {
    return cancelled.contains(key);
  }

  boolean wasRecorded(String key) {
    return recorded.contains(key);
  }

  /** What the attempts that are over have cost on the arm at this place in the plan. */
  BigDecimal spent(int arm) {
    return spent.getOrDefault(arm, BigDecimal.ZERO);
  }

  NavigableMap<String, String> notes() {
    return notes;
  }
}
