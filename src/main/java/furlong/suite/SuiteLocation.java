package furlong.suite;

import static java.util.Objects.requireNonNull;

import furlong.support.input.BadInputException;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystemAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a suite's files are.
 *
 * @param directory absent for the bundled suite
 * @param prefix what goes before a file's name in a message
 */
public record SuiteLocation(@Nullable Path directory, String prefix) {
  /** What {@code --suite} calls the bundled suite. */
  public static final String BUNDLED = "bundled";

  static final String FIXTURES = "fixtures.toml";

  /**
   * The suite that {@code --suite} names; else the current directory's, if it has one; else the
   * bundled one.
   */
  public static SuiteLocation choose(@Nullable Path given, Environment environment)
      throws IOException {
    return choose(given, FIXTURES, environment);
  }

  /**
   * Chooses a suite for a command that needs only one of its files, so that a named directory with
   * just that file is enough.
   */
  static SuiteLocation choose(@Nullable Path given, String enough, Environment environment)
      throws IOException {
    if (given == null) {
      return Files.exists(environment.directory().resolve(FIXTURES))
          ? new SuiteLocation(environment.directory(), "")
          : ofBundled();
    }
    Path root = environment.resolve(given).normalize();
    if (!Files.isRegularFile(root.resolve(FIXTURES))
        && !Files.isRegularFile(root.resolve(enough))) {
      if (given.toString().equals(BUNDLED)) {
        return ofBundled();
      }
      throw new BadInputException(
          given
              + " is not a suite: it has no "
              + enough
              + "; give --suite the directory that holds that file");
    }
    return new SuiteLocation(root, root.equals(environment.directory()) ? "" : given + "/");
  }

  public static SuiteLocation ofBundled() {
    return new SuiteLocation(null, "(bundled) ");
  }

  public boolean bundled() {
    return directory == null;
  }

  /** The directory on disk, or within the jar, which is opened only when this is asked. */
  public Path root() {
    return directory != null ? directory : rootInJar();
  }

  private static synchronized Path rootInJar() {
    URI uri =
        URI.create(
            requireNonNull(SuiteLocation.class.getResource("/suite/" + FIXTURES)).toString());
    try {
      if (uri.getScheme().equals("jar")) {
        // The jar's file system stays open for the life of the process, as the jar itself does.
        FileSystems.newFileSystem(uri, Map.of());
      }
    } catch (FileSystemAlreadyExistsException open) {
      // An earlier call opened the jar's file system.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Path.of(uri).resolve("..").normalize();
  }

  /** The suite that {@link #stored} described. */
  public static SuiteLocation restore(@Nullable String stored, Environment environment)
      throws IOException {
    return stored == null ? ofBundled() : choose(Path.of(stored), environment);
  }

  /** How a journal refers to this suite: its absolute path, or nothing for the bundled one. */
  public @Nullable String stored() {
    return directory == null ? null : directory.toString();
  }

  /** One of the suite's TOML files; empty if it is absent. */
  Section read(String file, Problems problems) throws IOException {
    return TomlFile.read(root().resolve(file), prefix + file, problems);
  }
}
