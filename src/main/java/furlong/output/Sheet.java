package furlong.output;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/**
 * Tidy data for CSV: one thing a row, exact numbers, and an empty field for what is absent. A
 * sheet's rows are made as they are written, so it can be written once.
 */
public final class Sheet {
  private static final Pattern FORMULA = Pattern.compile("[\\s\\p{Z}]*[=+\\-@＝＋－＠]");

  private final List<String> header;
  private final Stream<List<@Nullable Object>> rows;

  private Sheet(List<String> header, Stream<List<@Nullable Object>> rows) {
    this.header = header;
    this.rows = rows;
  }

  /** Begins a sheet with a row for each of these items. */
  public static <R> Builder<R> of(Stream<R> items) {
    return new Builder<>(items);
  }

  /** Takes each column's name together with the function that gives its value. */
  public static final class Builder<R> {
    private final Stream<R> items;
    private final List<String> header = new ArrayList<>();
    private final List<Function<R, @Nullable Object>> values = new ArrayList<>();

    private Builder(Stream<R> items) {
      this.items = items;
    }

    /**
     * A null is absent, a number stays a number, a duration is in seconds, and anything else
     * becomes text.
     */
    public Builder<R> column(String name, Function<R, @Nullable Object> value) {
      header.add(name);
      values.add(value);
      return this;
    }

    /** A column whose value comes from a part of the item, and is absent where that part is. */
    public <P> Builder<R> column(
        String name, Function<R, @Nullable P> part, Function<P, @Nullable Object> value) {
      return column(
          name,
          item -> {
            P present = part.apply(item);
            return present == null ? null : value.apply(present);
          });
    }

    public Sheet build() {
      return new Sheet(
          List.copyOf(header),
          items.map(item -> values.stream().map(value -> value.apply(item)).toList()));
    }
  }

  void write(Appendable out) throws IOException {
    CSVFormat csv = CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();
    csv.printRecord(out, header.toArray());
    for (Iterator<List<@Nullable Object>> each = rows.iterator(); each.hasNext(); ) {
      boolean first = true;
      for (Object value : each.next()) {
        csv.print(value == null ? null : field(value), out, first);
        first = false;
      }
      csv.println(out);
    }
  }

  private static Object field(Object value) {
    if (value instanceof BigDecimal exact) {
      return exact.toPlainString();
    } else if (value instanceof Duration time) {
      return time.getNano() == 0
          ? time.getSeconds()
          : BigDecimal.valueOf(time.getNano(), 9)
              .add(BigDecimal.valueOf(time.getSeconds()))
              .stripTrailingZeros()
              .toPlainString();
    } else if (value instanceof Number) {
      return value;
    }
    // A spreadsheet runs a field that starts like a formula, quoted or not.
    String text = Text.printable(value.toString());
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }
}
