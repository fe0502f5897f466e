package furlong.compare.report;

import static java.util.Objects.requireNonNull;

import furlong.compare.analysis.ArmSummary;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Finding;
import furlong.model.Measurement;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.output.Units;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The entries and groups of columns that several of a comparison's tables share. */
final class Entries {
  private Entries() {}

  /** One arm in one cell, which is what most tables have a row for. */
  record ArmRow(CellResult cell, ArmSummary arm) {
    static List<ArmRow> of(List<CellResult> cells) {
      return cells.stream()
          .flatMap(cell -> cell.arms().stream().map(arm -> new ArmRow(cell, arm)))
          .toList();
    }

    /** The arm against the baseline; absent for the baseline itself. */
    @Nullable Comparison comparison(boolean onCost) {
      return cell.comparisons(onCost).stream()
          .filter(each -> each.arm().equals(arm.arm()))
          .findFirst()
          .orElse(null);
    }

    TableEntry finding(boolean onCost) {
      Comparison comparison = comparison(onCost);
      if (comparison != null) {
        return Entries.finding(comparison);
      }
      return cell.comparisons(onCost).isEmpty()
          ? TableEntry.ABSENT
          : TableEntry.text("baseline").toned(TableEntry.Tone.MUTED);
    }
  }

  /** Adds the columns that say how each row's arm compares with the baseline. */
  static Table.Builder<ArmRow> compared(Table.Builder<ArmRow> table, boolean onCost) {
    return compared(
        table,
        row -> row.finding(onCost),
        row -> row.comparison(onCost),
        row -> passed(row.arm().passed(), row.arm().attempts()));
  }

  static <R> Table.Builder<R> compared(
      Table.Builder<R> table,
      Function<R, TableEntry> finding,
      Function<R, @Nullable Comparison> comparison,
      Function<R, TableEntry> passed) {
    return table
        .textEntry("Finding", finding)
        .number("Ratio", comparison, Entries::ratio)
        .number("95% interval", comparison, Entries::interval)
        .numberEntry("Passed", passed);
  }

  static TableEntry finding(Comparison comparison) {
    TableEntry.Tone tone =
        !comparison.matters()
            ? TableEntry.Tone.PLAIN
            : comparison.finding() == Finding.FASTER ? TableEntry.Tone.GOOD : TableEntry.Tone.BAD;
    String unpaired = comparison.paired() || comparison.ratio() == null ? "" : " (unpaired)";
    return TableEntry.text(Wording.verdict(comparison) + unpaired).toned(tone);
  }

  static TableEntry ratio(Comparison comparison) {
    Double ratio = comparison.ratio();
    return ratio == null ? TableEntry.ABSENT : TableEntry.number(Units.ratio(ratio), ratio);
  }

  static TableEntry interval(Comparison comparison) {
    Double low = comparison.low();
    return low == null
        ? TableEntry.ABSENT
        : TableEntry.number(requireNonNull(Wording.interval(comparison)), low);
  }

  static TableEntry range(ArmSummary arm) {
    return range(TableEntry.seconds(arm.min()), TableEntry.seconds(arm.max()));
  }

  /** Such as {@code 20 to 600 ms}. A unit that both ends share stands once. */
  static TableEntry range(TableEntry least, TableEntry most) {
    Double size = most.number();
    String both =
        least.text().equals(most.text())
            ? most.text()
            : (least.text() + " to " + most.text())
                .replaceFirst("^(\\S+) (\\S+)( to \\S+ \\2)$", "$1$3");
    return size == null ? TableEntry.ABSENT : TableEntry.number(both, size);
  }

  static TableEntry outcome(Measurement run) {
    return TableEntry.text(Wording.outcome(run.outcome()))
        .toned(run.succeeded() ? TableEntry.Tone.PLAIN : TableEntry.Tone.BAD)
        .linked(run.url());
  }

  static TableEntry passed(int passed, int attempts) {
    return TableEntry.number(passed + "/" + attempts, (double) passed / attempts)
        .toned(passed < attempts ? TableEntry.Tone.BAD : TableEntry.Tone.PLAIN);
  }

  static TableEntry costOfEach(ArmSummary arm) {
    ArmSummary.Spending cost = arm.cost();
    return cost == null ? TableEntry.ABSENT : TableEntry.money(cost.each(), cost.currency());
  }

  static TableEntry memory(long bytes) {
    String text =
        bytes < 1L << 30
            ? Units.fixed(bytes / 0x1p20, 1) + " MiB"
            : Units.fixed(bytes / 0x1p30, 2) + " GiB";
    return TableEntry.number(text, (double) bytes);
  }

  static String failures(ArmSummary arm) {
    return arm.failures().entrySet().stream()
        .map(kind -> kind.getValue() + " " + Wording.outcome(kind.getKey()))
        .collect(Collectors.joining(", "));
  }
}
