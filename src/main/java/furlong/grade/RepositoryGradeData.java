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
    return new Sheet(
        List.of(
            "file",
            "kind",
            "change",
            "result",
            "detail",
            "reproduce",
            "commit",
            "selector_seconds",
            "full_seconds"),
        Stream.concat(
            grade.cases().stream()
                .map(this::row)
                .map(
                    row ->
                        Sheet.row(
                            row.file(),
                            row.kind().key(),
                            row.change().key(),
                            row.result().key(),
                            row.detail(),
                            row.reproduce(),
                            sampling.commit(),
                            null,
                            null)),
            grade.commits().stream()
                .map(
                    each ->
                        Sheet.row(
                            null,
                            null,
                            "replayed",
                            null,
                            each.leftOut(),
                            null,
                            each.commit(),
                            each.selector(),
                            each.full()))));
  }
}
