package furlong.grade;

import static java.util.Objects.requireNonNull;

import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Sheet;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.output.Text;
import furlong.output.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The grade of a selector on the user's own repository: whether its green can be trusted, and what
 * it saves.
 *
 * @param remedy what would make the selector notice the changes that it missed
 */
record RepositoryReport(
    Grade<FileChange> grade,
    Sampling sampling,
    GreenCheck.FullRuns fullRuns,
    ReplayedCommits commits,
    String remedy)
    implements GradeReport {
  private static final int DIFF_LINES = 12;
  private static final int MOST_UNFOLDED = 3;

  /**
   * Where the changes were drawn from.
   *
   * @param files how many files the sample was drawn from
   * @param uncommitted whether the checkout has edits that the commit lacks
   */
  record Sampling(String commit, int files, long seed, boolean uncommitted) {}

  @Override
  public List<Grade<FileChange>> grades() {
    return List.of(grade);
  }

  List<Mark<FileChange>> wrongGreens() {
    return grade.marked(Result.WRONG_GREEN);
  }

  @Override
  public Document document() {
    List<Block> blocks = new ArrayList<>();
    if (!grade.cases().isEmpty()) {
      blocks.add(new Block.Paragraph(certainty()));
      blocks.add(new Block.Paragraph(nextStep()));
    }
    for (Mark<FileChange> mark : wrongGreens()) {
      String title = "Wrong green: " + mark.id();
      List<Block> proof =
          List.of(
              new Block.Code(excerpt(requireNonNull(mark.diff()))),
              new Block.Paragraph("To reproduce it:"),
              Block.Code.toPaste(grade.command().apply(mark.tried())));
      if (wrongGreens().size() > MOST_UNFOLDED) {
        blocks.add(new Block.Details(title, proof));
      } else {
        blocks.add(new Block.Heading(title));
        blocks.addAll(proof);
      }
    }
    blocks.addAll(GradeReport.errors(grade));
    if (!grade.cases().isEmpty()) {
      blocks.add(new Block.Details("Each change", List.of(casesTable())));
    }
    if (!commits.all().isEmpty()) {
      blocks.add(new Block.Details("Each replayed commit", List.of(commitsTable())));
    }
    return new Document(
        "A test selector at commit " + brief(sampling.commit()),
        (soundness() + " " + saving()).strip(),
        blocks,
        caveats());
  }

  private String soundness() {
    if (grade.cases().isEmpty()) {
      return "";
    }
    int errors = grade.marked(Result.ERROR).size();
    return wrongGreens().size()
        + " of "
        + Units.count(grade.cases().size(), "change")
        + " got a wrong green"
        + place()
        + (grade.breaking() == 0 ? ", but none was shown to fail the tests." : ".")
        + (errors == 0 ? "" : " " + errors + " could not be judged.");
  }

  /** Where the wrong greens are: the one file, or the directory that holds them all. */
  private String place() {
    if (wrongGreens().size() <= 1) {
      return wrongGreens().isEmpty() ? "" : ": " + wrongGreens().get(0).tried().file();
    }
    String first = wrongGreens().get(0).tried().file();
    for (int end = first.lastIndexOf('/'); end > 0; end = first.lastIndexOf('/', end - 1)) {
      String directory = first.substring(0, end + 1);
      if (wrongGreens().stream().allMatch(mark -> mark.tried().file().startsWith(directory))) {
        return ", all in " + directory;
      }
    }
    return "";
  }

  private String saving() {
    Double saved = commits.timeSaved();
    if (saved == null) {
      return commits.all().isEmpty()
          ? ""
          : "No replayed commit passed, so the time saved is unknown.";
    }
    return "On "
        + Units.count(commits.timed().size(), "recent commit")
        + ", the selector "
        + (saved < 0
            ? "took " + Units.percent(-saved) + " longer than the full run."
            : "saved " + Units.percent(saved) + " of the full run's time.");
  }

  private String certainty() {
    String caught =
        "The selector caught "
            + grade.caught()
            + " of "
            + Units.count(grade.breaking(), "change")
            + " that failed a test. ";
    Double bound = grade.missRateBound();
    if (!wrongGreens().isEmpty()) {
      return caught + "Each wrong green was confirmed by running both commands again.";
    } else if (bound == null) {
      return "So this sample is no proof, and rules nothing out.";
    }
    return caught
        + "That is not proof. With 95% confidence, it rules out missing more than "
        + Units.percent(bound)
        + " of such changes. It says nothing of subtler edits or new files.";
  }

  private String nextStep() {
    if (!wrongGreens().isEmpty()) {
      return "Do not let its green decide a merge yet. "
          + remedy
          + " Then commit, and grade again.";
    } else if (grade.breaking() == 0) {
      return "Check that --full runs the tests, and choose files that they use with --files.";
    }
    int untried = sampling.files() - grade.cases().size();
    return "Keep a full run on the default branch."
        + (untried > 0
            ? " More --cases, or another --seed, would try the other "
                + Units.count(untried, "file")
                + "."
            : "")
        + (commits.all().isEmpty() ? " --commits 10 shows the time that the selector saves." : "");
  }

  private List<String> caveats() {
    List<String> caveats = new ArrayList<>();
    if (sampling.uncommitted()) {
      caveats.add(
          "Your uncommitted changes were left out: this is commit "
              + brief(sampling.commit())
              + ".");
    }
    if (fullRuns.flaky()) {
      caveats.add(
          "The same files both passed and failed, so a test may be flaky. That is never counted as a wrong green, but it may have been counted as a catch.");
    }
    if (!commits.timed().isEmpty()) {
      caveats.add("Each commit was timed once, on this machine, without its install or priming.");
    }
    return caveats;
  }

  private Table casesTable() {
    Comparator<Mark<FileChange>> faultsFirst =
        Comparator.comparing((Mark<FileChange> mark) -> mark.result().acceptable())
            .thenComparing(Mark::result)
            .thenComparing(mark -> mark.tried().file());
    return Table.of(grade.cases().stream().sorted(faultsFirst).toList())
        .text("File", mark -> mark.tried().file())
        .text("Change", mark -> mark.tried().way().key())
        .textEntry("Result", GradeReport::result)
        .text("Why", Mark::detail)
        .build();
  }

  private Table commitsTable() {
    return Table.of(commits.all())
        .text("Commit", each -> brief(each.id()))
        .numberEntry("Selector", each -> TableEntry.duration(each.selector()))
        .numberEntry("Full run", each -> TableEntry.duration(each.full()))
        .text("Left out", ReplayedCommits.Commit::leftOut)
        .text("Subject", ReplayedCommits.Commit::subject)
        .build();
  }

  /**
   * A short diff whole. Of a long one, the file names and the start and end of the hunk are kept,
   * where the old and the new text are.
   */
  private static String excerpt(String diff) {
    List<String> lines =
        diff.lines()
            .filter(line -> !line.startsWith("diff --git ") && !line.startsWith("index "))
            .map(line -> Text.clip(line, 160))
            .toList();
    if (lines.size() <= DIFF_LINES) {
      return String.join("\n", lines);
    }
    int head = DIFF_LINES / 2;
    return String.join("\n", lines.subList(0, head))
        + "\n["
        + (lines.size() - head - 1)
        + " more lines]\n"
        + lines.get(lines.size() - 1);
  }

  private static String brief(String commit) {
    return commit.substring(0, 12);
  }

  @Override
  public Object fields() {
    return RepositoryFields.of(this);
  }

  @Override
  public Sheet sheet() {
    return RepositoryFields.sheet(this);
  }
}
