package furlong.run;

import furlong.machines.scaffold.SuiteWorkflowFiles;
import furlong.suite.Suite;
import furlong.support.input.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The state of a suite's GitHub workflows.
 *
 * @param done a line for each file that was written or removed
 * @param stale a line for each that is still not as the suite would have it
 */
record SuiteWorkflows(int count, List<String> done, List<String> stale) {
  /** With {@code write}, it first brings them up to date. */
  static SuiteWorkflows check(Suite suite, boolean write) throws IOException {
    if (suite.location().bundled()) {
      throw new BadInputException(
          "workflows belong to a suite of your own, and there is no fixtures.toml here; give --suite DIR, or make one with: furlong init DIR");
    }
    SuiteWorkflowFiles files = new SuiteWorkflowFiles(suite);
    List<String> done = new ArrayList<>();
    if (write) {
      for (SuiteWorkflowFiles.Difference fixed : files.write()) {
        String verb = fixed.kind() == SuiteWorkflowFiles.Kind.OBSOLETE ? "Removed " : "Wrote ";
        done.add(verb + suite.location().prefix() + fixed.path());
      }
    }
    return new SuiteWorkflows(files.count(), done, files.problems());
  }
}
