package furlong.suite;

import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/** The names that come with Furlong, and so give nothing away in a public report. */
public final class BundledNames {
  private BundledNames() {}

  public static Set<String> of(Environment environment) throws IOException {
    // The user's own arms.toml is read too, but nothing is taken from it, nor from its problems.
    Suite suite = Suite.read(SuiteLocation.ofBundled(), environment, new Problems());
    Set<String> names = new HashSet<>();
    for (Fixture fixture : suite.fixtures()) {
      names.add(fixture.name());
      suite.scenarios(fixture).forEach(scenario -> names.add(scenario.name()));
    }
    suite.arms().prices().rows().forEach(row -> names.add(row.price().label()));
    for (Section arm : suite.location().read("arms.toml", new Problems()).sections("arm")) {
      names.add(arm.string("name"));
    }
    return names;
  }
}
