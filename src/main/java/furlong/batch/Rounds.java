package furlong.batch;

import static java.util.Objects.requireNonNull;

import furlong.batch.journal.Slot;
import furlong.batch.plan.Plan;
import furlong.batch.plan.Workload;
import furlong.model.Arm;
import furlong.model.Measurement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides which round may start next. A round is one attempt of one workload on each arm, and each
 * of those attempts fills a {@link Slot}. Round 1 of every workload comes before round 2 of any, so
 * that a machine's drift spreads evenly, and the arms of a round start in a seeded random order.
 *
 * <p>For example, a warmed batch of the cells A and B of one fixture, with two repeats, hands out:
 *
 * <pre>
 * round 0 of the fixture's baseline (unmeasured; A and B wait until it has finished)
 * round 1 of A, round 1 of B, round 2 of A, round 2 of B
 * </pre>
 *
 * <p>With a fixed number of repeats, all of a workload's rounds are ready as soon as its warm-up
 * has finished. In a sequential batch only one round of a workload is open at a time. When that
 * round has finished, the {@link StoppingRule} says which arms go on to the next.
 *
 * <p>None of this is stored. A resumed batch works out the same rounds again from the seed and the
 * results in its journal.
 */
final class Rounds {
  private final Plan plan;
  private final StoppingRule rule;
  private final JournalState journalState;
  private final Queue<Round> ready =
      new PriorityQueue<>(Comparator.comparingInt(Round::number).thenComparingInt(Round::workload));

  /** For each warm-up, the workloads that wait for it. */
  private final Map<Integer, List<Integer>> waiting = new HashMap<>();

  /** The slots that still lack a result, for each round that is ready or under way. */
  private final Map<Round, Set<Slot>> open = new HashMap<>();

  /** For each cell of a sequential batch, its latest round. */
  private final Map<Integer, Turn> latest = new HashMap<>();

  private long skipped;

  /**
   * A round of a sequential cell, and the arms that are still in it. If no arm is, the cell has
   * stopped.
   */
  private record Turn(int number, List<Integer> arms) {}

  private record Round(int workload, int number) {}

  /**
   * Picks up where the journal ends. The arms that {@code rewarm} accepts get their warm-ups again.
   */
  Rounds(Plan plan, StoppingRule rule, JournalState journalState, Predicate<Arm> rewarm) {
    this.plan = plan;
    this.rule = rule;
    this.journalState = journalState;
    List<Workload> warmUps = plan.warmUps();
    List<Workload> workloads = plan.work().workloads();
    for (int workload = 0; workload < workloads.size(); workload++) {
      if (plan.design().sequential()) {
        latest.put(workload, resumed(workload));
      }
      if (!pendingRounds(workload).isEmpty()) {
        waiting
            .computeIfAbsent(
                warmUps.indexOf(workloads.get(workload).warmUp()), none -> new ArrayList<>())
            .add(workload);
      }
    }
    for (int warmUp : List.copyOf(waiting.keySet())) {
      Predicate<Slot> needed =
          slot -> lacksResult(slot) || rewarm.test(plan.work().arms().get(slot.arm()));
      if (warmUp < 0 || !offer(new Round(warmUp, 0), needed)) {
        afterWarmUp(warmUp);
      }
    }
  }

  /** The next round's open slots in seeded random order, or none if no round may start yet. */
  List<Slot> peek() {
    while (!ready.isEmpty()) {
      List<Slot> slots = List.copyOf(open.getOrDefault(ready.peek(), Set.of()));
      if (slots.isEmpty()) {
        ready.remove();
      } else if (slots.stream().anyMatch(this::isGivenUp)) {
        slots.stream().filter(this::isGivenUp).forEach(this::finished);
      } else {
        return slots;
      }
    }
    return List.of();
  }

  void take() {
    ready.remove();
  }

  /**
   * Whether the slot's round has been handed out, so that {@link #peek} will not give the slot
   * again.
   */
  boolean wasTaken(Slot slot) {
    Round round = new Round(slot.workload(), slot.round());
    return open.containsKey(round) && !ready.contains(round);
  }

  /** Notes that the journal now has this slot's result. */
  void finished(Slot slot) {
    Round round = new Round(slot.workload(), slot.round());
    Set<Slot> rest = open.get(round);
    if (rest == null || !rest.remove(slot) || !rest.isEmpty()) {
      return;
    }
    open.remove(round);
    if (round.number() == 0) {
      afterWarmUp(round.workload());
    } else if (plan.design().sequential()) {
      int before = slots(round).size();
      Turn next = after(round);
      skipped += (long) (plan.design().repeats() - round.number()) * (before - next.arms().size());
      latest.put(round.workload(), next);
      offer(new Round(round.workload(), next.number()), this::lacksResult);
    }
  }

  /** How many attempts cells have saved in this process by stopping arms early. */
  long skipped() {
    return skipped;
  }

  /** The most attempts that are still to be made. */
  long remaining() {
    long slots = open.values().stream().mapToLong(Set::size).sum();
    int repeats = plan.design().repeats();
    List<Round> unopened =
        waiting.values().stream()
            .flatMap(List::stream)
            .flatMap(workload -> pendingRounds(workload).stream())
            .toList();
    slots +=
        unopened.stream()
            .mapToLong(round -> slots(round).stream().filter(this::lacksResult).count())
            .sum();
    if (plan.design().sequential()) {
      slots +=
          Stream.concat(open.keySet().stream(), unopened.stream())
              .filter(round -> round.number() > 0)
              .mapToLong(round -> (long) (repeats - round.number()) * slots(round).size())
              .sum();
    }
    return slots;
  }

  private void afterWarmUp(int warmUp) {
    for (int workload : requireNonNull(waiting.remove(warmUp))) {
      pendingRounds(workload).forEach(round -> offer(round, this::lacksResult));
    }
  }

  /**
   * The workload's rounds that still lack a result: any of them in a fixed design, and only the
   * latest in a sequential one.
   */
  private List<Round> pendingRounds(int workload) {
    Turn turn = latest.get(workload);
    return (turn == null
            ? IntStream.rangeClosed(1, plan.design().repeats())
            : IntStream.of(turn.number()))
        .mapToObj(number -> new Round(workload, number))
        .filter(round -> slots(round).stream().anyMatch(this::lacksResult))
        .toList();
  }

  /**
   * Finds the round that a resumed sequential cell is in. The journal does not say which arms were
   * dropped, so the stopping rule is asked again, with the same results.
   */
  private Turn resumed(int workload) {
    int last = 1;
    while (!results(new Round(workload, last + 1)).isEmpty()) {
      last++;
    }
    Turn turn = last == 1 ? new Turn(1, allArms()) : after(new Round(workload, last - 1));
    boolean whole =
        turn.arms().stream().noneMatch(arm -> lacksResult(new Slot(workload, turn.number(), arm)));
    return whole ? after(new Round(workload, last)) : turn;
  }

  private Turn after(Round last) {
    Set<String> names =
        last.number() >= plan.design().repeats()
            ? Set.of()
            : rule.goingOn(
                IntStream.rangeClosed(1, last.number())
                    .mapToObj(number -> results(new Round(last.workload(), number)))
                    .flatMap(List::stream)
                    .toList());
    return new Turn(
        last.number() + 1,
        allArms().stream()
            .filter(arm -> names.contains(plan.work().arms().get(arm).name()))
            .toList());
  }

  private List<Measurement> results(Round round) {
    return allArms().stream()
        .map(arm -> new Slot(round.workload(), round.number(), arm))
        .filter(slot -> !isGivenUp(slot))
        .map(journalState.finished()::get)
        .filter(Objects::nonNull)
        .map(done -> done.measurements().get(0))
        .toList();
  }

  private List<Integer> allArms() {
    return IntStream.range(0, plan.work().arms().size()).boxed().toList();
  }

  private boolean offer(Round round, Predicate<Slot> needed) {
    List<Slot> slots = slots(round);
    long position = ((long) round.workload() << 32) + round.number();
    // The seed is scrambled first, because Random gives nearly the same first draw for
    // neighbouring seeds.
    Collections.shuffle(
        slots,
        new Random(
            new SplittableRandom(new SplittableRandom(plan.design().seed()).nextLong() + position)
                .nextLong()));
    slots.removeIf(needed.negate());
    if (!slots.isEmpty()) {
      open.put(round, new LinkedHashSet<>(slots));
      ready.add(round);
    }
    return !slots.isEmpty();
  }

  private List<Slot> slots(Round round) {
    Turn turn = round.number() == 0 ? null : latest.get(round.workload());
    return (turn == null ? allArms() : turn.arms())
        .stream()
            .map(arm -> new Slot(round.workload(), round.number(), arm))
            .collect(Collectors.toCollection(ArrayList::new));
  }

  private boolean lacksResult(Slot slot) {
    return !journalState.finished().containsKey(slot) && !isGivenUp(slot);
  }

  private boolean isGivenUp(Slot slot) {
    return journalState
        .notes()
        .containsKey(Notes.GIVEN_UP + plan.work().arms().get(slot.arm()).name());
  }
}
