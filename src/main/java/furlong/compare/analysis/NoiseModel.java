package furlong.compare.analysis;

import furlong.model.Measurement;
import java.util.List;

/**
 * The noise that two arms' rounds cannot show, which depends on how much the arms have in common.
 * An interval allows for it on top of the spread that was seen.
 */
enum NoiseModel {
  /**
   * The arms share one machine and Furlong's own clock, which is fine enough to need a lower floor.
   */
  ONE_MACHINE(0.04, 0),
  /** The arms share one kind of runner, whose slow day slows them both. */
  ONE_RUNNER(0.06, 0),
  /**
   * The arms are on different machines or runners, so their ratio drifts from day to day. The drift
   * was measured on three days of 29 pairs of real runners.
   */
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
   * The amount that is added to every sum of squared deviations. A few rounds can agree by chance,
   * on a coarse clock or between rare stalls, and an interval from their spread alone would be far
   * too narrow.
   */
  double floorSquared() {
    return floor * floor;
  }

  /** The variance of a log ratio from one day to the next. */
  double dailyVariance() {
    return drift * drift;
  }
}
