package furlong.output;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The range of a chart in one direction, with round numbers along it. */
public record Axis(String title, double low, double high, boolean logarithmic, List<Tick> ticks) {
  private static final double[] ROUND_RATIOS = {1.1, 1.25, 1.5, 2, 3, 5, 10};
  private static final long[] ROUND_SECONDS = {15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200};

  /** A labelled place on the axis. */
  public record Tick(double value, String label) {}

  /** From 0 to a round number at or above {@code most}. */
  public static Axis fromZero(String title, double most, DoubleFunction<String> label) {
    return steps(title, 0, most, roundStep(most / 4), label);
  }

  /** Between round numbers on either side of these two, which should differ. */
  public static Axis around(String title, double least, double most, DoubleFunction<String> label) {
    return steps(title, least, most, roundStep((most - least) / 3), label);
  }

  /** Times, from 0. */
  public static Axis seconds(String title, double most) {
    return seconds(title, 0, most);
  }

  /** Times, from a round number at or below {@code least}. */
  public static Axis seconds(String title, double least, double most) {
    double wanted = (most - least) / (least > 0 ? 3 : 4);
    double step =
        wanted <= 10
            ? roundStep(wanted)
            : Arrays.stream(ROUND_SECONDS)
                .asDoubleStream()
                .filter(round -> round >= wanted)
                .findFirst()
                .orElse(3600 * roundStep(wanted / 3600));
    return steps(title, least, most, step, Units::briefSeconds);
  }

  /** From {@code low} to {@code high}, labelled at both ends. */
  public static Axis between(String title, double low, double high, DoubleFunction<String> label) {
    double pad = high > low ? (high - low) / 50 : 1;
    List<Tick> ticks =
        Stream.of(low, high).distinct().map(at -> new Tick(at, label.apply(at))).toList();
    return new Axis(title, low - pad, high + pad, false, ticks);
  }

  /** Moments, whose values are seconds since the epoch. */
  public static Axis period(Instant first, Instant last) {
    return between(
        "UTC",
        (double) first.getEpochSecond(),
        (double) last.getEpochSecond(),
        at -> Units.moment(Instant.ofEpochSecond((long) at)));
  }

  /** Ratios on a log scale with 1 in the middle, reaching {@code most} and its inverse. */
  public static Axis ratios(String title, double most) {
    double half =
        Arrays.stream(ROUND_RATIOS).filter(round -> round * round >= most).findFirst().orElse(10);
    List<Tick> ticks =
        IntStream.rangeClosed(-2, 2)
            .mapToObj(power -> Math.pow(half, power))
            .map(at -> new Tick(at, Units.ratio(at)))
            .toList();
    return new Axis(title, 1 / (half * half), half * half, true, ticks);
  }

  /** The ticks that lie on the axis. */
  public List<Tick> shownTicks() {
    return ticks.stream().filter(tick -> tick.value() >= low && tick.value() <= high).toList();
  }

  /** How far along a value lies, from 0 to 1. What is beyond an end lies on it. */
  public double share(double value) {
    double share =
        logarithmic ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
    return Math.max(0, Math.min(1, share));
  }

  private static Axis steps(
      String title, double least, double most, double step, DoubleFunction<String> label) {
    long first = (long) Math.floor(least / step);
    long last = Math.max(first + 1, (long) Math.ceil(most / step));
    List<Tick> ticks =
        LongStream.rangeClosed(first, last)
            .mapToObj(i -> new Tick(i * step, i == 0 ? "0" : label.apply(i * step)))
            .toList();
    return new Axis(title, first * step, last * step, false, ticks);
  }

  private static double roundStep(double least) {
    if (least <= 0) {
      return 1;
    }
    double power = Math.pow(10, Math.floor(Math.log10(least)));
    double digit = least / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
  }
}
