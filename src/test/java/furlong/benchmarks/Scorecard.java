package furlong.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A benchmark's figures beside their targets. It prints them last, and exits 1 if one is missed.
 */
public final class Scorecard {
  private final List<String> lines = new ArrayList<>();
  private boolean missed;

  public void atMost(String what, double measured, double target) {
    add(what, measured, "at most", target, measured <= target);
  }

  public void atLeast(String what, double measured, double target) {
    add(what, measured, "at least", target, measured >= target);
  }

  /** A figure that has no target. */
  public void note(String format, Object... arguments) {
    lines.add("      " + String.format(Locale.ROOT, format, arguments));
  }

  public void finish() {
    System.out.println();
    lines.forEach(System.out::println);
    System.exit(missed ? 1 : 0);
  }

  private void add(String what, double measured, String bound, double target, boolean met) {
    missed |= !met;
    lines.add(
        (met ? "met   " : "MISS  ")
            + what
            + ": "
            + figure(measured)
            + " ("
            + bound
            + " "
            + figure(target)
            + ")");
  }

  private static String figure(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(value, new MathContext(4)).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }
}
