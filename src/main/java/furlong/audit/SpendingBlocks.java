package furlong.audit;

import furlong.audit.analysis.Audit;
import furlong.history.BillWording;
import furlong.history.analysis.Spend;
import furlong.output.Axis;
import furlong.output.Block;
import furlong.output.Chart;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.output.Units;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Where the money goes, job by job. Where nothing is billed, it is the runner time. */
record SpendingBlocks(Audit audit, BillWording bill) {
  private static final int MOST_ROWS = 5;
  private static final int MOST_LANES = 8;

  private record Row(String name, Spend today, Spend after) {}

  String heading() {
    return "Where the " + (audit.isBilled() ? "money" : "runner time") + " goes";
  }

  Table table(String caption) {
    return Table.of(rows(MOST_ROWS))
        .text("Job", Row::name)
        .money(
            "A month",
            audit.history().billing().currency(),
            row -> audit.isBilled() && hasSize(row) ? row.today().cost() : null)
        .number(
            "Share",
            Row::today,
            today ->
                size(today) > 0 ? TableEntry.number(share(today), size(today)) : TableEntry.ABSENT)
        .number(
            "Runner time",
            row -> row.today().seconds(),
            seconds -> TableEntry.number(ActionCards.hours(seconds), seconds))
        .build(caption);
  }

  /** The largest runners' shares; nothing if one has it all. */
  Optional<Block> runners() {
    List<String> shares =
        audit.runners().stream()
            .filter(runner -> size(runner.getValue()) > 0)
            .limit(MOST_ROWS)
            .map(
                runner ->
                    audit.history().showRunner(runner.getKey())
                        + " "
                        + share(due(runner.getValue(), audit.costs().month())))
            .toList();
    return shares.size() < 2
        ? Optional.empty()
        : Optional.of(new Block.Paragraph("By runner: " + String.join(", ", shares) + "."));
  }

  private String share(Spend part) {
    return Units.percent(size(part) / size(due(audit.costs().month(), audit.costs().month())));
  }

  Chart chart() {
    List<Row> rows = rows(MOST_LANES);
    double most = rows.stream().mapToDouble(row -> size(row.today())).max().orElse(0);
    boolean saves = rows.stream().anyMatch(row -> size(row.after()) < size(row.today()));
    return new Chart(
        "A month of each job, with all the legs of its matrix.",
        audit.isBilled()
            ? Axis.fromZero("A month", most, amount -> shown(amount).replaceFirst("\\.00$", ""))
            : Axis.seconds("Runner time a month", most),
        rows.stream().map(this::lane).toList(),
        saves ? List.of("Left after these changes", "Saved by them") : List.of());
  }

  private Chart.Lane lane(Row row) {
    if (!hasSize(row)) {
      return new Chart.Lane(row.name(), "no price", null, List.of());
    }
    double today = size(row.today());
    double left = Math.min(today, size(row.after()));
    return new Chart.Lane(
        row.name(),
        shown(today) + (left < today ? ", less " + shown(today - left) : ""),
        null,
        List.of(
            new Chart.Bar(0, left, 0, "Left: " + shown(left)),
            new Chart.Bar(left, today, 1, "Saved: " + shown(today - left))));
  }

  private List<Row> rows(int most) {
    List<Audit.Part> parts = lessFreeMinutes(audit.spending());
    int named = parts.size() > most + 1 ? most : parts.size();
    List<Row> rows = new ArrayList<>();
    for (Audit.Part part : parts.subList(0, named)) {
      String name = audit.history().show(part.job().workflow(), part.job().name());
      rows.add(new Row(name, part.today(), part.after()));
    }
    List<Audit.Part> rest = parts.subList(named, parts.size());
    if (!rest.isEmpty()) {
      rows.add(
          new Row(
              Units.count(rest.size(), "other job"),
              rest.stream().map(Audit.Part::today).reduce(Spend.NONE, Spend::plus),
              rest.stream().map(Audit.Part::after).reduce(Spend.NONE, Spend::plus)));
    }
    return rows;
  }

  /**
   * Each part gets the share of the free minutes that it could use, so that all add up to the bill.
   */
  private List<Audit.Part> lessFreeMinutes(List<Audit.Part> parts) {
    Spend after = parts.stream().map(Audit.Part::after).reduce(Spend.NONE, Spend::plus);
    return !audit.isBilled()
        ? parts
        : parts.stream()
            .map(
                part ->
                    new Audit.Part(
                        part.job(),
                        due(part.today(), audit.costs().month()),
                        due(part.after(), after)))
            .sorted(Comparator.comparing(Audit.Part::today, Spend.DEAREST_FIRST))
            .toList();
  }

  private Spend due(Spend part, Spend month) {
    return audit.isBilled() ? audit.history().billing().due(part, month) : part;
  }

  private boolean hasSize(Row row) {
    return !audit.isBilled() || !row.today().isUnpriced();
  }

  private double size(Spend spend) {
    return audit.isBilled() ? spend.cost().doubleValue() : spend.seconds();
  }

  private String shown(double size) {
    return audit.isBilled() ? bill.money(BigDecimal.valueOf(size)) : ActionCards.hours(size);
  }
}
