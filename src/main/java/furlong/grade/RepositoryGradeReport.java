package furlong.grade;

import static java.util.Objects.requireNonNull;

import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Report;
import furlong.output.Sheet;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.output.Text;
import furlong.output.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Whether a selector's green can be trusted in the user's own repository, and what it saves. */
final class RepositoryGradeReport implements Report {
  private static final int DIFF_LINES = 12;
  private static final int MOST_UNFOLDED = 3;

  private final RepositoryGrade grade;
  private final Sampling sampling;
  private final String remedy;
  private final Function<FileChange, String> reproduce;
  private final List<FileMark> wrong;

  /**
   * What was tried.
   *
   * @param files how many the sample was drawn from
   * @param uncommitted whether the checkout has edits that the commit lacks
   */
  record Sampling(String selector, String commit, int files, long seed, boolean uncommitted) {}

  RepositoryGradeReport(
      RepositoryGrade grade,
      Sampling sampling,
      String remedy,
      Function<FileChange, String> reproduce) {
    this.grade = grade;
    this.sampling = sampling;
    this.remedy = remedy;
    this.reproduce = reproduce;
    this.wrong = grade.marked(Result.WRONG_GREEN);
  }

  boolean passed() {
    return grade.acceptable();
  }

  @Override
  public Document document() {
    List<Block> blocks = new ArrayList<>();
    if (!grade.cases().isEmpty()) {
      blocks.add(new Block.Paragraph(certainty()));
      blocks.add(new Block.Paragraph(nextStep()));
    }
    for (FileMark mark : wrong) {
      String title = "Wrong green: " + mark.change();
      List<Block> proof =
          List.of(
              new Block.Code(excerpt(requireNonNull(mark.diff()))),
              new Block.Paragraph("To reproduce it:"),
              Block.Code.toPaste(reproduce.apply(mark.change())));
      if (wrong.size() > MOST_UNFOLDED) {
        blocks.add(new Block.Details(title, proof));
      } else {
        blocks.add(new Block.Heading(title));
        blocks.addAll(proof);
      }
    }
    for (List<FileMark> alike : CaseLogs.grouped(grade.marked(Result.ERROR), FileMark::detail)) {
      FileMark first = alike.get(0);
      blocks.addAll(
          CaseLogs.blocks(
              CaseLogs.subject(first.change().toString(), alike.size())
                  + ", error: "
                  + first.detail(),
              first.evidence()));
    }
    if (!grade.cases().isEmpty()) {
      blocks.add(new Block.Details("Each change", List.of(casesTable())));
    }
    if (!grade.commits().isEmpty()) {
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
    return wrong.size()
        + " of "
        + Units.count(grade.cases().size(), "change")
        + " got a wrong green"
        + place()
        + (grade.breaking() == 0 ? ", but none was shown to fail the tests." : ".")
        + (errors == 0 ? "" : " " + errors + " could not be judged.");
  }

  /** The one file, or the directory that holds them all. */
  private String place() {
    if (wrong.size() <= 1) {
      return wrong.isEmpty() ? "" : ": " + wrong.get(0).change().file();
    }
    String first = wrong.get(0).change().file();
    for (int end = first.lastIndexOf('/'); end > 0; end = first.lastIndexOf('/', end - 1)) {
      String directory = first.substring(0, end + 1);
      if (wrong.stream().allMatch(mark -> mark.change().file().startsWith(directory))) {
        return ", all in " + directory;
      }
    }
    return "";
  }

  private String saving() {
    Double saved = grade.timeSaved();
    if (saved == null) {
      return grade.commits().isEmpty()
          ? ""
          : "No replayed commit passed, so the time saved is unknown.";
    }
    return "On "
        + Units.count(grade.timed().size(), "recent commit")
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
    if (!wrong.isEmpty()) {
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
    if (!wrong.isEmpty()) {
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
        + (grade.commits().isEmpty()
            ? " --commits 10 shows the time that the selector saves."
            : "");
  }

  private List<String> caveats() {
    List<String> caveats = new ArrayList<>();
    if (sampling.uncommitted()) {
      caveats.add(
          "Your uncommitted changes were left out: this is commit "
              + brief(sampling.commit())
              + ".");
    }
    if (grade.fullRuns().flaky()) {
      caveats.add(
          "The same files both passed and failed, so a test may be flaky. That is never counted as a wrong green, but it may have been counted as a catch.");
    }
    if (!grade.timed().isEmpty()) {
      caveats.add("Each commit was timed once, on this machine, without its install or priming.");
    }
    return caveats;
  }

  private Table casesTable() {
    Comparator<FileMark> faultsFirst =
        Comparator.comparing((FileMark mark) -> mark.result().acceptable())
            .thenComparing(FileMark::result)
            .thenComparing(mark -> mark.change().file());
    return Table.of(grade.cases().stream().sorted(faultsFirst).toList())
        .text("File", mark -> mark.change().file())
        .text("Change", mark -> mark.change().way().key())
        .textEntry("Result", mark -> GradeTables.result(mark.result()))
        .text("Why", FileMark::detail)
        .build();
  }

  private Table commitsTable() {
    return Table.of(grade.commits())
        .text("Commit", each -> brief(each.commit()))
        .numberEntry("Selector", each -> TableEntry.duration(each.selector()))
        .numberEntry("Full run", each -> TableEntry.duration(each.full()))
        .text("Left out", RepositoryGrade.ReplayedCommit::leftOut)
        .text("Subject", RepositoryGrade.ReplayedCommit::subject)
        .build();
  }

  /** The names, and the start and end of the hunk, where the old and the new text are. */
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
  public Object json() {
    return new RepositoryGradeData(grade, sampling, reproduce)
        .json(wrong.isEmpty() ? null : remedy);
  }

  @Override
  public Sheet sheet() {
    return new RepositoryGradeData(grade, sampling, reproduce).sheet();
  }
}
