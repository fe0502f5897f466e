package furlong.compare.report;

import furlong.compare.analysis.ArmSummary;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Comparison;
import furlong.compare.report.Entries.ArmRow;
import furlong.model.Figure;
import furlong.output.Table;
import furlong.output.TableEntry;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The figures that a command printed, with a row for each figure and arm beside the baseline. */
final class FiguresTable {
  private static final MathContext FOUR_DIGITS = new MathContext(4);

  private FiguresTable() {}

  static Table of(List<CellResult> figures, Wording words) {
    List<ArmRow> rows =
        ArmRow.of(figures).stream()
            .filter(row -> row.comparison(false) != null || row.cell().times().isEmpty())
            .toList();
    boolean severalArms = rows.stream().map(row -> row.arm().arm()).distinct().count() > 1;
    return Table.of(rows)
        .text("Figure", row -> words.cell(row.cell().name()))
        .text("Arm", row -> severalArms ? Wording.name(row.arm().arm()) : null)
        .textEntry("Finding", row -> row.finding(false))
        .number("Ratio", row -> row.comparison(false), Entries::ratio)
        .number("95% interval", row -> row.comparison(false), Entries::interval)
        .number("Baseline", FiguresTable::baseline, printed -> entry(printed, printed.mean()))
        .number("Mean", row -> row.arm().figure(), printed -> entry(printed, printed.mean()))
        .number(
            "Range",
            row -> row.arm().figure(),
            printed -> Entries.range(entry(printed, printed.min()), entry(printed, printed.max())))
        .text("Not judged", FiguresTable::obstacle)
        .build(
            severalArms || rows.get(0).cell().times().isEmpty()
                ? ""
                : Wording.name(rows.get(0).arm().arm())
                    + " against "
                    + Wording.name(rows.get(0).cell().baseline()));
  }

  private static ArmSummary.@Nullable Printed baseline(ArmRow row) {
    return row.comparison(false) == null
        ? null
        : row.cell().arm(row.cell().baseline()).map(ArmSummary::figure).orElse(null);
  }

  private static @Nullable String obstacle(ArmRow row) {
    Comparison comparison = row.comparison(false);
    return comparison == null || comparison.ratio() != null ? null : comparison.reason();
  }

  private static TableEntry entry(ArmSummary.Printed printed, double value) {
    return printed.unit().equals(Figure.NANOSECONDS)
        ? TableEntry.seconds(value / 1e9)
        : TableEntry.number(
            BigDecimal.valueOf(value).round(FOUR_DIGITS).stripTrailingZeros().toPlainString(),
            value);
  }
}
