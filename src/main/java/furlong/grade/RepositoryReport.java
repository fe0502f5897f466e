package furlong.grade;

import com.fasterxml.jackson.annotation.JsonValue;
import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Sheet;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.output.Units;
import furlong.support.command.Action;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The grade of a selector on the user's own repository: whether its green can be trusted, and what
 * it saves.
 *
 * @param prefix the directory that the user stands in, from the repository's root
 * @param remedy what would make the selector notice the changes that it missed
 */
record RepositoryReport(
    Grade<FileChange> grade,
    Sampling sampling,
    String prefix,
    RepositoryGrader.Findings found,
    String remedy)
    implements GradeReport {
  private static final double CONFIDENCE = 0.95;
  private static final int FILES_NAMED = 3;

  /** The answer in one word. */
  enum Verdict {
    /** The selector caught each change that failed a test, and there was at least one. */
    CLEAN,
    WRONG_GREEN,
    /** The sample found no wrong green, but is no evidence that there is none. */
    CANNOT_TELL;

    @JsonValue
    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * Where the changes were drawn from.
   *
   * @param files how many files the sample was drawn from
   * @param uncommitted whether the checkout has edits that the commit lacks
   */
  record Sampling(
      String repository, LocalDate day, String commit, int files, long seed, boolean uncommitted) {}

  @Override
  public List<Grade<FileChange>> grades() {
    return List.of(grade);
  }

  List<Mark<FileChange>> wrongGreens() {
    return grade.marked(Result.WRONG_GREEN);
  }

  ReplayedCommits commits() {
    return found.commits();
  }

  /** Where the commands that reproduce a case are to be run, from the repository's root. */
  String directory() {
    return prefix.isEmpty() ? "." : prefix.replaceFirst("/$", "");
  }

  /**
   * A clean verdict needs a change that built and failed a test. Without one, a selector that only
   * builds would have done as well.
   */
  Verdict verdict() {
    if (!wrongGreens().isEmpty()) {
      return Verdict.WRONG_GREEN;
    }
    return grade.caught() > 0 && grade.acceptable() && !found.interrupted()
        ? Verdict.CLEAN
        : Verdict.CANNOT_TELL;
  }

  /**
   * The highest share of misses under which a random sample would have no miss once in 20 times.
   * For 10 catches it is 26%. Only a clean verdict has one.
   */
  @Nullable Double missRateBound() {
    return verdict() == Verdict.CLEAN
        ? Double.valueOf(1 - Math.pow(1 - CONFIDENCE, 1.0 / grade.caught()))
        : null;
  }

  /** With {@code --cases 0}, only the time saved was asked for. */
  @Override
  public int exitCode() {
    if (found.interrupted()) {
      return Action.INTERRUPTED;
    }
    return verdict() == Verdict.CLEAN || grade.cases().isEmpty() ? 0 : Action.FAILED;
  }

  @Override
  public Document document() {
    List<Block> blocks = new ArrayList<>();
    if (!grade.cases().isEmpty()) {
      blocks.add(new Block.Paragraph(certainty()));
      needlessReds().ifPresent(blocks::add);
      blocks.add(new Block.Paragraph(nextStep()));
    }
    blocks.addAll(WrongGreenBlocks.of(grade, directory()));
    blocks.addAll(GradeReport.errors(grade));
    if (!grade.cases().isEmpty()) {
      blocks.add(new Block.Details("Each change", List.of(casesTable())));
    }
    if (!commits().all().isEmpty()) {
      blocks.add(new Block.Details("Each replayed commit", List.of(commitsTable())));
    }
    blocks.add(
        new Block.Paragraph(
            "Graded in "
                + sampling.repository()
                + " at "
                + brief(sampling.commit())
                + ", on "
                + sampling.day()
                + "."));
    return new Document(
        "A test selector at commit " + brief(sampling.commit()),
        (soundness() + " " + saving()).strip(),
        blocks,
        caveats());
  }

  private String soundness() {
    if (grade.cases().isEmpty()) {
      return found.interrupted() ? "Interrupted before any change was judged." : "";
    }
    int errors = grade.marked(Result.ERROR).size();
    return (found.interrupted() ? "Interrupted. So far, " : "")
        + (verdict() == Verdict.CANNOT_TELL && !found.interrupted() ? "Cannot tell. " : "")
        + wrongGreens().size()
        + " of "
        + Units.count(grade.cases().size(), "change")
        + " got a wrong green"
        + place()
        + (grade.breaking() == 0 && wrongGreens().isEmpty()
            ? ", but none was seen to fail a test."
            : ".")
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
    Double saved = commits().timeSaved();
    if (saved == null) {
      return commits().all().isEmpty()
          ? ""
          : "No replayed commit passed, so the time saved is unknown.";
    }
    return "On "
        + Units.count(commits().timed().size(), "recent commit")
        + ", the selector "
        + (saved < 0
            ? "took " + Units.percent(-saved) + " longer than the full run."
            : "saved " + Units.percent(saved) + " of the full run's time.");
  }

  private String certainty() {
    String caught =
        grade.breaking() == 0
            ? ""
            : "The selector caught "
                + grade.caught()
                + " of "
                + Units.count(grade.breaking(), "change")
                + " that failed a test. ";
    Double bound = missRateBound();
    if (verdict() == Verdict.WRONG_GREEN) {
      long others = wrongGreens().stream().filter(mark -> !mark.breaking()).count();
      return caught
          + (others == 0
              ? ""
              : "It passed "
                  + Units.count(others, "change")
                  + " that failed the full run before any test was seen to fail. ")
          + "Each wrong green was confirmed by running both commands again.";
    } else if (bound == null) {
      return caught.isEmpty()
          ? "A selector that only builds would have done as well, so this sample rules nothing out."
          : caught + "The sample is not complete, so it rules nothing out.";
    }
    return caught
        + control()
        + " That is not proof. With 95% confidence, it rules out missing more than "
        + Units.percent(bound)
        + " of such changes. It says nothing of subtler edits or new files.";
  }

  /** Shows that the sample can expose a bad selector, by an edit if one failed a test. */
  private String control() {
    Mark<FileChange> shown =
        Collections.min(grade.marked(Result.OK), Comparator.comparing(mark -> mark.tried().way()));
    return "A selector that only builds would have been exposed: with "
        + shown.id()
        + ", the build passed and "
        + (shown.failingTest() == null ? "a test" : "\"" + shown.failingTest() + "\"")
        + " failed.";
  }

  private Optional<Block> needlessReds() {
    List<String> changes = grade.marked(Result.NEEDLESS_RED).stream().map(Mark::id).toList();
    return changes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Block.Paragraph(
                "It was needlessly red on "
                    + Units.count(changes.size(), "change")
                    + " that the full run passed: "
                    + Units.firstFew(changes, FILES_NAMED)
                    + "."));
  }

  private String nextStep() {
    if (verdict() == Verdict.WRONG_GREEN) {
      return "Do not let its green decide a merge yet. "
          + remedy
          + " Then commit, and grade again.";
    } else if (verdict() == Verdict.CANNOT_TELL) {
      return grade.breaking() > 0 || found.interrupted()
          ? "Grade again before you trust its green."
          : "Check that both commands run the tests and print the name of one that fails, and choose source that they use with --files.";
    }
    long untried =
        sampling.files()
            - grade.cases().stream().map(mark -> mark.tried().file()).distinct().count();
    return "Keep a full run on the default branch."
        + (untried > 0
            ? " More --cases, or another --seed, would try the other "
                + Units.count(untried, "file")
                + "."
            : "")
        + (commits().all().isEmpty()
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
    if (!prefix.isEmpty()) {
      caveats.add("Files outside " + prefix + " are changed only where --files names them.");
    }
    if (found.interrupted() && !wrongGreens().isEmpty()) {
      caveats.add("The last check for flaky tests may not have run.");
    }
    if (found.fullRuns().flaky()) {
      caveats.add(
          "The same files both passed and failed, so a test may be flaky. A wrong green then took eight repeats, but a flake may have been counted as a catch or a needless red.");
    }
    if (!commits().timed().isEmpty()) {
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
        .text("File", mark -> mark.tried().place())
        .text("Change", mark -> mark.tried().way().key())
        .textEntry("Result", GradeReport::result)
        .text("Why", Mark::detail)
        .build();
  }

  private Table commitsTable() {
    return Table.of(commits().all())
        .text("Commit", each -> brief(each.id()))
        .numberEntry("Selector", each -> TableEntry.duration(each.selector()))
        .numberEntry("Full run", each -> TableEntry.duration(each.full()))
        .text("Left out", ReplayedCommits.Commit::leftOut)
        .text("Subject", ReplayedCommits.Commit::subject)
        .build();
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
