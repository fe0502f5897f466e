package furlong.compare.report;

import static java.util.Objects.requireNonNull;

import furlong.compare.analysis.ArmSummary;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Finding;
import furlong.model.Measurement;
import furlong.output.TableEntry;
import furlong.output.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The runs of values that the rows of {@link Tables} are joined from. */
final class Entries {
  private Entries() {}

  static List<TableEntry> attempt(CellResult.Timed attempt) {
    Measurement run = attempt.run();
    return List.of(
        run.repeat() > 0 ? TableEntry.count(run.repeat()) : TableEntry.ABSENT,
        TableEntry.text(Wording.outcome(run.outcome()))
            .toned(run.succeeded() ? TableEntry.Tone.PLAIN : TableEntry.Tone.BAD)
            .linked(run.url()),
        TableEntry.seconds(attempt.seconds()),
        TableEntry.text(run.note()));
  }

  static Optional<Comparison> find(ArmSummary arm, List<Comparison> comparisons) {
    return comparisons.stream().filter(each -> each.arm().equals(arm.arm())).findFirst();
  }

  static List<TableEntry> compared(ArmSummary arm, List<Comparison> comparisons) {
    TableEntry role =
        comparisons.isEmpty()
            ? TableEntry.ABSENT
            : TableEntry.text("baseline").toned(TableEntry.Tone.MUTED);
    return join(
        find(arm, comparisons)
            .map(Entries::compared)
            .orElse(List.of(role, TableEntry.ABSENT, TableEntry.ABSENT)),
        List.of(passed(arm.passed(), arm.attempts())));
  }

  static List<TableEntry> compared(Comparison comparison) {
    Double ratio = comparison.ratio();
    Double low = comparison.low();
    TableEntry.Tone tone =
        !comparison.matters()
            ? TableEntry.Tone.PLAIN
            : comparison.finding() == Finding.FASTER ? TableEntry.Tone.GOOD : TableEntry.Tone.BAD;
    String unpaired = comparison.paired() || ratio == null ? "" : " (unpaired)";
    return List.of(
        TableEntry.text(Wording.verdict(comparison) + unpaired).toned(tone),
        ratio == null ? TableEntry.ABSENT : TableEntry.number(Units.ratio(ratio), ratio),
        low == null
            ? TableEntry.ABSENT
            : TableEntry.number(requireNonNull(Wording.interval(comparison)), low));
  }

  static TableEntry passed(int passed, int attempts) {
    return TableEntry.number(passed + "/" + attempts, (double) passed / attempts)
        .toned(passed < attempts ? TableEntry.Tone.BAD : TableEntry.Tone.PLAIN);
  }

  static TableEntry costOfEach(ArmSummary arm) {
    ArmSummary.Spending cost = arm.cost();
    return cost == null ? TableEntry.ABSENT : TableEntry.money(cost.each(), cost.currency());
  }

  static TableEntry memory(ArmSummary arm) {
    Long bytes = arm.peakMemoryBytes();
    if (bytes == null) {
      return TableEntry.ABSENT;
    }
    String text =
        bytes < 1L << 30
            ? Units.fixed(bytes / 0x1p20, 1) + " MiB"
            : Units.fixed(bytes / 0x1p30, 2) + " GiB";
    return TableEntry.number(text, bytes.doubleValue());
  }

  static TableEntry failures(ArmSummary arm) {
    return arm.failures().isEmpty()
        ? TableEntry.ABSENT
        : TableEntry.text(
            arm.failures().entrySet().stream()
                .map(kind -> kind.getValue() + " " + Wording.outcome(kind.getKey()))
                .collect(Collectors.joining(", ")));
  }

  @SafeVarargs
  static <T> List<T> join(List<T>... parts) {
    List<T> joined = new ArrayList<>();
    for (List<T> part : parts) {
      joined.addAll(part);
    }
    return joined;
  }
}
