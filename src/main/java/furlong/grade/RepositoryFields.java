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
    RepositoryReport.Verdict verdict,
    boolean interrupted,
    int breaking,
    int caught,
    @Nullable Double missRateBound,
    int needlessReds,
    @Nullable String remedy,
    List<MissedFields> missed,
    String directory,
    @Nullable Double timeSaved,
    Trials.FullRuns fullRuns,
    List<CaseFields> cases,
    List<CommitFields> commits) {

  record CaseFields(
      String file,
      FileKind kind,
      FileChange.Way change,
      @Nullable Integer line,
      Result result,
      boolean breaking,
      @Nullable String failingTest,
      String detail,
      @Nullable String diff,
      @Nullable String reproduce,
      @Nullable LogExcerpt evidence) {}

  record MissedFields(String glob, List<String> files) {}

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
        report.verdict(),
        report.found().interrupted(),
        grade.breaking(),
        grade.caught(),
        report.missRateBound(),
        grade.marked(Result.NEEDLESS_RED).size(),
        report.wrongGreens().isEmpty() ? null : report.remedy(),
        MissedFiles.of(grade).stream().map(it -> new MissedFields(it.glob(), it.files())).toList(),
        report.directory(),
        report.commits().timeSaved(),
        report.found().fullRuns(),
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
        .column("line", Row::mark, CaseFields::line)
        .column("failing_test", Row::mark, CaseFields::failingTest)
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
                    mark.tried().line(),
                    mark.result(),
                    mark.breaking(),
                    mark.failingTest(),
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
