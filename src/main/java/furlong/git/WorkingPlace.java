package furlong.git;

import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What git says of a directory of the user's. A text that is unknown is empty.
 *
 * @param root of its checkout; outside any, the directory itself
 * @param origin the address of that remote
 */
public record WorkingPlace(String root, String head, String origin) {
  /**
   * Asks git about the directory. Git is started only twice, because every recorded command waits
   * for the answer.
   */
  public static WorkingPlace of(Environment environment, Path directory)
      throws IOException, InterruptedException {
    Git git = new Git(environment, directory);
    // The root and, unless there is no commit yet, a line with HEAD.
    Optional<String> answer = git.ask("rev-parse", "--show-toplevel", "--revs-only", "HEAD");
    String[] lines = answer.orElse(directory.toString()).split("\n(?=\\p{XDigit}+$)", 2);
    return new WorkingPlace(
        lines[0].strip(),
        lines.length == 2 ? lines[1] : "",
        answer.isEmpty() ? "" : git.ask("remote", "get-url", "origin").orElse("").strip());
  }
}
