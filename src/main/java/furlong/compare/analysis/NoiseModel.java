package furlong.compare.analysis;

import furlong.model.Measurement;
import java.util.List;

/** How much two arms have in common, which decides what their rounds cannot show. */
enum NoiseModel {
  /** One machine and Furlong's own clock, which is fine enough to need less of a floor. */
  ONE_MACHINE(0.04, 0),
  /** One kind of runner, whose slow day slows both arms. */
  ONE_RUNNER(0.06, 0),
  /** Measured on three days of 29 pairs of real runners. */
  DIFFERENT_MACHINES(0.06, 0.07);

  private final double floor;
  private final double drift;

  NoiseModel(double floor, double drift) {
    this.floor = floor;
    this.drift = drift;
  }

  static NoiseModel of(List<ArmMeasurements> arms) {
    String host = null;
    boolean ownClock = true;
    for (ArmMeasurements arm : arms) {
      for (BatchMeasurement measurement : arm.passed()) {
        String own = measurement.host();
        if (own == null || (host != null && !host.equals(own))) {
          return DIFFERENT_MACHINES;
        }
        host = own;
        ownClock &= measurement.clock().equals(Measurement.OWN_CLOCK);
      }
    }
    return ownClock ? ONE_MACHINE : ONE_RUNNER;
  }

  /**
   * Added to every sum of squared deviations. A few rounds can agree by chance, on a coarse clock
   * or between rare stalls, and an interval from their spread alone would be far too narrow.
   */
  double floorSquared() {
    return floor * floor;
  }

  /** The variance of a log ratio from one day to the next. */
  double dailyVariance() {
    return drift * drift;
  }
}
