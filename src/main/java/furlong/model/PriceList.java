package furlong.model;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The dated price tables. A run takes the latest row for its label that is dated on or before its
 * day.
 *
 * @param beneath the list that answers where these rows do not
 */
public record PriceList(List<Row> rows, @Nullable PriceList beneath) {
  public PriceList {
    rows = List.copyOf(rows);
  }

  public PriceList(List<Row> rows) {
    this(rows, null);
  }

  /**
   * A price and its part in the table.
   *
   * @param runner a GitHub Actions runner, and so an arm; otherwise a machine
   * @param byDefault raced by a {@code run} that names no arms, if its table is the newest
   * @param standard one of GitHub's standard runners, which are free in a public repository and
   *     draw on a plan's free minutes
   * @param matches the other labels under which the same machines are sold
   */
  public record Row(
      Price price, boolean runner, boolean byDefault, boolean standard, @Nullable Pattern matches) {
    public Row(Price price, boolean runner, boolean byDefault) {
      this(price, runner, byDefault, false, null);
    }

    /** Whether a label is its own, or one that it matches. */
    public boolean isFor(String label) {
      return price.label().equalsIgnoreCase(label)
          || (matches != null && matches.matcher(label).matches());
    }
  }

  /** This list with a user's own rows, which win whatever their date. */
  public PriceList withOwn(List<Row> own) {
    return own.isEmpty() ? this : new PriceList(own, this);
  }

  /** A runner's price, under the label that was asked for. */
  public Optional<Price> runner(String label, LocalDate day) {
    return listedRunner(label, day)
        .map(price -> price.label().equalsIgnoreCase(label) ? price : price.withLabel(label));
  }

  /** A runner's price under the label of its row: {@code ubuntu-latest} for each Ubuntu. */
  public Optional<Price> listedRunner(String label, LocalDate day) {
    return latest(true, label, day)
        .or(
            () ->
                matching(label)
                    .flatMap(row -> latest(true, row.price().label(), day).stream())
                    .findFirst());
  }

  /** Whether this is one of GitHub's standard runners, whatever price a user has given it. */
  public boolean isStandard(String label) {
    return Stream.concat(
            runners().filter(row -> row.price().label().equalsIgnoreCase(label)), matching(label))
        .anyMatch(Row::standard);
  }

  public Optional<Price> machine(String label, LocalDate day) {
    return latest(false, label, day);
  }

  /** The label of every runner in any table. */
  public List<String> runnerLabels() {
    return runners().map(row -> row.price().label()).distinct().toList();
  }

  /** The rows for runners that a user has laid over the bundled ones. */
  public List<Row> ownRunners() {
    return beneath == null
        ? List.of()
        : Stream.concat(rows.stream().filter(Row::runner), beneath.ownRunners().stream()).toList();
  }

  /** The list without a user's own rows. */
  public PriceList bundled() {
    return beneath == null ? this : beneath.bundled();
  }

  /** The default runners of the newest table that has any runner. A user's own rows add none. */
  public List<String> defaultLabels() {
    if (beneath != null) {
      return beneath.defaultLabels();
    }
    Optional<LocalDate> newest =
        runners().map(row -> row.price().asOf()).max(Comparator.naturalOrder());
    return runners()
        .filter(row -> row.byDefault() && newest.equals(Optional.of(row.price().asOf())))
        .map(row -> row.price().label())
        .toList();
  }

  private Stream<Row> runners() {
    return Stream.concat(
        rows.stream().filter(Row::runner), beneath == null ? Stream.empty() : beneath.runners());
  }

  private Stream<Row> matching(String label) {
    return runners().filter(row -> row.matches() != null && row.matches().matcher(label).matches());
  }

  private Optional<Price> latest(boolean runner, String label, LocalDate day) {
    return rows.stream()
        .filter(row -> row.runner() == runner)
        .map(Row::price)
        .filter(price -> price.label().equalsIgnoreCase(label) && !price.asOf().isAfter(day))
        .max(Comparator.comparing(Price::asOf))
        .or(() -> beneath == null ? Optional.empty() : beneath.latest(runner, label, day));
  }
}
