package furlong.grade;

import static java.util.Objects.requireNonNull;

import furlong.output.Block;
import furlong.output.Table;
import furlong.output.Text;
import furlong.output.Units;
import java.util.ArrayList;
import java.util.List;

/** Shows a repository's wrong greens: the globs that cover them, and the proof of each. */
final class WrongGreenBlocks {
  private static final int DIFF_LINES = 14;
  private static final int MOST_UNFOLDED = 3;
  private static final int FILES_NAMED = 2;

  private WrongGreenBlocks() {}

  /** {@code directory} is where the user ran Furlong, from the repository's root. */
  static List<Block> of(Grade<FileChange> grade, String directory) {
    List<Block> blocks = new ArrayList<>();
    List<MissedFiles> missed = MissedFiles.of(grade);
    if (!missed.isEmpty()) {
      blocks.add(
          Table.of(missed)
              .text("Glob, from the root", MissedFiles::glob)
              .text("Missed files", group -> Units.firstFew(group.files(), FILES_NAMED))
              .build());
    }
    List<Mark<FileChange>> wrong = grade.marked(Result.WRONG_GREEN);
    for (Mark<FileChange> mark : wrong) {
      String title = "Wrong green: " + mark.id();
      List<Block> proof =
          List.of(
              new Block.Code(excerpt(requireNonNull(mark.diff()))),
              new Block.Paragraph(
                  (mark.failingTest() == null
                          ? ""
                          : "The full run fails \"" + mark.failingTest() + "\". ")
                      + "To reproduce it, run this in "
                      + (directory.equals(".") ? "the repository's root" : directory + "/")
                      + ":"),
              Block.Code.toPaste(grade.command().apply(mark.tried())));
      if (wrong.size() > MOST_UNFOLDED) {
        blocks.add(new Block.Details(title, proof));
      } else {
        blocks.add(new Block.Heading(title));
        blocks.addAll(proof);
      }
    }
    return blocks;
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
}
