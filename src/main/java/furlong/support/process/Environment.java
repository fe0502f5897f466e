package furlong.support.process;

import furlong.support.time.Pacer;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Everything that one run of Furlong takes from outside itself. */
public record Environment(
    Map<String, String> variables, Path directory, Streams streams, Pacer pacer) {
  public Environment {
    variables = Map.copyOf(variables);
  }

  public PrintStream out() {
    return streams.out();
  }

  public PrintStream err() {
    return streams.err();
  }

  /** A variable's value, unless it is unset or empty. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
  }

  /** A path that the user typed. */
  public Path resolve(Path path) {
    return directory.resolve(path);
  }

  /** Furlong's journals and default ledger. */
  public Path stateDirectory() {
    return stateDirectory("furlong");
  }

  /** A tool's state directory, by the rule that Furlong shares with crabbox. */
  public Path stateDirectory(String tool) {
    return directoryIn("XDG_STATE_HOME")
        .map(base -> base.resolve(tool))
        .orElseGet(() -> configHome().resolve(tool).resolve("state"));
  }

  public Path configDirectory() {
    return configHome().resolve("furlong");
  }

  /** The directory for downloads and build caches, all of which can be made again. */
  public Path cacheDirectory() {
    return directoryIn("XDG_CACHE_HOME")
        .orElseGet(() -> home().resolve(onMac() ? "Library/Caches" : ".cache"))
        .resolve("furlong");
  }

  public Path home() {
    return directoryIn("HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
  }

  /** This environment, with the tools of the Java that runs Furlong first on the PATH. */
  public Environment withOwnJavaFirst() {
    Map<String, String> changed = new HashMap<>(variables);
    changed.put("PATH", System.getProperty("java.home") + "/bin:" + searchPath());
    return new Environment(changed, directory, streams, pacer);
  }

  /** Looks a program up on this environment's PATH. */
  public Optional<Path> find(String program) {
    Stream<Path> candidates =
        program.contains("/")
            ? Stream.of(directory.resolve(program))
            : Arrays.stream(searchPath().split(":", -1))
                .map(entry -> directory.resolve(entry).resolve(program));
    return candidates
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  private String searchPath() {
    return variable("PATH").orElse("/usr/bin:/bin");
  }

  private Path configHome() {
    return directoryIn("XDG_CONFIG_HOME")
        .orElseGet(() -> home().resolve(onMac() ? "Library/Application Support" : ".config"));
  }

  private Optional<Path> directoryIn(String variable) {
    return variable(variable).map(directory::resolve);
  }

  private static boolean onMac() {
    return System.getProperty("os.name").startsWith("Mac");
  }
}
