package furlong.corpus;

import static java.util.Objects.requireNonNull;

import furlong.process.Environment;
import furlong.suite.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Ways to make toolchains start sooner that cannot hide a change. Nothing that was built from a
 * fixture's own files ever passes from one copy to another. The user's own settings win.
 */
final class Shortcuts {
  /**
   * A JVM that lives for seconds never earns back its optimising compiler or a parallel collector.
   */
  private static final String BRIEF_JVM =
      "-XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 -XX:+NeverActAsServerClassMachine -XX:-UsePerfData";

  private static final String ENVIRONMENT = ".venv";
  private static final String BYTECODE = "__pycache__";

  private final Environment environment;
  private final Path scratch;
  private final Map<String, List<Compiled>> bytecode = new ConcurrentHashMap<>();

  /** A module of a Python dependency and its bytecode, as paths within a copy. */
  private record Compiled(Path source, Path code) {}

  Shortcuts(Environment environment, Path scratch) {
    this.environment = environment;
    this.scratch = scratch;
  }

  Map<String, String> variables(Fixture fixture) {
    Map<String, String> variables =
        new HashMap<>(
            switch (fixture.toolchain()) {
              case JAVA_MAVEN -> Map.of("JAVA_TOOL_OPTIONS", BRIEF_JVM);
              // No copy is built twice, and nobody debugs one.
              case RUST -> Map.of("CARGO_INCREMENTAL", "0", "CARGO_PROFILE_DEV_DEBUG", "0");
              default -> Map.<String, String>of();
            });
    variables.keySet().removeAll(environment.variables().keySet());
    return variables;
  }

  /** Keeps the bytecode that Python compiled for the dependencies of the unchanged fixture. */
  void harvest(Fixture fixture, Path copy) throws IOException {
    if (!Files.isDirectory(copy.resolve(ENVIRONMENT), LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    List<Path> files;
    try (Stream<Path> all = Files.walk(copy.resolve(ENVIRONMENT))) {
      files = all.filter(file -> file.toString().endsWith(".pyc")).map(copy::relativize).toList();
    }
    List<Compiled> kept = new ArrayList<>();
    for (Path code : files) {
      Path directory = requireNonNull(code.getParent());
      Path source =
          directory.resolveSibling(String.valueOf(code.getFileName()).replaceFirst("\\..*", ".py"));
      if (directory.endsWith(BYTECODE) && Files.isRegularFile(copy.resolve(source))) {
        transfer(copy, store(fixture), source);
        transfer(copy, store(fixture), code);
        kept.add(new Compiled(source, code));
      }
    }
    bytecode.put(fixture.name(), kept);
  }

  /**
   * Gives a newly installed copy the bytecode of each dependency's module that has the same bytes.
   */
  void seed(Fixture fixture, Path copy) throws IOException {
    for (Compiled module : bytecode.getOrDefault(fixture.name(), List.of())) {
      Path source = copy.resolve(module.source());
      if (Files.isRegularFile(source)
          && Files.mismatch(source, store(fixture).resolve(module.source())) < 0) {
        transfer(store(fixture), copy, module.code());
      }
    }
  }

  private Path store(Fixture fixture) {
    return scratch.resolve("shared").resolve(fixture.name());
  }

  private static void transfer(Path from, Path to, Path file) throws IOException {
    Files.createDirectories(requireNonNull(to.resolve(file).getParent()));
    Files.copy(from.resolve(file), to.resolve(file), StandardCopyOption.REPLACE_EXISTING);
  }
}
