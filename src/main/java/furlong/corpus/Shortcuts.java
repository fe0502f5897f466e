package furlong.corpus;

import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Ways to get a copy's tests done sooner that cannot hide a change. Nothing that was built from a
 * fixture's own sources ever passes from one copy to another; only its dependencies do.
 */
final class Shortcuts {
  /**
   * A JVM that lives for seconds never earns back its optimising compiler or a parallel collector.
   */
  private static final String BRIEF_JVM =
      "-XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 -XX:+NeverActAsServerClassMachine -XX:-UsePerfData";

  private final Environment environment;
  private final boolean on;
  private final NodeModules modules;
  private final Bytecode bytecode;

  Shortcuts(Environment environment, Path store, boolean on) {
    this.environment = environment;
    this.on = on;
    this.modules = new NodeModules(store.resolve("node"));
    this.bytecode = new Bytecode(store.resolve("python"));
  }

  /** Settings for a short life. Those that the user has made stay as they are. */
  Map<String, String> variables(Case of) {
    Map<String, String> variables = new HashMap<>();
    if (on) {
      variables.putAll(
          switch (of.fixture().toolchain()) {
            case JAVA_MAVEN -> Map.of("JAVA_TOOL_OPTIONS", BRIEF_JVM);
            // No copy is built twice, and nobody debugs one.
            case RUST -> Map.of("CARGO_INCREMENTAL", "0", "CARGO_PROFILE_DEV_DEBUG", "0");
            case GO -> Map.of("GOGC", "400");
            default -> Map.<String, String>of();
          });
      variables.keySet().removeAll(environment.variables().keySet());
    }
    if (on && of.isBaseline()) {
      // Container images often set this, which would leave no bytecode to share.
      variables.put("PYTHONDONTWRITEBYTECODE", "");
    }
    return variables;
  }

  /** Gives the copy what its install would, if that is known, and tells whether it did. */
  boolean standInForInstall(Case of, Path copy) throws IOException {
    return on && modules.restore(of.fixture(), copy);
  }

  void afterInstall(Case of, Path copy) throws IOException {
    if (on && of.isBaseline()) {
      modules.keep(of.fixture(), copy);
    } else if (on) {
      bytecode.restore(of.fixture(), copy);
    }
  }

  void afterTests(Case of, Path copy) throws IOException {
    if (on && of.isBaseline()) {
      bytecode.keep(of.fixture(), copy);
    }
  }
}
