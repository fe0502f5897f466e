package furlong.compare.analysis;

import static java.util.Objects.requireNonNullElse;

import furlong.compare.analysis.EvidenceThreshold.Looks;
import furlong.model.Design;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Results;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The stopping rule of {@code --repeats auto}: an arm runs on while another round could change its
 * finding, or show whether it is the best.
 *
 * <p>After each round from the fourth, every arm that is still running is judged against the
 * baseline. An arm is <em>closed</em> when it has a finding, or when {@link RoundsProjection}
 * expects none from the rounds that are left, and when those rounds would not make it fail a {@link
 * Gate}. The <em>leader</em> is the reliable arm with the lowest ratio so far. A closed arm that is
 * shown slower than the leader is dropped, and the cell stops when no question is open. The
 * baseline is never dropped, since every ratio needs it.
 *
 * <p>For example, let A be the baseline, B look 10% faster and C take twice as long. After round 4,
 * C is shown slower than A and than the leader B, and is dropped. B's interval still holds 1, so A
 * and B run round 5. They go on until B has a finding, until it is unlikely to get one, or until
 * the last round.
 *
 * <p>Looking after every round gives chance more tries at a false finding. {@link
 * EvidenceThreshold} widens the intervals to pay for that.
 */
public final class Stopping {
  /**
   * Until short commands have used this many seconds, or {@link #CHEAP_ROUNDS} rounds, equivalence
   * must be shown within half the margin. More rounds cost little, and may show a small difference.
   */
  private static final double CHEAP_SECONDS = 15;

  private static final int CHEAP_ROUNDS = 70;

  private static final int ROUNDS_UNDER_LOAD = 8;
  private static final double QUIET_SPREAD = 0.06;
  private static final double HEAVIEST_LOAD = 3;

  private final CellMeasurements.Terms terms;
  private final int mostRounds;
  private final List<Results> earlier;

  /** How many workloads share the error rate of a gate on the results. */
  private final int workloads;

  private Stopping(
      CellMeasurements.Terms terms, int mostRounds, List<Results> earlier, int workloads) {
    this.terms = terms;
    this.mostRounds = mostRounds;
    this.earlier = earlier;
    this.workloads = workloads;
  }

  /** The rule of a batch that is pooled with no earlier one. */
  static Stopping of(Design design) {
    return of(design, List.of());
  }

  /** The rule of a batch that will be pooled with earlier ones of the same repository. */
  public static Stopping of(Design design, List<Results> earlier) {
    Metric metric = design.metric() == null ? null : Metric.named(design.metric());
    return new Stopping(
        new CellMeasurements.Terms(design.baseline(), false, metric, design.margin()),
        design.repeats(),
        earlier,
        1);
  }

  /** The same rule, for one of so many workloads of a batch. */
  public Stopping among(int count) {
    return new Stopping(terms, mostRounds, earlier, count);
  }

  /**
   * The arms that run the next round, given one cell's whole rounds so far. If there are none, the
   * cell stops.
   */
  public Set<String> goingOn(List<Measurement> cellSoFar) {
    int rounds = cellSoFar.stream().mapToInt(Measurement::repeat).max().orElse(0);
    Set<String> running = new HashSet<>();
    List<BatchMeasurement> measurements = new ArrayList<>();
    for (Measurement run : cellSoFar) {
      if (run.repeat() == rounds) {
        running.add(run.arm());
      }
      String clock = requireNonNullElse(run.clock(), Measurement.OWN_CLOCK);
      Instant moment = requireNonNullElse(run.startedAt(), Instant.EPOCH);
      measurements.add(new BatchMeasurement(earlier.size(), clock, moment.getEpochSecond(), run));
    }
    if (rounds < EvidenceThreshold.FIRST_LOOK) {
      return running;
    }
    List<BatchMeasurement> before = earlierOf(cellSoFar.get(0));
    measurements.addAll(before);
    return goingOn(
        measurements, Looks.of(before, earlier, mostRounds), running, mostRounds - rounds);
  }

  /** The recorded attempts that the rule would have paid for, taking the rounds in order. */
  static List<BatchMeasurement> replay(
      List<BatchMeasurement> recorded,
      CellMeasurements.Terms terms,
      int mostRounds,
      int workloads) {
    Stopping rule = new Stopping(terms, mostRounds, List.of(), workloads);
    SortedMap<Long, List<BatchMeasurement>> rounds =
        recorded.stream()
            .collect(
                Collectors.groupingBy(BatchMeasurement::round, TreeMap::new, Collectors.toList()));
    Set<String> all = arms(recorded);
    Set<String> running = all;
    List<BatchMeasurement> used = new ArrayList<>();
    int count = 0;
    for (List<BatchMeasurement> round : rounds.values()) {
      for (BatchMeasurement measurement : round) {
        if (running.contains(measurement.run().arm())) {
          used.add(measurement);
        }
      }
      if (++count >= EvidenceThreshold.FIRST_LOOK && arms(used).equals(all)) {
        running = rule.goingOn(used, new Looks(mostRounds, 1), running, mostRounds - count);
      }
      if (count >= mostRounds || running.isEmpty()) {
        break;
      }
    }
    return used;
  }

  /** Whether the attempts were made in rounds, with every arm in every batch. */
  static boolean canReplay(List<BatchMeasurement> recorded) {
    Set<String> arms = arms(recorded);
    return recorded.stream().allMatch(BatchMeasurement::inRound)
        && recorded.stream()
            .collect(Collectors.groupingBy(BatchMeasurement::batch))
            .values()
            .stream()
            .allMatch(batch -> arms(batch).equals(arms));
  }

  private static Set<String> arms(List<BatchMeasurement> measurements) {
    return measurements.stream()
        .map(measurement -> measurement.run().arm())
        .collect(Collectors.toSet());
  }

  private List<BatchMeasurement> earlierOf(Measurement cell) {
    List<BatchMeasurement> measurements = new ArrayList<>();
    for (int index = 0; index < earlier.size(); index++) {
      for (Measurement run : earlier.get(index).runs()) {
        if (run.fixture().equals(cell.fixture()) && run.scenario().equals(cell.scenario())) {
          measurements.add(BatchMeasurement.of(index, earlier.get(index), run));
        }
      }
    }
    return measurements;
  }

  private Set<String> goingOn(
      List<BatchMeasurement> measurements, Looks looks, Set<String> running, int left) {
    Set<String> next = new HashSet<>();
    for (CellMeasurements cell : CellMeasurements.of(measurements, terms, looks)) {
      next.addAll(goingOn(cell, running, left));
    }
    return next;
  }

  private Set<String> goingOn(CellMeasurements cell, Set<String> running, int left) {
    Metric metric = terms.onCost() ? Metric.COST : cell.judged();
    List<ArmMeasurements> arms =
        cell.challengers().stream().filter(arm -> running.contains(arm.name())).toList();
    List<Judgement> findings =
        arms.stream().map(arm -> cell.judge(arm, cell.base(), metric)).toList();
    ArmMeasurements leader = cell.base();
    double lowest = leader.unreliable() ? Double.POSITIVE_INFINITY : 0;
    for (int i = 0; i < arms.size(); i++) {
      LogRatio estimate = findings.get(i).evidence().estimate();
      if (estimate != null && estimate.mean() < lowest && !arms.get(i).unreliable()) {
        leader = arms.get(i);
        lowest = estimate.mean();
      }
    }
    Set<String> next = new HashSet<>(running);
    boolean open = false;
    for (int i = 0; i < arms.size(); i++) {
      ArmMeasurements arm = arms.get(i);
      Judgement finding = findings.get(i);
      if (!closed(finding, cell, left) || isGateOpen(arm, finding, cell, left)) {
        open = true;
      } else if (finding.evidence().estimate() == null) {
        next.remove(arm.name());
      } else if (!arm.name().equals(leader.name())) {
        Judgement againstLeader =
            leader.name().equals(cell.baseline()) ? finding : cell.judge(arm, leader, metric);
        if (againstLeader.finding() == Finding.SLOWER) {
          next.remove(arm.name());
        } else {
          open |= !againstLeader.closed() && !futile(againstLeader, cell, left);
        }
      }
    }
    return open ? next : Set.of();
  }

  /**
   * Whether more rounds may yet make the arm fail a gate. Any result file may be given to one
   * later, so this holds whether or not the batch has a gate of its own.
   */
  private boolean isGateOpen(
      ArmMeasurements arm, Judgement judgement, CellMeasurements cell, int left) {
    EvidenceThreshold shared =
        cell.threshold().sharedBy(cell.threshold().comparisons() * workloads);
    FailureCounts failures = FailureCounts.of(arm, cell.base());
    if (failures.armFailedMore()
        && !failures.armIsInWorseClass()
        && !failures.armIsShownWorse(shared)) {
      return true;
    }
    LogRatio estimate = judgement.evidence().estimate();
    return estimate != null
        && judgement.sound()
        && estimate.straddlesMargin(shared)
        && new RoundsProjection(estimate, judgement.evidence(), shared).mayBreach(left);
  }

  private static boolean closed(Judgement judgement, CellMeasurements cell, int left) {
    LogRatio estimate = judgement.evidence().estimate();
    EvidenceThreshold threshold = cell.threshold();
    if (estimate != null && judgement.sound()) {
      if (judgement.finding() == Finding.EQUIVALENT && isCheap(cell)) {
        return estimate.insideMargin(threshold.withMargin(threshold.margin() / 2));
      } else if (judgement.finding().differs() && threshold.openEnded()) {
        return !mayBeLoad(estimate, judgement.evidence().rounds());
      }
    }
    return judgement.closed() || futile(judgement, cell, left);
  }

  private static boolean futile(Judgement judgement, CellMeasurements cell, int left) {
    LogRatio estimate = judgement.evidence().estimate();
    return estimate != null
        && judgement.sound()
        && new RoundsProjection(estimate, judgement.evidence(), cell.threshold()).futile(left);
  }

  /**
   * Whether a difference may come from another load on the machine. A load that comes and goes
   * slows the same arm four times running in one batch of eight. If it does so by about as much
   * each time, it fools a t-interval. So a finding waits for more rounds, unless the rounds agree
   * very closely or the gap is larger than a load explains.
   */
  private static boolean mayBeLoad(LogRatio estimate, int rounds) {
    return rounds < ROUNDS_UNDER_LOAD
        && Math.sqrt(estimate.variance() * rounds) > QUIET_SPREAD
        && Math.abs(estimate.mean()) < Math.log(HEAVIEST_LOAD);
  }

  private static boolean isCheap(CellMeasurements cell) {
    Metric total = Metric.of(Measure.TOTAL);
    return cell.threshold().openEnded()
        && cell.base().all().size() < CHEAP_ROUNDS
        && cell.arms().stream().flatMapToDouble(arm -> Arrays.stream(arm.values(total))).sum()
            < CHEAP_SECONDS;
  }
}
