package furlong.output;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows under aligned columns. The first column names the row. A report makes one with {@link #of}:
 *
 * <pre>{@code
 * Table.of(jobs).text("Job", Job::name).count("Runs", Job::runs).build("The dearest jobs")
 * }</pre>
 *
 * @param caption may be empty
 */
public record Table(String caption, List<Column> columns, List<List<TableEntry>> rows)
    implements Block {
  /**
   * A column's heading.
   *
   * @param numeric whether its entries align right and never wrap
   * @param remarks whether it holds sentences that a reader can do without
   */
  public record Column(String title, boolean numeric, boolean remarks) {}

  /** Begins a table with a row for each of these items. */
  public static <R> Builder<R> of(List<R> items) {
    return new Builder<>(items);
  }

  /** This table, unless it has no rows. */
  public Optional<Table> ifAnyRows() {
    return rows.isEmpty() ? Optional.empty() : Optional.of(this);
  }

  /**
   * The end of the caption of a table that shows at most {@code most} of its rows; empty if all
   * fit.
   */
  public static String partOf(int rows, int most) {
    return rows > most ? " (" + most + " of " + Units.count(rows) + "; JSON and CSV have all)" : "";
  }

  public Table withoutCaption() {
    return new Table("", columns, rows);
  }

  Table withoutRemarks() {
    List<Integer> kept =
        IntStream.range(0, columns.size()).filter(i -> !columns.get(i).remarks()).boxed().toList();
    return new Table(
        caption,
        kept.stream().map(columns::get).toList(),
        rows.stream().map(row -> kept.stream().map(row::get).toList()).toList());
  }

  /**
   * Takes each column's title together with the function that gives its value. A null or an empty
   * text is absent, and a column in which every value is absent is left out, unless it is the
   * first.
   */
  public static final class Builder<R> {
    private final List<R> items;
    private final List<Column> columns = new ArrayList<>();
    private final List<List<TableEntry>> entriesByColumn = new ArrayList<>();

    private Builder(List<R> items) {
      this.items = items;
    }

    public Builder<R> text(String title, Function<R, @Nullable String> value) {
      return textEntry(title, item -> TableEntry.text(value.apply(item)));
    }

    /** A column of sentences that a renderer may leave out where lines are short. */
    public Builder<R> remarks(String title, Function<R, @Nullable String> value) {
      return add(new Column(title, false, true), item -> TableEntry.text(value.apply(item)));
    }

    public Builder<R> count(String title, Function<R, @Nullable Number> value) {
      return number(title, value, count -> TableEntry.count(count.longValue()));
    }

    public Builder<R> seconds(String title, Function<R, @Nullable Double> value) {
      return number(title, value, TableEntry::seconds);
    }

    public Builder<R> millis(String title, Function<R, @Nullable Long> value) {
      return number(title, value, ms -> TableEntry.seconds(ms / 1000.0));
    }

    /** A column of shares, in which 0.25 shows as 25%. */
    public Builder<R> percent(String title, Function<R, @Nullable Double> value) {
      return number(title, value, share -> TableEntry.number(Units.percent(share), share));
    }

    public Builder<R> money(
        String title, String currency, Function<R, @Nullable BigDecimal> value) {
      return number(title, value, amount -> TableEntry.money(amount, currency));
    }

    /** A numeric column whose values, where they are present, are shown by {@code shown}. */
    public <V> Builder<R> number(
        String title, Function<R, @Nullable V> value, Function<V, TableEntry> shown) {
      return numberEntry(
          title,
          item -> {
            V present = value.apply(item);
            return present == null ? null : shown.apply(present);
          });
    }

    /** A column of text whose entries have a tone, a link or a figure to sort by. */
    public Builder<R> textEntry(String title, Function<R, @Nullable TableEntry> entry) {
      return add(new Column(title, false, false), entry);
    }

    /** A numeric column whose entries the caller words. */
    public Builder<R> numberEntry(String title, Function<R, @Nullable TableEntry> entry) {
      return add(new Column(title, true, false), entry);
    }

    public Table build() {
      return build("");
    }

    public Table build(String caption) {
      return new Table(
          caption,
          List.copyOf(columns),
          IntStream.range(0, items.size())
              .mapToObj(row -> entriesByColumn.stream().map(column -> column.get(row)).toList())
              .toList());
    }

    private Builder<R> add(Column column, Function<R, @Nullable TableEntry> entry) {
      List<TableEntry> entries =
          items.stream()
              .map(item -> requireNonNullElse(entry.apply(item), TableEntry.ABSENT))
              .toList();
      if (columns.isEmpty() || !entries.stream().allMatch(TableEntry::isAbsent)) {
        columns.add(column);
        entriesByColumn.add(entries);
      }
      return this;
    }
  }
}
