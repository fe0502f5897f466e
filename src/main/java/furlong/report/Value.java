package furlong.report;

import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a {@link Table}.
 *
 * @param number the exact figure behind the text, which a page sorts by
 * @param url a link, which shows only if it is http or https
 */
public record Value(String text, @Nullable Double number, Tone tone, @Nullable String url) {
  /** Something that was not measured. */
  public static final Value ABSENT = new Value("-", null, Tone.MUTED, null);

  /** A colour that stresses the text, which must say the same without it. */
  public enum Tone {
    PLAIN,
    GOOD,
    BAD,
    MUTED
  }

  public static Value text(@Nullable String text) {
    return text == null ? ABSENT : new Value(text, null, Tone.PLAIN, null);
  }

  public static Value number(String text, double number) {
    return new Value(text, number, Tone.PLAIN, null);
  }

  public static Value count(long count) {
    return number(Units.count(count), (double) count);
  }

  public static Value seconds(@Nullable Double seconds) {
    return seconds == null ? ABSENT : number(Units.seconds(seconds), seconds);
  }

  public static Value duration(@Nullable Duration time) {
    return time == null ? ABSENT : seconds(time.getSeconds() + time.getNano() / 1e9);
  }

  public static Value money(@Nullable BigDecimal amount, String currency) {
    return amount == null ? ABSENT : number(Units.money(amount, currency), amount.doubleValue());
  }

  public Value toned(Tone value) {
    return new Value(text, number, value, url);
  }

  public Value linked(@Nullable String address) {
    return new Value(text, number, tone, address);
  }
}
