package furlong.output;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows under aligned columns. The first column names the row.
 *
 * @param caption may be empty
 */
public record Table(String caption, List<Column> columns, List<List<TableEntry>> rows)
    implements Block {
  public Table {
    for (List<TableEntry> row : rows) {
      if (row.size() != columns.size()) {
        throw new IllegalArgumentException(row.size() + " values for " + columns);
      }
    }
  }

  /** Numbers align right and never wrap. */
  public record Column(String title, boolean numeric) {
    public static Column text(String title) {
      return new Column(title, false);
    }

    public static Column number(String title) {
      return new Column(title, true);
    }
  }

  /** This table less the columns in which no row has a value. */
  public Table withoutEmptyColumns() {
    List<Integer> kept =
        IntStream.range(0, columns.size())
            .filter(i -> i == 0 || rows.stream().anyMatch(row -> !row.get(i).isAbsent()))
            .boxed()
            .toList();
    return new Table(
        caption,
        kept.stream().map(columns::get).toList(),
        rows.stream().map(row -> kept.stream().map(row::get).toList()).toList());
  }
}
