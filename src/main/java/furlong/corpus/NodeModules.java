package furlong.corpus;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furlong.suite.Fixture;
import furlong.support.process.Disk;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Repeats a {@code pnpm install} whose inputs are the same, by linking its files as pnpm does. */
final class NodeModules {
  static final String NAME = "node_modules";

  private final Path store;
  private final Map<String, Install> kept = new ConcurrentHashMap<>();

  /** One thing that an install made, at a path within the copy. */
  private sealed interface Item {
    Path path();
  }

  private record Directory(Path path) implements Item {}

  private record Symlink(Path path, Path target) implements Item {}

  private record Linked(Path path, FileTime modified) implements Item {}

  /** A shim or a state file, which names the copy that it is in. */
  private record Written(Path path, String text, Set<PosixFilePermission> mode) implements Item {}

  /**
   * What an install in the directory {@code origin} read and made, and which inputs it left
   * executable.
   */
  private record Install(
      Path origin, Map<String, String> inputs, List<Item> items, List<String> executable) {}

  NodeModules(Path store) {
    this.store = store;
  }

  /** Remembers the unchanged fixture's install, before any test has run beside it. */
  void keep(Fixture fixture, Path copy) throws IOException {
    Optional<Map<String, String>> inputs =
        kept.containsKey(fixture.name()) ? Optional.empty() : PnpmInputs.of(fixture, copy);
    if (inputs.isEmpty()) {
      return;
    }
    List<Item> items = new ArrayList<>();
    try (Stream<Path> all = Files.walk(copy)) {
      for (Path path :
          all.map(copy::relativize)
              .filter(path -> ("/" + path + "/").contains("/" + NAME + "/"))
              .toList()) {
        items.add(item(copy, path));
      }
    }
    List<String> executable =
        inputs.get().keySet().stream()
            .filter(path -> Files.isExecutable(copy.resolve(path)))
            .toList();
    Install install = new Install(copy, inputs.get(), items, executable);
    try {
      make(install, copy, store.resolve(fixture.name()));
      kept.put(fixture.name(), install);
    } catch (FileSystemException noHardLinks) {
      Disk.remove(store.resolve(fixture.name()));
    }
  }

  /**
   * Makes the install in a copy that has had none and has the same inputs, and tells whether it
   * did.
   */
  boolean restore(Fixture fixture, Path copy) throws IOException {
    Install install = kept.get(fixture.name());
    Path own = store.resolve(fixture.name());
    if (install == null || !PnpmInputs.of(fixture, copy).equals(Optional.of(install.inputs()))) {
      return false;
    }
    for (Item item : install.items()) {
      boolean inTheWay = item.path().endsWith(NAME) && Files.exists(copy.resolve(item.path()));
      // Linked files are shared, so a test that wrote to one has changed it for all.
      if (inTheWay
          || (item instanceof Linked file
              && !Files.getLastModifiedTime(own.resolve(file.path())).equals(file.modified()))) {
        return false;
      }
    }
    make(install, own, copy);
    install.executable().forEach(path -> copy.resolve(path).toFile().setExecutable(true, false));
    return true;
  }

  private static Item item(Path copy, Path path) throws IOException {
    Path file = copy.resolve(path);
    BasicFileAttributes kind =
        Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    Path parent = requireNonNull(file.getParent());
    if (kind.isDirectory()) {
      return new Directory(path);
    } else if (kind.isSymbolicLink()) {
      return new Symlink(path, Files.readSymbolicLink(file));
    } else if (parent.endsWith(".bin") || parent.endsWith(NAME) || parent.endsWith(".pnpm")) {
      return new Written(
          path, Files.readString(file, ISO_8859_1), Files.getPosixFilePermissions(file));
    }
    return new Linked(path, kind.lastModifiedTime());
  }

  private static void make(Install install, Path from, Path to) throws IOException {
    for (Item item : install.items()) {
      Path target = to.resolve(item.path());
      if (item instanceof Linked) {
        Files.createLink(target, from.resolve(item.path()));
      } else if (item instanceof Symlink link) {
        Files.createSymbolicLink(target, link.target());
      } else if (item instanceof Written file) {
        Files.writeString(
            target, file.text().replace(bytesOf(install.origin()), bytesOf(to)), ISO_8859_1);
        Files.setPosixFilePermissions(target, file.mode());
      } else {
        Files.createDirectories(target);
      }
    }
  }

  private static String bytesOf(Path path) {
    return new String(path.toString().getBytes(UTF_8), ISO_8859_1);
  }
}
