package furlong.grade;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Report;
import furlong.output.Sheet;
import furlong.output.Table;
import furlong.output.Units;
import furlong.support.input.Json;
import furlong.support.process.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How far test selectors can be trusted, beside how much they skip. */
final class GradeReport implements Report {
  private final List<Graded> grades;

  /** A grade, and the command that makes it again once a fixture and a scenario are added. */
  record Graded(Grade grade, String command) {
    /** Only a case that went wrong needs one. */
    @Nullable String reproduce(Mark mark) {
      return mark.result().acceptable()
          ? null
          : command
              + " "
              + Words.join(List.of("--fixture", mark.fixture(), "--scenario", mark.scenario()));
    }
  }

  GradeReport(List<Graded> grades) {
    this.grades = List.copyOf(grades);
  }

  boolean passed() {
    return all().stream().allMatch(Grade::acceptable);
  }

  @Override
  public Document document() {
    List<Block> blocks = new ArrayList<>(List.of(GradeTables.scoreboard(all())));
    Table cases = grades.size() == 1 ? GradeTables.cases(all().get(0)) : GradeTables.grid(all());
    blocks.add(new Block.Section("Each case", List.of(cases, new Block.Bullets(legend()))));
    for (Graded graded : grades) {
      List<Block> faults = faults(graded);
      if (!faults.isEmpty()) {
        blocks.add(new Block.Details("What " + graded.grade().selector() + " got wrong", faults));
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

  private List<Grade> all() {
    return grades.stream().map(Graded::grade).toList();
  }

  private String headline() {
    long errors = all().stream().mapToLong(grade -> grade.marked(Result.ERROR).size()).sum();
    String unjudged =
        errors == 0 ? "" : " " + Units.count(errors, "case") + " could not be judged.";
    if (grades.size() > 1) {
      long unsound =
          all().stream().filter(grade -> !grade.marked(Result.WRONG_GREEN).isEmpty()).count();
      return unsound + " of " + grades.size() + " selectors gave a wrong green." + unjudged;
    }
    Grade grade = all().get(0);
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
        .filter(result -> all().stream().anyMatch(grade -> !grade.marked(result).isEmpty()))
        .map(result -> result.key() + ": " + result.meaning())
        .toList();
  }

  /** Wrong greens come first, as the results are ordered. */
  private static List<Block> faults(Graded graded) {
    List<Block> blocks = new ArrayList<>();
    for (Result result :
        List.of(Result.WRONG_GREEN, Result.WRONG_RED, Result.NOT_SELECTIVE, Result.NOT_FULL)) {
      for (Mark mark : graded.grade().marked(result)) {
        String explanation = mark.explanation() == null ? "" : " " + mark.explanation();
        blocks.add(
            new Block.Paragraph(
                mark.id() + ", " + result.key() + ": " + mark.detail() + "." + explanation));
        blocks.add(Block.Code.toPaste(requireNonNull(graded.reproduce(mark))));
      }
    }
    for (List<Mark> alike : CaseLogs.grouped(graded.grade().marked(Result.ERROR), Mark::detail)) {
      Mark first = alike.get(0);
      blocks.addAll(
          CaseLogs.blocks(
              CaseLogs.subject(first.id(), alike.size()) + ", error: " + first.detail(),
              first.evidence()));
    }
    return blocks;
  }

  @Override
  public Object json() {
    ObjectNode top = Json.MAPPER.createObjectNode().put("schema", "furlong-grade/1");
    if (grades.size() == 1) {
      return top.setAll(json(grades.get(0)));
    }
    top.putArray("selectors").addAll(grades.stream().map(GradeReport::json).toList());
    return top;
  }

  private static ObjectNode json(Graded graded) {
    Grade grade = graded.grade();
    ObjectNode node = Json.MAPPER.valueToTree(grade);
    for (int i = 0; i < grade.cases().size(); i++) {
      String reproduce = graded.reproduce(grade.cases().get(i));
      if (reproduce != null) {
        ((ObjectNode) node.get("cases").get(i)).put("reproduce", reproduce);
      }
    }
    return node;
  }

  @Override
  public Sheet sheet() {
    record Row(Graded graded, Mark mark) {}
    return Sheet.of(
            grades.stream()
                .flatMap(
                    graded -> graded.grade().cases().stream().map(mark -> new Row(graded, mark))))
        .column("selector", row -> row.graded().grade().selector())
        .column("version", row -> row.graded().grade().version())
        .column("fixture", row -> row.mark().fixture())
        .column("scenario", row -> row.mark().scenario())
        .column("expect", row -> row.mark().expect().key())
        .column("why", row -> row.mark().why())
        .column("result", row -> row.mark().result().key())
        .column("units_run", row -> row.mark().unitsRun())
        .column("units_total", row -> row.mark().unitsTotal())
        .column("detail", row -> row.mark().detail())
        .column("explanation", row -> row.mark().explanation())
        .column("reproduce", row -> row.graded().reproduce(row.mark()))
        .build();
  }
}
