package furlong.model;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The dated price tables. A run takes the latest row for its label that is dated on or before its
 * day.
 */
public record PriceList(List<Row> rows) {
  public PriceList {
    rows = List.copyOf(rows);
  }

  /**
   * A price and its part in the table.
   *
   * @param runner a GitHub Actions runner, and so an arm; otherwise a machine
   * @param byDefault raced by a {@code run} that names no arms, if its table is the newest
   */
  public record Row(Price price, boolean runner, boolean byDefault) {}

  public Optional<Price> runner(String label, LocalDate day) {
    return latest(true, label, day);
  }

  public Optional<Price> machine(String label, LocalDate day) {
    return latest(false, label, day);
  }

  /** The label of every runner in any table. */
  public List<String> runnerLabels() {
    return rows.stream().filter(Row::runner).map(row -> row.price().label()).distinct().toList();
  }

  /** The default runners of the newest table that has any runner. */
  public List<String> defaultLabels() {
    Optional<LocalDate> newest =
        rows.stream()
            .filter(Row::runner)
            .map(row -> row.price().asOf())
            .max(Comparator.naturalOrder());
    return rows.stream()
        .filter(
            row ->
                row.runner() && row.byDefault() && newest.equals(Optional.of(row.price().asOf())))
        .map(row -> row.price().label())
        .toList();
  }

  private Optional<Price> latest(boolean runner, String label, LocalDate day) {
    return rows.stream()
        .filter(row -> row.runner() == runner)
        .map(Row::price)
        .filter(price -> price.label().equalsIgnoreCase(label) && !price.asOf().isAfter(day))
        .max(Comparator.comparing(Price::asOf));
  }
}
