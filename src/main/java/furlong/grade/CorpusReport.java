package furlong.grade;

import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Sheet;
import furlong.output.Table;
import furlong.output.Units;
import furlong.suite.Claim;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The grades of selectors on a suite's cases: how far each can be trusted, beside how much it
 * skips.
 */
record CorpusReport(List<Grade<Case>> grades) implements GradeReport {
  record Several(List<SelectorFields> selectors) {}

  record SelectorFields(
      String selector,
      @Nullable String version,
      @Nullable String description,
      List<CaseFields> cases,
      int breaking,
      int caught,
      @Nullable Double soundness,
      @Nullable Double skipped) {}

  record CaseFields(
      String fixture,
      String scenario,
      Result result,
      @Nullable Integer unitsRun,
      @Nullable Integer unitsTotal,
      Claim.Expect expect,
      @Nullable String breaks,
      boolean limit,
      @Nullable String why,
      @Nullable String explanation,
      String detail,
      @Nullable LogExcerpt evidence,
      @Nullable String reproduce) {}

  @Override
  public Document document() {
    List<Block> blocks = new ArrayList<>(List.of(CorpusTables.scoreboard(grades)));
    Table cases =
        grades.size() == 1 ? CorpusTables.cases(grades.get(0)) : CorpusTables.grid(grades);
    blocks.add(new Block.Section("Each case", List.of(cases, new Block.Bullets(legend()))));
    for (Grade<Case> grade : grades) {
      List<Block> faults = faults(grade);
      if (!faults.isEmpty()) {
        blocks.add(new Block.Details("What " + grade.selector() + " got wrong", faults));
      }
    }
    return new Document(
        "Test selectors on the adversarial corpus",
        headline(),
        blocks,
        List.of(
            "Soundness is the share of the breaking changes that were caught, known limits aside; one that could"
                + " not be judged is not caught. The cases are"
                + " built to fool selectors, so neither it nor the share skipped is a rate to expect in your project."));
  }

  private String headline() {
    long errors = grades.stream().mapToLong(grade -> grade.marked(Result.ERROR).size()).sum();
    String unjudged =
        errors == 0 ? "" : " " + Units.count(errors, "case") + " could not be judged.";
    if (grades.size() > 1) {
      long unsound =
          grades.stream().filter(grade -> !grade.marked(Result.WRONG_GREEN).isEmpty()).count();
      return unsound + " of " + grades.size() + " selectors gave a wrong green." + unjudged;
    }
    Grade<Case> grade = grades.get(0);
    Double skipped = grade.skipped();
    return grade.selector()
        + " caught "
        + grade.caught()
        + " of "
        + Units.count(grade.breaking(), "breaking change")
        + ", with "
        + Units.count(grade.marked(Result.WRONG_GREEN).size(), "wrong green")
        + (skipped == null ? "." : ", and skipped " + Units.percent(skipped) + " of the units.")
        + unjudged;
  }

  private List<String> legend() {
    return Stream.of(Result.values())
        .filter(result -> grades.stream().anyMatch(grade -> !grade.marked(result).isEmpty()))
        .map(result -> result.key() + ": " + result.meaning())
        .toList();
  }

  /** Wrong greens come first, as the results are ordered. */
  private static List<Block> faults(Grade<Case> grade) {
    List<Block> blocks = new ArrayList<>();
    for (Result result :
        List.of(Result.WRONG_GREEN, Result.WRONG_RED, Result.NOT_SELECTIVE, Result.NOT_FULL)) {
      for (Mark<Case> mark : grade.marked(result)) {
        Claim claim = mark.tried().claim();
        String explanation = claim.explanation() == null ? "" : " " + claim.explanation();
        blocks.add(
            new Block.Paragraph(
                mark.id() + ", " + result.key() + ": " + mark.detail() + "." + explanation));
        blocks.add(Block.Code.toPaste(grade.command().apply(mark.tried())));
      }
    }
    blocks.addAll(GradeReport.errors(grade));
    return blocks;
  }

  @Override
  public Object fields() {
    List<SelectorFields> all = grades.stream().map(CorpusReport::fields).toList();
    return all.size() == 1 ? all.get(0) : new Several(all);
  }

  private static SelectorFields fields(Grade<Case> grade) {
    return new SelectorFields(
        grade.selector(),
        grade.version(),
        grade.description(),
        grade.cases().stream().map(mark -> fields(grade, mark)).toList(),
        grade.breaking(),
        grade.caught(),
        grade.soundness(),
        grade.skipped());
  }

  private static CaseFields fields(Grade<Case> grade, Mark<Case> mark) {
    Case each = mark.tried();
    Claim claim = each.claim();
    return new CaseFields(
        each.fixture().name(),
        each.name(),
        mark.result(),
        mark.unitsRun(),
        mark.unitsTotal(),
        claim.expect(),
        claim.breaks(),
        claim.limit(),
        claim.why(),
        claim.explanation(),
        mark.detail(),
        mark.evidence(),
        grade.reproduce(mark));
  }

  @Override
  public Sheet sheet() {
    record Row(Grade<Case> grade, CaseFields mark) {}
    return Sheet.of(
            grades.stream()
                .flatMap(
                    grade ->
                        grade.cases().stream().map(mark -> new Row(grade, fields(grade, mark)))))
        .column("selector", Row::grade, Grade::selector)
        .column("version", Row::grade, Grade::version)
        .column("fixture", Row::mark, CaseFields::fixture)
        .column("scenario", Row::mark, CaseFields::scenario)
        .column("expect", Row::mark, mark -> mark.expect().key())
        .column("why", Row::mark, CaseFields::why)
        .column("result", Row::mark, mark -> mark.result().key())
        .column("units_run", Row::mark, CaseFields::unitsRun)
        .column("units_total", Row::mark, CaseFields::unitsTotal)
        .column("detail", Row::mark, CaseFields::detail)
        .column("explanation", Row::mark, CaseFields::explanation)
        .column("reproduce", Row::mark, CaseFields::reproduce)
        .build();
  }
}
