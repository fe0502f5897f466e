package furlong.grade;

import furlong.suite.Claim;
import furlong.suite.Fixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/** A change to a project. A case brings its own files, so the grader need not know their source. */
interface Case extends Tried {
  /** The project's name and its commands. */
  Fixture fixture();

  /** The case's name, which is unique within the project. */
  String name();

  /** Where the case is declared, for messages. */
  String where();

  Claim claim();

  /** Fills a new directory with the project as it is before the change, and gives the paths. */
  Collection<String> writeBase(Path directory) throws IOException, InterruptedException;

  /** Makes the change to the files as they are now, and gives the paths that it touched. */
  List<String> applyChange(Path directory) throws IOException, InterruptedException;

  /** The same project with no change, under the name {@code baseline}. */
  Case unchanged();

  /** A change to the same project that any working selector gets green. */
  Case harmless();

  /** Such as {@code adv-go/go_mod}. */
  @Override
  default String id() {
    return fixture().name() + "/" + name();
  }
}
