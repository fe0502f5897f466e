package furlong.audit;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.audit.analysis.Audit;
import furlong.history.analysis.Spend;
import furlong.output.Block;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.support.input.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Each repository's part of the bill and of the total saving, before a plan's free minutes. The
 * dearest comes first.
 */
record RepositoryBlocks(Audit audit) {
  private static final int MOST_ROWS = 10;

  private record Row(String repository, Spend today, Spend saved) {}

  ArrayNode json() {
    ArrayNode all = Json.MAPPER.createArrayNode();
    for (Row row : rows()) {
      boolean unpriced = row.today().isUnpriced();
      ObjectNode json =
          all.addObject()
              .put("repository", row.repository())
              .put("monthlyCost", unpriced ? null : AuditData.plain(row.today().cost()))
              .put("monthlyRunnerSeconds", Math.round(row.today().seconds()))
              .put("monthlySaving", unpriced ? null : AuditData.plain(row.saved().cost()));
      if (audit.history().sample().isPartial()) {
        Intervals.put(json, row.today(), row.today().cost(), 0);
      }
    }
    return all;
  }

  /** Nothing for a single repository. */
  List<Block> blocks() {
    List<Row> rows = rows();
    if (rows.size() < 2) {
      return List.of();
    }
    int named = rows.size() > MOST_ROWS + 1 ? MOST_ROWS : rows.size();
    List<Row> shown = new ArrayList<>(rows.subList(0, named));
    rows.stream()
        .skip(named)
        .reduce(
            (one, other) ->
                new Row(
                    (rows.size() - named) + " other repositories",
                    one.today().plus(other.today()),
                    one.saved().plus(other.saved())))
        .ifPresent(shown::add);
    String currency = audit.history().billing().currency();
    return List.of(
        Table.of(shown)
            .text("Repository", Row::repository)
            .money("A month", currency, row -> row.today().isUnpriced() ? null : row.today().cost())
            .money("Saving", currency, row -> row.today().isUnpriced() ? null : row.saved().cost())
            .number(
                "Runner time",
                row -> row.today().seconds(),
                seconds -> TableEntry.number(ActionCards.hours(seconds), seconds))
            .build("By repository"));
  }

  private List<Row> rows() {
    Map<String, Row> rows = new TreeMap<>();
    for (Audit.Part part : audit.spending()) {
      String name = part.job().workflow().repository();
      rows.merge(
          name,
          new Row(name, part.today(), part.today().minus(part.after())),
          (one, other) ->
              new Row(name, one.today().plus(other.today()), one.saved().plus(other.saved())));
    }
    return rows.values().stream()
        .sorted(
            Comparator.comparing((Row row) -> row.today().cost())
                .thenComparing(row -> row.today().seconds())
                .reversed())
        .toList();
  }
}
