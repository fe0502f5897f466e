package furlong.grade;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import furlong.output.Sheet;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The grade of a repository for programs and for spreadsheets. */
record RepositoryFields(
    String selector,
    @JsonUnwrapped RepositoryReport.Sampling sampling,
    int breaking,
    int caught,
    @Nullable Double missRateBound,
    @Nullable String remedy,
    @Nullable Double timeSaved,
    GreenCheck.FullRuns fullRuns,
    List<CaseFields> cases,
    List<CommitFields> commits) {

  record CaseFields(
      String file,
      FileKind kind,
      FileChange.Way change,
      Result result,
      String detail,
      @Nullable String diff,
      @Nullable String reproduce,
      @Nullable LogExcerpt evidence) {}

  record CommitFields(
      String commit,
      String subject,
      @Nullable Double selectorSeconds,
      @Nullable Double fullSeconds,
      @Nullable String leftOut) {}

  static RepositoryFields of(RepositoryReport report) {
    Grade<FileChange> grade = report.grade();
    return new RepositoryFields(
        grade.selector(),
        report.sampling(),
        grade.breaking(),
        grade.caught(),
        grade.missRateBound(),
        report.wrongGreens().isEmpty() ? null : report.remedy(),
        report.commits().timeSaved(),
        report.fullRuns(),
        cases(grade),
        report.commits().all().stream().map(RepositoryFields::commit).toList());
  }

  /** A row for each change, then one for each replayed commit. */
  static Sheet sheet(RepositoryReport report) {
    record Row(
        @Nullable CaseFields mark,
        ReplayedCommits.@Nullable Commit replayed,
        String change,
        @Nullable String detail,
        String commit) {}
    String head = report.sampling().commit();
    Stream<Row> changes =
        cases(report.grade()).stream()
            .map(mark -> new Row(mark, null, mark.change().key(), mark.detail(), head));
    Stream<Row> commits =
        report.commits().all().stream()
            .map(each -> new Row(null, each, "replayed", each.leftOut(), each.id()));
    return Sheet.of(Stream.concat(changes, commits))
        .column("file", Row::mark, CaseFields::file)
        .column("kind", Row::mark, mark -> mark.kind().key())
        .column("change", Row::change)
        .column("result", Row::mark, mark -> mark.result().key())
        .column("detail", Row::detail)
        .column("reproduce", Row::mark, CaseFields::reproduce)
        .column("commit", Row::commit)
        .column("selector_seconds", Row::replayed, ReplayedCommits.Commit::selector)
        .column("full_seconds", Row::replayed, ReplayedCommits.Commit::full)
        .build();
  }

  private static List<CaseFields> cases(Grade<FileChange> grade) {
    return grade.cases().stream()
        .map(
            mark ->
                new CaseFields(
                    mark.tried().file(),
                    mark.tried().kind(),
                    mark.tried().way(),
                    mark.result(),
                    mark.detail(),
                    mark.diff(),
                    grade.reproduce(mark),
                    mark.evidence()))
        .toList();
  }

  private static CommitFields commit(ReplayedCommits.Commit each) {
    return new CommitFields(
        each.id(), each.subject(), seconds(each.selector()), seconds(each.full()), each.leftOut());
  }

  private static @Nullable Double seconds(@Nullable Duration time) {
    return time == null ? null : Double.valueOf(time.toMillis() / 1000.0);
  }
}
