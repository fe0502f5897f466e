package furlong.output;

import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a {@link Table}.
 *
 * @param number the exact figure behind the text, which a page sorts by
 * @param url a link, which shows only if it is http or https
 */
public record TableEntry(String text, @Nullable Double number, Tone tone, @Nullable String url) {
  /** Something that was not measured. */
  public static final TableEntry ABSENT = new TableEntry("-", null, Tone.MUTED, null);

  /** A colour that stresses the text, which must say the same without it. */
  public enum Tone {
    PLAIN,
    GOOD,
    BAD,
    MUTED
  }

  /** A null or an empty text is absent. */
  public static TableEntry text(@Nullable String text) {
    return text == null || text.isEmpty() ? ABSENT : new TableEntry(text, null, Tone.PLAIN, null);
  }

  public static TableEntry number(String text, double number) {
    return new TableEntry(text, number, Tone.PLAIN, null);
  }

  public static TableEntry count(long count) {
    return number(Units.count(count), (double) count);
  }

  public static TableEntry seconds(@Nullable Double seconds) {
    return seconds == null ? ABSENT : number(Units.seconds(seconds), seconds);
  }

  public static TableEntry duration(@Nullable Duration time) {
    return time == null ? ABSENT : seconds(time.getSeconds() + time.getNano() / 1e9);
  }

  public static TableEntry money(@Nullable BigDecimal amount, String currency) {
    return amount == null ? ABSENT : number(Units.money(amount, currency), amount.doubleValue());
  }

  boolean isAbsent() {
    return text.equals(ABSENT.text) && tone == ABSENT.tone && number == null && url == null;
  }

  public TableEntry toned(Tone value) {
    return new TableEntry(text, number, value, url);
  }

  public TableEntry linked(@Nullable String address) {
    return new TableEntry(text, number, tone, address);
  }
}
