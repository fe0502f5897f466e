package furlong.history.analysis;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * How far a sum over a sampled history may be from the sum over all its runs. It adds, subtracts
 * and scales as the sum does, so every saving has one without being told of the sample.
 *
 * <p>{@link Estimates} pairs each run that was read with its most alike. The two were drawn for
 * much the same runs, so the difference between what they add to a sum shows what another draw
 * might have given. This holds those differences, and the sum of their squares is the variance.
 * Pairs share a fixed number of places, with random signs, which leaves that sum the same on
 * average.
 */
public final class SampleError {
  public static final SampleError NONE = new SampleError(new double[0]);

  static final int PLACES = 128;

  private final double[] differences;

  /** It takes the array over. */
  SampleError(double[] differences) {
    this.differences = differences;
  }

  /** The error of a sum of so many amounts, each of which comes from some run. */
  public static SampleError of(int count, IntFunction<PastRun> run, IntToDoubleFunction amount) {
    double[] differences = new double[PLACES];
    for (int i = 0; i < count; i++) {
      PastRun.Draw draw = run.apply(i).draw();
      if (draw != null) {
        differences[draw.place()] += draw.contrast() * amount.applyAsDouble(i);
      }
    }
    return new SampleError(differences);
  }

  public SampleError plus(SampleError other) {
    if (differences.length == 0 || other.differences.length == 0) {
      return differences.length == 0 ? other : this;
    }
    double[] sum = differences.clone();
    Arrays.setAll(sum, i -> sum[i] + other.differences[i]);
    return new SampleError(sum);
  }

  public SampleError minus(SampleError other) {
    return plus(other.times(-1));
  }

  public SampleError times(double factor) {
    return differences.length == 0
        ? this
        : new SampleError(Arrays.stream(differences).map(each -> each * factor).toArray());
  }

  /**
   * Half the width of the 95% interval. It is wider where few pairs make up the variance, by
   * Satterthwaite's degrees of freedom.
   */
  public double margin() {
    double variance = Arrays.stream(differences).map(each -> each * each).sum();
    double fourth = Arrays.stream(differences).map(each -> Math.pow(each, 4)).sum();
    return fourth == 0
        ? 0
        : Math.sqrt(variance)
            * TDistribution.of(3 * variance * variance / fourth)
                .inverseCumulativeProbability(0.975);
  }
}
