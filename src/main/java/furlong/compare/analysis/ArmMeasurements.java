package furlong.compare.analysis;

import static java.util.Objects.requireNonNullElse;

import furlong.model.Cost;
import furlong.model.Measure;
import furlong.model.Measurement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** One arm's attempts of one cell. */
record ArmMeasurements(String name, List<BatchMeasurement> all, List<BatchMeasurement> passed) {
  static ArmMeasurements of(String name, List<BatchMeasurement> all) {
    List<BatchMeasurement> passed = new ArrayList<>(all);
    passed.removeIf(measurement -> !measurement.run().succeeded());
    return new ArmMeasurements(name, all, passed);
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
    for (BatchMeasurement measurement : passed) {
      Double value = metric.valueOf(measurement.run());
      if (value != null) {
        values[count++] = value;
      }
    }
    return Arrays.copyOf(values, count);
  }

  boolean measures(Measure measure) {
    return passed.stream().anyMatch(measurement -> measurement.run().time(measure) != null);
  }

  Stream<Cost> costs() {
    return all.stream().map(measurement -> measurement.run().cost()).filter(Objects::nonNull);
  }

  /**
   * An attempt on GitHub that had another size of machine than the one that is priced, as happens
   * in a public repository. That attempt's time belongs to one machine and its price to another.
   */
  Optional<Measurement> mispriced() {
    return passed.stream()
        .filter(measurement -> measurement.clock().equals(Measurement.GITHUB_CLOCK))
        .map(BatchMeasurement::run)
        .filter(run -> run.cost() != null && run.vcpus() > 0)
        .filter(run -> cores(run) > 0 && cores(run) != run.vcpus())
        .findFirst();
  }

  static int cores(Measurement run) {
    return run.hardware() == null ? 0 : requireNonNullElse(run.hardware().cores(), 0);
  }

  static boolean shareOneClock(List<ArmMeasurements> arms) {
    String clock = null;
    for (ArmMeasurements arm : arms) {
      for (BatchMeasurement measurement : arm.passed) {
        if (clock != null && !clock.equals(measurement.clock())) {
          return false;
        }
        clock = measurement.clock();
      }
    }
    return true;
  }
}
