package furlong.grade;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.output.Sheet;
import furlong.support.input.Json;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The grade of a repository, for programs and for spreadsheets. */
record RepositoryGradeData(
    RepositoryGrade grade,
    RepositoryGradeReport.Sampling sampling,
    Function<FileChange, String> reproduce) {
  ObjectNode json(@Nullable String remedy) {
    ObjectNode top = Json.MAPPER.createObjectNode().put("schema", "furlong-grade/1");
    top.setAll(Json.MAPPER.<ObjectNode>valueToTree(sampling));
    return top.setAll(
        Json.MAPPER.<ObjectNode>valueToTree(
            new Answer(
                grade.breaking(),
                grade.caught(),
                grade.missRateBound(),
                remedy,
                grade.timeSaved(),
                grade.fullRuns(),
                grade.cases().stream().map(this::row).toList(),
                grade.commits().stream()
                    .map(
                        each ->
                            new CommitRow(
                                each.commit(),
                                each.subject(),
                                seconds(each.selector()),
                                seconds(each.full()),
                                each.leftOut()))
                    .toList())));
  }

  record Answer(
      int breaking,
      int caught,
      @Nullable Double missRateBound,
      @Nullable String remedy,
      @Nullable Double timeSaved,
      RepositoryGrade.FullRuns fullRuns,
      List<CaseRow> cases,
      List<CommitRow> commits) {}

  record CaseRow(
      String file,
      FileKind kind,
      FileChange.Way change,
      Result result,
      String detail,
      @Nullable String diff,
      @Nullable String reproduce,
      @Nullable LogExcerpt evidence) {}

  record CommitRow(
      String commit,
      String subject,
      @Nullable Double selectorSeconds,
      @Nullable Double fullSeconds,
      @Nullable String leftOut) {}

  private CaseRow row(FileMark mark) {
    FileChange change = mark.change();
    return new CaseRow(
        change.file(),
        change.kind(),
        change.way(),
        mark.result(),
        mark.detail(),
        mark.diff(),
        mark.result().acceptable() ? null : reproduce.apply(change),
        mark.evidence());
  }

  private static @Nullable Double seconds(@Nullable Duration time) {
    return time == null ? null : Double.valueOf(time.toMillis() / 1000.0);
  }

  /** A row for each change, then one for each replayed commit. */
  Sheet sheet() {
    record Row(
        @Nullable CaseRow mark,
        RepositoryGrade.@Nullable ReplayedCommit replayed,
        String change,
        @Nullable String detail,
        String commit) {}
    Stream<Row> changes =
        grade.cases().stream()
            .map(this::row)
            .map(
                mark -> new Row(mark, null, mark.change().key(), mark.detail(), sampling.commit()));
    Stream<Row> commits =
        grade.commits().stream()
            .map(each -> new Row(null, each, "replayed", each.leftOut(), each.commit()));
    return Sheet.of(Stream.concat(changes, commits))
        .column("file", Row::mark, CaseRow::file)
        .column("kind", Row::mark, mark -> mark.kind().key())
        .column("change", Row::change)
        .column("result", Row::mark, mark -> mark.result().key())
        .column("detail", Row::detail)
        .column("reproduce", Row::mark, CaseRow::reproduce)
        .column("commit", Row::commit)
        .column("selector_seconds", Row::replayed, RepositoryGrade.ReplayedCommit::selector)
        .column("full_seconds", Row::replayed, RepositoryGrade.ReplayedCommit::full)
        .build();
  }
}
