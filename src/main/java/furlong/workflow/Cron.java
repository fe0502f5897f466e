package furlong.workflow;

import furlong.support.input.BadInputException;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How often a workflow's {@code schedule} starts it. */
public final class Cron {
  private static final List<String> MONTHS =
      List.of(
          "", "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final List<String> DAYS = List.of("sun", "mon", "tue", "wed", "thu", "fri", "sat");
  private static final Pattern PART =
      Pattern.compile("(?:\\*|(\\w{1,3})(?:-(\\w{1,3}))?)(?:/([1-9]\\d?))?");

  /** The calendar repeats after this many years, so every weekday and date has had its share. */
  private static final int YEARS = 28;

  private Cron() {}

  /** The mean number of runs a day; 0 for a workflow without a schedule. */
  public static double runsADay(WorkflowFile file) {
    return file.root().get("on").get("schedule").items().stream()
        .map(entry -> entry.get("cron"))
        .filter(cron -> !cron.text().isBlank())
        .mapToDouble(cron -> runsADay(cron.text(), file.where(cron)))
        .sum();
  }

  private static double runsADay(String cron, String where) {
    String[] fields = cron.strip().toLowerCase(Locale.ROOT).split("\\s+", -1);
    if (fields.length != 5) {
      throw unreadable(cron, where);
    }
    BitSet dates = field(fields[2], 1, 31, List.of(), where);
    BitSet months = field(fields[3], 1, 12, MONTHS, where);
    BitSet weekdays = field(fields[4], 0, 7, DAYS, where);
    // Where both the date and the weekday are given, either one is enough.
    boolean either = !fields[2].startsWith("*") && !fields[4].startsWith("*");
    LocalDate first = LocalDate.of(2001, 1, 1);
    double share =
        first
            .datesUntil(first.plusYears(YEARS))
            .mapToInt(
                day -> {
                  int weekday = day.getDayOfWeek().getValue();
                  boolean byDate = dates.get(day.getDayOfMonth());
                  boolean byWeekday = weekdays.get(weekday) || weekdays.get(weekday % 7);
                  return months.get(day.getMonthValue())
                          && (either ? byDate || byWeekday : byDate && byWeekday)
                      ? 1
                      : 0;
                })
            .average()
            .orElseThrow();
    return share
        * field(fields[0], 0, 59, List.of(), where).cardinality()
        * field(fields[1], 0, 23, List.of(), where).cardinality();
  }

  private static BitSet field(String field, int least, int most, List<String> names, String where) {
    BitSet values = new BitSet();
    for (String text : field.split(",", -1)) {
      Matcher part = PART.matcher(text);
      if (!part.matches()) {
        throw unreadable(field, where);
      }
      int from = part.group(1) == null ? least : number(part.group(1), names);
      int to =
          part.group(2) != null
              ? number(part.group(2), names)
              : part.group(1) == null || part.group(3) != null ? most : from;
      if (from < least || to < from || to > most) {
        throw unreadable(field, where);
      }
      for (int value = from;
          value <= to;
          value += part.group(3) == null ? 1 : Integer.parseInt(part.group(3))) {
        values.set(value);
      }
    }
    return values;
  }

  private static int number(String text, List<String> names) {
    return text.matches("\\d+") ? Integer.parseInt(text) : names.indexOf(text);
  }

  private static BadInputException unreadable(String text, String where) {
    return new BadInputException(
        where
            + ": cannot read \""
            + text
            + "\" in the schedule; give five fields, as in '30 2 * * 1-5'");
  }
}
