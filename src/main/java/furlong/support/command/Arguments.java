package furlong.support.command;

import furlong.support.input.BadInputException;
import java.math.BigDecimal;

/** Reads the values that several commands' options take. */
public final class Arguments {
  private Arguments() {}

  public static int atLeast(int least, String option, int value) {
    if (value < least) {
      throw new BadInputException(option + " is " + value + ", but must be " + least + " or more");
    }
    return value;
  }

  /**
   * Reads a margin as people type it: {@code 5%}, {@code 5} and {@code 0.05} are the same. A bare
   * {@code 0.5} is refused, because it is as likely to mean half a percent as a half, and a wrong
   * guess would let a slowdown through a gate.
   */
  public static double margin(String typed) {
    String number = typed.strip().replaceFirst("\\s*%$", "");
    double value =
        number.matches("\\d{1,3}(\\.\\d{1,9})?|\\.\\d{1,9}") ? Double.parseDouble(number) : -1;
    double share = typed.contains("%") || value >= 1 ? value / 100 : value;
    if (share < 0 || share >= 1) {
      throw new BadInputException(
          "--margin is \"" + typed + "\"; give a percentage below 100, such as 5%");
    } else if (!typed.contains("%") && value >= 0.2 && value < 1) {
      throw new BadInputException(
          "--margin %s is ambiguous; write %s%% or %s%%"
              .formatted(number, number, new BigDecimal(number).movePointRight(2).toPlainString()));
    }
    return share;
  }
}
