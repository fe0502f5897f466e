package furlong.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * The user's git checkout. A file's name is its bytes, one to a character, after {@code ./}: it
 * need not be valid in any encoding, and no program takes it for an option or a comment.
 *
 * @param prefix where in it the user stands: empty, or a path that ends in a slash
 */
public record CheckoutFiles(Path root, String prefix) {
  private static final int TYPE = 0170000;
  private static final int DIRECTORY = 0040000;
  private static final int LINK = 0120000;
  private static final int FILE = 0100000;

  private record Found(String name, int type, long changed) {}

  public static CheckoutFiles around(Path directory, Environment environment)
      throws IOException, InterruptedException {
    Checkout checkout =
        Checkout.around(directory, environment)
            .orElseThrow(
                () ->
                    new BadInputException(
                        directory
                            + " is not in a git checkout, so Furlong cannot tell which files may leave this"
                            + " machine; run `git init` there, and list secrets in .gitignore"));
    return new CheckoutFiles(checkout.root(), checkout.prefix(directory));
  }

  /**
   * What git tracks or does not ignore, submodules included, each with the time of its last change.
   * That is the inode's time, which no edit, chmod or touch leaves as it was.
   */
  public Map<String, Long> scan(Environment environment) throws IOException, InterruptedException {
    Map<String, Long> files = new LinkedHashMap<>();
    scan(environment, root, "./", files);
    return files;
  }

  /** The names in a list that has a NUL after each. */
  public static List<String> names(String list) {
    return list.isEmpty() ? List.of() : List.of(list.split("\0"));
  }

  private static void scan(
      Environment environment, Path repository, String under, Map<String, Long> files)
      throws IOException, InterruptedException {
    byte[] listed =
        new Git(environment, repository)
            .command("ls-files", "-z", "--cached", "--others", "--exclude-standard")
            .capture()
            .orFail("cannot list the files of " + repository)
            .bytes();
    List<Found> found;
    try {
      found =
          names(new String(listed, ISO_8859_1)).parallelStream()
              .map(name -> look(repository, name))
              .toList();
    } catch (UncheckedIOException e) {
      throw new IOException("cannot read " + e.getMessage(), e);
    }
    Set<String> links =
        found.stream()
            .filter(file -> file.type() == LINK)
            .map(Found::name)
            .collect(Collectors.toSet());
    for (Found file : found) {
      if (!links.isEmpty() && isBehind(links, file.name())) {
        continue;
      }
      if (file.type() == FILE || file.type() == LINK) {
        files.put(under + file.name(), file.changed());
      } else if (file.type() == DIRECTORY) {
        Path inner = path(repository, file.name());
        if (Files.exists(inner.resolve(".git"))) {
          scan(
              environment,
              inner,
              under + file.name() + (file.name().endsWith("/") ? "" : "/"),
              files);
        }
      }
    }
  }

  /** Git still lists the files of a directory that a link has replaced; they are not ours. */
  private static boolean isBehind(Set<String> links, String name) {
    for (int slash = name.indexOf('/'); slash > 0; slash = name.indexOf('/', slash + 1)) {
      if (links.contains(name.substring(0, slash))) {
        return true;
      }
    }
    return false;
  }

  private static Found look(Path repository, String name) {
    Path file = path(repository, name);
    try {
      Map<String, Object> read =
          Files.readAttributes(file, "unix:mode,ctime", LinkOption.NOFOLLOW_LINKS);
      FileTime changed = (FileTime) requireNonNull(read.get("ctime"));
      int mode = (Integer) requireNonNull(read.get("mode"));
      return new Found(name, mode & TYPE, changed.to(TimeUnit.NANOSECONDS));
    } catch (AccessDeniedException e) {
      throw new UncheckedIOException(file.toString(), e);
    } catch (IOException deleted) {
      return new Found(name, 0, 0);
    }
  }

  /** Only a URI lets Java name a file by its bytes, whatever the locale. */
  static Path path(Path repository, String name) {
    byte[] bytes = name.getBytes(ISO_8859_1);
    for (byte b : bytes) {
      if (b < 0) {
        String escaped = HexFormat.of().withPrefix("%").formatHex(bytes).replace("%2f", "/");
        return Path.of(URI.create(repository.toUri() + escaped));
      }
    }
    return repository.resolve(name);
  }
}
