package furlong.grade;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The wrong greens that one glob covers.
 *
 * @param glob from the repository's root
 */
record MissedFiles(String glob, List<Mark<FileChange>> marks) {
  /**
   * Groups the wrong greens by directory. A deletion is left out: any file may be the next to be
   * deleted, so no glob would do.
   */
  static List<MissedFiles> of(Grade<FileChange> grade) {
    List<String> caught =
        grade.marked(Result.OK).stream().map(mark -> mark.tried().file()).toList();
    return grade.marked(Result.WRONG_GREEN).stream()
        .filter(mark -> !mark.tried().isDeletion())
        .collect(
            Collectors.groupingBy(
                mark -> glob(mark.tried().file(), caught), TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(group -> new MissedFiles(group.getKey(), group.getValue()))
        .toList();
  }

  List<String> files() {
    return marks.stream().map(mark -> mark.tried().file()).distinct().sorted().toList();
  }

  boolean hasSource() {
    return marks.stream().anyMatch(mark -> mark.tried().kind() == FileKind.SOURCE);
  }

  /**
   * The file's directory, or only the file where that would cover the whole repository or a file
   * that the selector does see.
   */
  private static String glob(String file, List<String> caught) {
    String directory = file.substring(0, file.lastIndexOf('/') + 1);
    return directory.isEmpty() || caught.stream().anyMatch(each -> each.startsWith(directory))
        ? literal(file)
        : literal(directory) + "**";
  }

  /** Tools differ in how a glob escapes a character, but in all of them {@code ?} matches it. */
  private static String literal(String path) {
    return path.replaceAll("[*\\[\\]{}()!\\\\'\"\\p{Cc}]", "?");
  }
}
