package furlong.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What of the user's checkout may leave this machine: what git tracks, submodules included, and
 * untracked files that no enclosing checkout ignores. Names are {@link FileNames}.
 */
public final class CheckoutFiles {
  private static final int TYPE = 0170000;
  private static final int DIRECTORY = 0040000;
  private static final int LINK = 0120000;
  private static final int FILE = 0100000;

  private final Environment environment;
  private final Path root;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final List<String> repositories = new ArrayList<>();

  /** What a name stands for. An empty directory holds the place of a submodule that is absent. */
  public enum Kind {
    FILE,
    LINK,
    EMPTY_DIRECTORY
  }

  /**
   * One file.
   *
   * @param version differs whenever the file does. For the user's files it is the inode's time,
   *     which no edit, chmod or touch leaves as it was.
   */
  public record Entry(Kind kind, long version, long size, boolean tracked) {}

  private record Found(
      String name, boolean tracked, boolean submodule, int type, long changed, long size) {}

  /** A checkout around the one being listed, and the way from the first to the second. */
  private record Enclosing(Path root, String way) {}

  private CheckoutFiles(Environment environment, Path root) {
    this.environment = environment;
    this.root = root;
  }

  /** The checkout around a directory whose files are about to be sent. */
  public static Checkout require(Path directory, Environment environment)
      throws IOException, InterruptedException {
    return Checkout.around(directory, environment)
        .orElseThrow(
            () ->
                new BadInputException(
                    directory
                        + " is not in a git checkout, so Furlong cannot tell which files may leave this"
                        + " machine; run `git init` there, and list secrets in .gitignore"));
  }

  public static CheckoutFiles scan(Checkout source) throws IOException, InterruptedException {
    CheckoutFiles checkout = new CheckoutFiles(source.environment(), source.root());
    checkout.scan(FileNames.TOP, checkout.above(source.root()), true);
    return checkout;
  }

  public Map<String, Entry> entries() {
    return entries;
  }

  /** The top of each repository whose history may go too, with a slash at its end. */
  List<String> repositories() {
    return repositories;
  }

  /**
   * The checkouts around this one whose ignore rules apply to it. A checkout that ignores all of
   * the inner one, as a home directory's dotfiles do, has no say in its files.
   */
  private List<Enclosing> above(Path inner) throws IOException, InterruptedException {
    Path parent = inner.getParent();
    Path outer =
        parent == null
            ? null
            : Checkout.around(parent, environment).map(Checkout::root).orElse(null);
    if (outer == null || !inner.startsWith(outer) || outer.equals(inner)) {
      return List.of();
    }
    List<Enclosing> all = new ArrayList<>(above(outer));
    Enclosing around = new Enclosing(outer, FileNames.of(outer.relativize(root).toString()));
    if (ignored(around, List.of("")).isEmpty()) {
      all.add(new Enclosing(outer, around.way() + "/"));
    }
    return all;
  }

  /**
   * @param ours whether the repository is the user's checkout or a submodule of it. Only there is a
   *     tracked file part of the project whatever is ignored.
   */
  private void scan(String under, List<Enclosing> around, boolean ours)
      throws IOException, InterruptedException {
    Path repository = FileNames.path(root, under);
    List<Found> found = list(repository);
    List<String> doubtful =
        found.stream().filter(file -> !(ours && file.tracked())).map(Found::name).toList();
    Set<String> withheld = new HashSet<>();
    for (Enclosing outer : around) {
      withheld.addAll(ignored(outer, doubtful));
    }
    if (found.stream().noneMatch(file -> file.tracked() && withheld.contains(file.name()))) {
      repositories.add(under);
    }
    for (Found file : found) {
      if (withheld.contains(file.name())) {
        continue;
      }
      String name = under + file.name();
      boolean tracked = ours && file.tracked();
      if (file.type() != DIRECTORY) {
        Kind kind = file.type() == LINK ? Kind.LINK : Kind.FILE;
        entries.put(name, new Entry(kind, file.changed(), file.size(), tracked));
      } else if (Files.exists(FileNames.path(root, name + "/.git"))) {
        List<Enclosing> all =
            Stream.concat(around.stream(), Stream.of(new Enclosing(repository, FileNames.TOP)))
                .map(outer -> new Enclosing(outer.root(), outer.way() + file.name() + "/"))
                .toList();
        scan(name + "/", all, tracked);
      } else if (file.submodule()) {
        entries.put(name, new Entry(Kind.EMPTY_DIRECTORY, 0, 0, tracked));
      }
    }
  }

  /** The files, links and directories that one repository tracks or does not ignore. */
  private List<Found> list(Path repository) throws IOException, InterruptedException {
    Output listed =
        new Git(environment, repository)
            .command("ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard")
            .capture()
            .orFail("cannot list the files of " + repository);
    List<Found> found;
    try {
      found =
          FileNames.in(listed).parallelStream()
              .map(line -> look(repository, line))
              .filter(
                  file -> file.type() == FILE || file.type() == LINK || file.type() == DIRECTORY)
              .toList();
    } catch (UncheckedIOException e) {
      throw new IOException("cannot read " + e.getMessage(), e);
    }
    Set<String> links =
        found.stream()
            .filter(file -> file.type() == LINK)
            .map(Found::name)
            .collect(Collectors.toSet());
    return found.stream().filter(file -> links.isEmpty() || !isBehind(links, file.name())).toList();
  }

  private List<String> ignored(Enclosing outer, List<String> names)
      throws IOException, InterruptedException {
    if (names.isEmpty()) {
      return List.of();
    }
    String asked = FileNames.join(names.stream().map(name -> outer.way() + name).toList());
    Output answer =
        new Git(environment, outer.root())
            .command("check-ignore", "--no-index", "-z", "--stdin")
            .capture(asked.getBytes(ISO_8859_1));
    if (answer.exit().code() != 1) {
      answer.orFail("cannot tell what " + outer.root() + " ignores");
    }
    return FileNames.in(answer).stream().map(name -> name.substring(outer.way().length())).toList();
  }

  /**
   * Whether the name lies behind one of the links. Git still lists the files of a directory that a
   * link has replaced, but those files are not the checkout's.
   */
  private static boolean isBehind(Set<String> links, String name) {
    for (int slash = name.indexOf('/'); slash > 0; slash = name.indexOf('/', slash + 1)) {
      if (links.contains(name.substring(0, slash))) {
        return true;
      }
    }
    return false;
  }

  /** A line is {@code ? name}, or else a tag, a mode, an id, a stage, a tab and the name. */
  private static Found look(Path repository, String line) {
    boolean tracked = line.charAt(0) != '?';
    int end = line.endsWith("/") ? line.length() - 1 : line.length();
    String name = line.substring(tracked ? line.indexOf('\t') + 1 : 2, end);
    Path file = FileNames.path(repository, name);
    try {
      Map<String, Object> read =
          Files.readAttributes(file, "unix:mode,ctime,size", LinkOption.NOFOLLOW_LINKS);
      return new Found(
          name,
          tracked,
          tracked && line.startsWith("160000", 2),
          (Integer) requireNonNull(read.get("mode")) & TYPE,
          ((FileTime) requireNonNull(read.get("ctime"))).to(TimeUnit.NANOSECONDS),
          (Long) requireNonNull(read.get("size")));
    } catch (AccessDeniedException e) {
      throw new UncheckedIOException(file.toString(), e);
    } catch (IOException deleted) {
      return new Found(name, tracked, false, 0, 0, 0);
    }
  }
}
