package furlong.suite;

import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.Set;

/** The runners' labels that come with Furlong, and so give nothing away in a public report. */
public final class RunnerLabels {
  private RunnerLabels() {}

  public static Set<String> of(Environment environment) throws IOException {
    Suite suite = Suite.read(SuiteLocation.ofBundled(), environment, new Problems());
    return Set.copyOf(suite.arms().prices().bundled().runnerLabels());
  }
}
