package furlong.output;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;

/** Figures as people read them, the same under every locale. */
public final class Units {
  private static final MathContext THREE_DIGITS = new MathContext(3);
  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).withZone(ZoneOffset.UTC);

  private Units() {}

  /**
   * Such as {@code 412 µs}, {@code 240 ms}, {@code 4.21 s}, {@code 2 min 05 s} or {@code 3 h 20
   * min}.
   */
  public static String seconds(double seconds) {
    if (seconds < 0) {
      return "-" + seconds(-seconds);
    } else if (seconds == 0) {
      return "0 s";
    } else if (seconds < 0.9995e-6) {
      return threeDigits(seconds * 1e9) + " ns";
    } else if (seconds < 0.9995e-3) {
      return threeDigits(seconds * 1e6) + " µs";
    } else if (seconds < 0.9995) {
      return threeDigits(seconds * 1e3) + " ms";
    } else if (seconds < 59.95) {
      return fixed(seconds, seconds < 9.995 ? 2 : 1) + " s";
    }
    long whole = Math.round(seconds);
    long minutes = Math.round(seconds / 60);
    return whole < 3600
        ? whole / 60 + " min " + twoDigits(whole % 60) + " s"
        : count(minutes / 60) + " h " + twoDigits(minutes % 60) + " min";
  }

  /**
   * As {@link #seconds}, without the parts that are zero: {@code 5 s}, {@code 2 min} or {@code 2
   * min 05 s}.
   */
  public static String briefSeconds(double seconds) {
    return seconds(seconds).replaceAll("\\.0+ | 00 \\w+$", " ").strip();
  }

  /**
   * An amount in cents from 1 up, and with three significant digits below that, since one job often
   * costs less than a cent.
   */
  public static String money(BigDecimal amount, String currency) {
    BigDecimal size = amount.abs();
    BigDecimal small = size.round(THREE_DIGITS).stripTrailingZeros();
    String digits =
        size.compareTo(BigDecimal.ONE) >= 0 || small.scale() <= 2
            ? String.format(Locale.ROOT, "%,.2f", size)
            : small.toPlainString();
    String sign = amount.signum() < 0 ? "-" : "";
    return switch (currency) {
      case "USD" -> sign + "$" + digits;
      case "EUR" -> sign + "€" + digits;
      default -> sign + digits + " " + currency;
    };
  }

  /** Such as {@code 0.52}. A ratio near 1 gets a third decimal, so that its side of 1 shows. */
  public static String ratio(double ratio) {
    if (ratio < 0.01 || ratio >= 1e6) {
      return new BigDecimal(ratio, new MathContext(2)).toString();
    }
    return fixed(ratio, ratio != 1 && Math.abs(ratio - 1) < 0.005 ? 3 : ratio < 100 ? 2 : 0);
  }

  /** A share as a percentage: 0.25 is {@code 25%}, and 0.025 is {@code 2.5%}. */
  public static String percent(double share) {
    return fixed(share * 100, Math.abs(share) < 0.0995 ? 1 : 0).replaceFirst("\\.0$", "") + "%";
  }

  public static String count(long count) {
    return Math.abs(count) < 1000 ? Long.toString(count) : String.format(Locale.ROOT, "%,d", count);
  }

  /** Such as {@code 1 round} or {@code 12 rounds}. */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** At most this many names, and a count of the others: {@code a, b and 3 more}. */
  public static String firstFew(Collection<String> names, int most) {
    String first = names.stream().limit(most).collect(Collectors.joining(", "));
    return names.size() > most ? first + " and " + (names.size() - most) + " more" : first;
  }

  /** To the minute, in UTC. */
  public static String moment(Instant moment) {
    return MOMENT.format(moment);
  }

  public static String fixed(double value, int decimals) {
    return BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP).toPlainString();
  }

  private static String threeDigits(double value) {
    return BigDecimal.valueOf(value).round(THREE_DIGITS).stripTrailingZeros().toPlainString();
  }

  private static String twoDigits(long value) {
    return (value < 10 ? "0" : "") + value;
  }

  /** Such as {@code from 2026-11-01 to 2026-11-30}, or {@code on 2026-11-01}, in UTC. */
  public static String period(Instant first, Instant last) {
    return period(
        LocalDate.ofInstant(first, ZoneOffset.UTC), LocalDate.ofInstant(last, ZoneOffset.UTC));
  }

  public static String period(LocalDate from, LocalDate to) {
    return from.equals(to) ? "on " + from : "from " + from + " to " + to;
  }
}
