package furlong.grade;

import com.fasterxml.jackson.core.JsonProcessingException;
import furlong.suite.TestReport;
import furlong.support.input.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.PatternSyntaxException;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.io.input.BOMInputStream;

/** The files of a test runner's report, within a directory. */
final class ReportFiles {
  private static final long MOST_BYTES = 256L << 20;

  /**
   * Orders reports by time and, within a second, so that junit.xml, junit-2.xml and junit-10.xml
   * come in that order.
   */
  private static final Comparator<Path> AS_WRITTEN =
      Comparator.comparingLong((Path file) -> file.toFile().lastModified() / 1000)
          .thenComparingInt(file -> file.toString().length())
          .thenComparing(Comparator.naturalOrder());

  private final Path directory;
  private final TestReport report;

  ReportFiles(Path directory, TestReport report) {
    this.directory = directory;
    this.report = report;
  }

  /** Removes what an earlier command wrote, so that it cannot be taken for the next one's. */
  void delete() throws IOException {
    for (Path file : find()) {
      Files.delete(file);
    }
  }

  /**
   * The units, unless there is no report.
   *
   * @param root where the tests ran: units that are absolute paths are named from there
   */
  Optional<TestResults> read(String root) throws IOException {
    List<Path> files = find().stream().sorted(AS_WRITTEN).toList();
    Tries tries = new Tries();
    UnaryOperator<String> naming =
        path ->
            (path.startsWith(root + "/") ? path.substring(root.length() + 1) : path)
                .replaceFirst("^(\\./)+", "");
    for (Path file : files) {
      if (Files.size(file) > MOST_BYTES) {
        throw malformed(file, "it is larger than the limit of 256 MiB");
      }
      tries.beginReportIn(String.valueOf(file.getParent()));
      try (InputStream in = BOMInputStream.builder().setPath(file).get()) {
        switch (report.format()) {
          case JUNIT -> JunitReport.read(in, naming, tries);
          case GO_JSON -> JsonReports.readGo(in, tries);
          case JEST_JSON -> JsonReports.readJest(in, naming, tries);
        }
      } catch (JsonProcessingException e) {
        throw malformed(file, e.getOriginalMessage());
      } catch (XMLStreamException | BadInputException e) {
        throw malformed(file, String.valueOf(e.getMessage()).replace('\n', ' '));
      }
    }
    return files.isEmpty() ? Optional.empty() : Optional.of(tries.results());
  }

  private CaseException malformed(Path file, String cause) {
    return new CaseException(
        "malformed report "
            + directory.relativize(file)
            + ": "
            + cause
            + "; check that the command writes "
            + report.format().key()
            + " there");
  }

  /**
   * Follows the glob a name at a time, so that node_modules is walked only when it is asked for.
   */
  private List<Path> find() throws IOException {
    Set<Path> found = new TreeSet<>();
    try {
      descend(directory, List.of(report.path().split("/+", -1)), found);
    } catch (PatternSyntaxException e) {
      throw new CaseException(
          "the report's path " + report.path() + " is not a glob: " + e.getDescription());
    }
    return List.copyOf(found);
  }

  private static void descend(Path at, List<String> names, Set<Path> found) throws IOException {
    if (names.isEmpty()) {
      if (Files.isRegularFile(at)) {
        found.add(at);
      }
    } else if (Files.isDirectory(at, LinkOption.NOFOLLOW_LINKS)) {
      boolean anyDepth = names.get(0).equals("**");
      List<String> rest = names.subList(1, names.size());
      if (anyDepth) {
        descend(at, rest, found);
      }
      try (DirectoryStream<Path> children = Files.newDirectoryStream(at, names.get(0))) {
        for (Path child : children) {
          descend(child, anyDepth ? names : rest, found);
        }
      }
    }
  }
}
