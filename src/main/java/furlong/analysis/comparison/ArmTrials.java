package furlong.analysis.comparison;

import static java.util.Objects.requireNonNullElse;

import furlong.observation.Cost;
import furlong.observation.Measure;
import furlong.observation.Observation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** One arm's attempts of one cell. */
record ArmTrials(String name, List<Trial> all, List<Trial> passed) {
  static ArmTrials of(String name, List<Trial> all) {
    List<Trial> passed = new ArrayList<>(all);
    passed.removeIf(trial -> !trial.run().succeeded());
    return new ArmTrials(name, all, passed);
  }

  /** An arm that fails more than a tenth of its attempts never wins. */
  static boolean tooMany(int failures, int attempts) {
    return failures * 10L > attempts;
  }

  int failures() {
    return all.size() - passed.size();
  }

  boolean unreliable() {
    return tooMany(failures(), all.size());
  }

  /** The metric of each passed attempt that measured it. */
  double[] values(Metric metric) {
    double[] values = new double[passed.size()];
    int count = 0;
    for (Trial trial : passed) {
      Double value = metric.valueOf(trial.run());
      if (value != null) {
        values[count++] = value;
      }
    }
    return Arrays.copyOf(values, count);
  }

  boolean measures(Measure measure) {
    return passed.stream().anyMatch(trial -> trial.run().time(measure) != null);
  }

  Stream<Cost> costs() {
    return all.stream().map(trial -> trial.run().cost()).filter(Objects::nonNull);
  }

  /**
   * An attempt on GitHub that had another size of machine than the one that is priced, as on a
   * public repository. Its time then belongs to one machine and its price to another.
   */
  Optional<Observation> mispriced() {
    return passed.stream()
        .filter(trial -> trial.clock().equals(Observation.GITHUB_CLOCK))
        .map(Trial::run)
        .filter(run -> run.cost() != null && run.vcpus() > 0)
        .filter(run -> cores(run) > 0 && cores(run) != run.vcpus())
        .findFirst();
  }

  static int cores(Observation run) {
    return run.machine() == null ? 0 : requireNonNullElse(run.machine().cores(), 0);
  }

  static boolean shareOneClock(List<ArmTrials> arms) {
    String clock = null;
    for (ArmTrials arm : arms) {
      for (Trial trial : arm.passed) {
        if (clock != null && !clock.equals(trial.clock())) {
          return false;
        }
        clock = trial.clock();
      }
    }
    return true;
  }
}
