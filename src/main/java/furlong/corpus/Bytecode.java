package furlong.corpus;

import static java.util.Objects.requireNonNull;

import furlong.suite.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Spares each new Python environment the compiling of its dependencies. */
final class Bytecode {
  private static final String ENVIRONMENT = ".venv";

  private final Path store;
  private final Map<String, List<Compiled>> kept = new ConcurrentHashMap<>();

  /** A module and its bytecode, as paths within a copy. */
  private record Compiled(Path source, Path code) {}

  Bytecode(Path store) {
    this.store = store;
  }

  void keep(Fixture fixture, Path copy) throws IOException {
    if (kept.containsKey(fixture.name())
        || !Files.isDirectory(copy.resolve(ENVIRONMENT), LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    List<Path> files;
    try (Stream<Path> all = Files.walk(copy.resolve(ENVIRONMENT))) {
      files = all.filter(file -> file.toString().endsWith(".pyc")).map(copy::relativize).toList();
    }
    List<Compiled> modules = new ArrayList<>();
    for (Path code : files) {
      Path directory = requireNonNull(code.getParent());
      Path source =
          directory.resolveSibling(String.valueOf(code.getFileName()).replaceFirst("\\..*", ".py"));
      if (directory.endsWith("__pycache__") && Files.isRegularFile(copy.resolve(source))) {
        transfer(copy, store.resolve(fixture.name()), source);
        transfer(copy, store.resolve(fixture.name()), code);
        modules.add(new Compiled(source, code));
      }
    }
    kept.put(fixture.name(), modules);
  }

  /** Python checks only a source's size and time, so its bytes are compared here. */
  void restore(Fixture fixture, Path copy) throws IOException {
    Path own = store.resolve(fixture.name());
    for (Compiled module : kept.getOrDefault(fixture.name(), List.of())) {
      Path source = copy.resolve(module.source());
      if (Files.isRegularFile(source) && Files.mismatch(source, own.resolve(module.source())) < 0) {
        transfer(own, copy, module.code());
      }
    }
  }

  private static void transfer(Path from, Path to, Path file) throws IOException {
    Path directory = requireNonNull(to.resolve(file).getParent());
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    Files.copy(from.resolve(file), to.resolve(file), StandardCopyOption.REPLACE_EXISTING);
  }
}
