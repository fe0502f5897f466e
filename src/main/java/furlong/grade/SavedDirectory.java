package furlong.grade;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import furlong.support.process.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts a directory back as it once was, with its times, ignored files and {@code .git}. It does so
 * in place, because installs and caches hold absolute paths, and copies only what was touched,
 * because most of a project is its dependencies.
 */
final class SavedDirectory {
  private final Path directory;
  private final Path saved;

  /** The state of each file when it was last known to equal the saved one. */
  private final Map<Path, Map<String, Object>> untouched = new HashMap<>();

  /** Saves the directory as it is now, at a path that does not exist yet. */
  SavedDirectory(Path directory, Path saved) throws IOException {
    this.directory = directory;
    this.saved = saved;
    save(directory, saved);
  }

  void restore() throws IOException {
    restore(saved, directory);
  }

  private void save(Path live, Path copy) throws IOException {
    BasicFileAttributes kind = attributes(live);
    if (kind.isDirectory()) {
      Files.createDirectory(copy);
      for (Path name : names(live)) {
        save(live.resolve(name), copy.resolve(name));
      }
      copyModeAndTime(live, copy);
    } else if (!kind.isOther()) {
      copyFile(live, copy);
      untouched.put(live, state(live));
    }
  }

  private void restore(Path copy, Path live) throws IOException {
    if (Files.isDirectory(copy, NOFOLLOW_LINKS)) {
      if (!Files.isDirectory(live, NOFOLLOW_LINKS)) {
        Files.deleteIfExists(live);
        Files.createDirectory(live);
      }
      Files.setPosixFilePermissions(live, PosixFilePermissions.fromString("rwx------"));
      Set<Path> wanted = names(copy);
      for (Path name : names(live)) {
        if (!wanted.contains(name)) {
          Disk.remove(live.resolve(name));
        }
      }
      for (Path name : wanted) {
        restore(copy.resolve(name), live.resolve(name));
      }
      copyModeAndTime(copy, live);
    } else if (!Files.exists(live, NOFOLLOW_LINKS) || !state(live).equals(untouched.get(live))) {
      Disk.remove(live);
      copyFile(copy, live);
      untouched.put(live, state(live));
    }
  }

  private static void copyFile(Path from, Path to) throws IOException {
    Files.copy(from, to, NOFOLLOW_LINKS);
    if (!Files.isSymbolicLink(to)) {
      copyModeAndTime(from, to);
    }
  }

  /** COPY_ATTRIBUTES would round the time, which build tools compare to the nanosecond. */
  private static void copyModeAndTime(Path from, Path to) throws IOException {
    Files.setLastModifiedTime(to, Files.getLastModifiedTime(from));
    Files.setPosixFilePermissions(to, Files.getPosixFilePermissions(from));
  }

  /**
   * What shows that a file was touched. It includes {@code ctime}, which no program can set back.
   */
  private static Map<String, Object> state(Path file) throws IOException {
    return Map.copyOf(
        Files.readAttributes(file, "unix:ctime,lastModifiedTime,size,ino,mode", NOFOLLOW_LINKS));
  }

  private static BasicFileAttributes attributes(Path path) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
  }

  private static Set<Path> names(Path directory) throws IOException {
    try (Stream<Path> children = Files.list(directory)) {
      return children.map(directory::relativize).collect(Collectors.toSet());
    }
  }
}
