package furlong.suite;

import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --suite} option. */
public final class SuiteOption {
  @Option(
      names = "--suite",
      paramLabel = "DIR",
      description =
          "The suite, or the word bundled. Default: the current directory if it has fixtures.toml, else the bundled one.")
  private @Nullable Path directory;

  /** The option's value, as typed. */
  public @Nullable Path directory() {
    return directory;
  }

  public SuiteLocation location(Environment environment) throws IOException {
    return SuiteLocation.choose(directory, environment);
  }

  public Suite load(Environment environment) throws IOException {
    return Suite.load(location(environment), environment);
  }

  /** Loads only the suite's arms and prices, which is quicker than loading the whole suite. */
  Arms arms(Environment environment) throws IOException {
    return Arms.load(location(environment), environment);
  }
}
