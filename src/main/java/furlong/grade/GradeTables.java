package furlong.grade;

import furlong.output.Table;
import furlong.output.Table.Column;
import furlong.output.TableEntry;
import furlong.output.Units;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of a {@link GradeReport}. */
final class GradeTables {
  private GradeTables() {}

  /** A row for each selector. */
  static Table scoreboard(List<Grade> grades) {
    return new Table(
            "",
            List.of(
                Column.text("Selector"),
                Column.text("Version"),
                Column.number("Cases"),
                Column.number("Wrong greens"),
                Column.number("Other faults"),
                Column.number("Errors"),
                Column.number("Soundness"),
                Column.number("Skipped")),
            grades.stream().map(GradeTables::score).toList())
        .withoutEmptyColumns();
  }

  private static List<TableEntry> score(Grade grade) {
    int others =
        Stream.of(Result.WRONG_RED, Result.NOT_SELECTIVE, Result.NOT_FULL)
            .mapToInt(result -> grade.marked(result).size())
            .sum();
    return List.of(
        TableEntry.text(grade.selector()),
        TableEntry.text(grade.version()),
        TableEntry.count(grade.cases().size()),
        faults(grade.marked(Result.WRONG_GREEN).size()),
        faults(others),
        faults(grade.marked(Result.ERROR).size()),
        share(grade.soundness()),
        share(grade.skipped()));
  }

  /** A row for each case of one selector. */
  static Table cases(Grade grade) {
    return new Table(
            "",
            List.of(
                Column.text("Case"),
                Column.text("Expect"),
                Column.text("Why"),
                Column.text("Result"),
                Column.number("Units run")),
            grade.cases().stream()
                .map(mark -> row(mark, Stream.of(result(mark.result()), unitsRun(mark))))
                .toList())
        .withoutEmptyColumns();
  }

  /** A row for each case, and a column for each selector. */
  static Table grid(List<Grade> grades) {
    Map<String, Mark> cases = new LinkedHashMap<>();
    grades.forEach(grade -> grade.cases().forEach(mark -> cases.putIfAbsent(mark.id(), mark)));
    Stream<String> titles =
        Stream.concat(Stream.of("Case", "Expect", "Why"), grades.stream().map(Grade::selector));
    return new Table(
            "",
            titles.map(Column::text).toList(),
            cases.values().stream()
                .map(mark -> row(mark, grades.stream().map(grade -> resultOf(grade, mark.id()))))
                .toList())
        .withoutEmptyColumns();
  }

  private static List<TableEntry> row(Mark mark, Stream<TableEntry> rest) {
    return Stream.concat(
            Stream.of(mark.id(), mark.expect().key(), mark.why()).map(TableEntry::text), rest)
        .toList();
  }

  private static TableEntry resultOf(Grade grade, String id) {
    return grade.cases().stream()
        .filter(mark -> mark.id().equals(id))
        .findFirst()
        .map(mark -> result(mark.result()))
        .orElse(TableEntry.ABSENT);
  }

  static TableEntry result(Result result) {
    return TableEntry.text(result.key())
        .toned(
            switch (result) {
              case OK -> TableEntry.Tone.GOOD;
              case KNOWN_LIMIT, UNAFFECTED -> TableEntry.Tone.MUTED;
              default -> TableEntry.Tone.BAD;
            });
  }

  private static TableEntry unitsRun(Mark mark) {
    Integer run = mark.unitsRun();
    return run == null
        ? TableEntry.ABSENT
        : TableEntry.number(run + " of " + mark.unitsTotal(), run);
  }

  private static TableEntry faults(int count) {
    return TableEntry.count(count).toned(count == 0 ? TableEntry.Tone.PLAIN : TableEntry.Tone.BAD);
  }

  private static TableEntry share(@Nullable Double share) {
    return share == null ? TableEntry.ABSENT : TableEntry.number(Units.percent(share), share);
  }
}
