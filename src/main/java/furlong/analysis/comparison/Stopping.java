package furlong.analysis.comparison;

import static java.util.Objects.requireNonNullElse;

import furlong.model.Design;
import furlong.model.Measurement;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The stopping rule: a cell has had enough rounds once no more could change its findings. */
public final class Stopping {
  private final CellMeasurements.Terms terms;
  private final int mostRounds;

  Stopping(CellMeasurements.Terms terms, int mostRounds) {
    this.terms = terms;
    this.mostRounds = mostRounds;
  }

  /** The rule of a sequential batch. */
  public static Stopping of(Design design) {
    Metric metric = design.metric() == null ? null : Metric.named(design.metric());
    return new Stopping(
        new CellMeasurements.Terms(design.baseline(), false, metric, design.margin()),
        design.repeats());
  }

  /** Whether one cell, with these whole rounds of one batch, can stop. */
  public boolean settled(List<Measurement> cellSoFar) {
    List<BatchMeasurement> trials = new ArrayList<>(cellSoFar.size());
    int rounds = 0;
    for (Measurement run : cellSoFar) {
      trials.add(
          new BatchMeasurement(0, requireNonNullElse(run.clock(), Measurement.OWN_CLOCK), run));
      rounds = Math.max(rounds, run.repeat());
    }
    return rounds >= EvidenceThreshold.FIRST_LOOK && closed(trials);
  }

  /** The recorded rounds, in order, up to the one after which the rule would have stopped. */
  List<BatchMeasurement> replay(List<BatchMeasurement> recorded) {
    SortedMap<Long, List<BatchMeasurement>> rounds =
        recorded.stream()
            .collect(
                Collectors.groupingBy(BatchMeasurement::round, TreeMap::new, Collectors.toList()));
    long arms = arms(recorded);
    List<BatchMeasurement> used = new ArrayList<>();
    int count = 0;
    for (List<BatchMeasurement> round : rounds.values()) {
      used.addAll(round);
      count++;
      if (count >= mostRounds
          || (count >= EvidenceThreshold.FIRST_LOOK && arms(used) == arms && closed(used))) {
        break;
      }
    }
    return used;
  }

  /** Whether the attempts were made in rounds, with every arm in every batch. */
  static boolean canReplay(List<BatchMeasurement> recorded) {
    long arms = arms(recorded);
    return recorded.stream().allMatch(BatchMeasurement::inRound)
        && recorded.stream()
            .collect(Collectors.groupingBy(BatchMeasurement::batch))
            .values()
            .stream()
            .allMatch(batch -> arms(batch) == arms);
  }

  private static long arms(List<BatchMeasurement> trials) {
    return trials.stream().map(trial -> trial.run().arm()).distinct().count();
  }

  private boolean closed(List<BatchMeasurement> trials) {
    CellMeasurements cell = CellMeasurements.of(trials, terms, mostRounds);
    Metric metric = terms.onCost() ? Metric.COST : cell.time();
    return cell.challengers().stream().allMatch(arm -> cell.judge(arm, metric).closed());
  }
}
