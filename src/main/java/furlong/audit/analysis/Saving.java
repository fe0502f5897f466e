package furlong.audit.analysis;

import static java.util.Objects.requireNonNullElse;

import furlong.history.analysis.SampleError;
import furlong.history.analysis.Spend;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * What a change saves. Below 0, it adds.
 *
 * @param history at list price, over the history that was read; all else is for a month
 * @param month off the bill, after a plan's free minutes
 * @param listValue what the same minutes would cost if none were free
 * @param waitSeconds summed over the pushes to pull requests
 * @param margins absent where every run was read
 */
public record Saving(
    BigDecimal history,
    BigDecimal month,
    BigDecimal listValue,
    double runnerSeconds,
    double waitSeconds,
    @Nullable Margins margins) {
  /** Half the width of the 95% interval that a sample leaves each monthly figure. */
  public record Margins(double month, double listValue, double runnerSeconds, double waitSeconds) {
    private static final Margins NONE = new Margins(0, 0, 0, 0);

    /** For what comes off a month's spend, of which this much comes off the bill. */
    static Margins of(Spend saved, BigDecimal offBill, SampleError wait) {
      return new Margins(
          saved.marginOf(offBill).doubleValue(),
          saved.errors().listValue().margin(),
          saved.errors().seconds().margin(),
          wait.margin());
    }
  }

  /** The low end of its interval. */
  public Saving least() {
    return moved(-1);
  }

  /** The high end of its interval. */
  public Saving most() {
    return moved(1);
  }

  /** The savings of two repositories, whose samples are independent. */
  Saving plus(Saving other) {
    Margins one = requireNonNullElse(margins, Margins.NONE);
    Margins two = requireNonNullElse(other.margins, Margins.NONE);
    return new Saving(
        history.add(other.history),
        month.add(other.month),
        listValue.add(other.listValue),
        runnerSeconds + other.runnerSeconds,
        waitSeconds + other.waitSeconds,
        margins == null && other.margins == null
            ? null
            : new Margins(
                Math.hypot(one.month, two.month),
                Math.hypot(one.listValue, two.listValue),
                Math.hypot(one.runnerSeconds, two.runnerSeconds),
                Math.hypot(one.waitSeconds, two.waitSeconds)));
  }

  private Saving moved(int way) {
    return margins == null
        ? this
        : new Saving(
            history,
            moved(month, way * margins.month),
            moved(listValue, way * margins.listValue),
            moved(runnerSeconds, way * margins.runnerSeconds),
            moved(waitSeconds, way * margins.waitSeconds),
            null);
  }

  private static BigDecimal moved(BigDecimal figure, double by) {
    return BigDecimal.valueOf(moved(figure.doubleValue(), by)).setScale(6, RoundingMode.HALF_EVEN);
  }

  /**
   * A margin is wider than its figure where few runs make that up. The other runs would add
   * nothing, and not its opposite.
   */
  private static double moved(double figure, double by) {
    return figure * (figure + by) < 0 ? 0 : figure + by;
  }
}
