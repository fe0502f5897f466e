package furlong.testing;

import static java.util.Objects.requireNonNullElse;

import furlong.benchmarks.Scorecard;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Recordings and cases that others published, and that the repository therefore does not hold. They
 * are in the directory that {@code FURLONG_SHARED} names, by default {@code ../shared}, and it need
 * not exist.
 */
public final class OutsideData {
  private static final Path DIRECTORY =
      Path.of(requireNonNullElse(System.getenv("FURLONG_SHARED"), "../shared")).toAbsolutePath();

  private OutsideData() {}

  /**
   * For a test tagged {@code shared}, which {@code .ci/run} leaves out where the directory is
   * absent.
   */
  public static Path path(String name) {
    return DIRECTORY.resolve(name);
  }

  /**
   * For a benchmark, which must do without it. Its absence goes on the scorecard, with what is done
   * instead.
   */
  public static Optional<Path> find(String name, Scorecard card, String instead) {
    if (Files.exists(path(name))) {
      return Optional.of(path(name));
    }
    card.note("NO OUTSIDE DATA: %s is absent, so %s", path(name).normalize(), instead);
    return Optional.empty();
  }
}
