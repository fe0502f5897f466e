package furlong.grade;

import furlong.output.Table;
import furlong.output.TableEntry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The tables of a {@link CorpusReport}. */
final class CorpusTables {
  private CorpusTables() {}

  /** A row for each selector. */
  static Table scoreboard(List<Grade<Case>> grades) {
    return Table.of(grades)
        .text("Selector", Grade::selector)
        .text("Version", Grade::version)
        .count("Cases", grade -> grade.cases().size())
        .numberEntry("Wrong greens", grade -> faults(grade, Result.WRONG_GREEN))
        .numberEntry(
            "Other faults",
            grade -> faults(grade, Result.WRONG_RED, Result.NOT_SELECTIVE, Result.NOT_FULL))
        .numberEntry("Errors", grade -> faults(grade, Result.ERROR))
        .percent("Soundness", Grade::soundness)
        .percent("Skipped", Grade::skipped)
        .build();
  }

  /** A row for each case of one selector. */
  static Table cases(Grade<Case> grade) {
    return named(grade.cases())
        .textEntry("Result", GradeReport::result)
        .numberEntry("Units run", CorpusTables::unitsRun)
        .build();
  }

  /** A row for each case, and a column for each selector. */
  static Table grid(List<Grade<Case>> grades) {
    Map<String, Mark<Case>> cases = new LinkedHashMap<>();
    grades.forEach(grade -> grade.cases().forEach(mark -> cases.putIfAbsent(mark.id(), mark)));
    Table.Builder<Mark<Case>> table = named(List.copyOf(cases.values()));
    grades.forEach(grade -> table.textEntry(grade.selector(), mark -> resultOf(grade, mark.id())));
    return table.build();
  }

  private static Table.Builder<Mark<Case>> named(List<Mark<Case>> marks) {
    return Table.of(marks)
        .text("Case", Mark::id)
        .text("Expect", mark -> mark.tried().claim().expect().key())
        .text("Why", mark -> mark.tried().claim().why());
  }

  private static TableEntry resultOf(Grade<Case> grade, String id) {
    return grade.cases().stream()
        .filter(mark -> mark.id().equals(id))
        .findFirst()
        .map(GradeReport::result)
        .orElse(TableEntry.ABSENT);
  }

  private static TableEntry unitsRun(Mark<Case> mark) {
    Integer run = mark.unitsRun();
    return run == null
        ? TableEntry.ABSENT
        : TableEntry.number(run + " of " + mark.unitsTotal(), run);
  }

  private static TableEntry faults(Grade<Case> grade, Result... results) {
    int count = Stream.of(results).mapToInt(result -> grade.marked(result).size()).sum();
    return TableEntry.count(count).toned(count == 0 ? TableEntry.Tone.PLAIN : TableEntry.Tone.BAD);
  }
}
