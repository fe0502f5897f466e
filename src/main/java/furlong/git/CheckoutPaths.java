package furlong.git;

import static java.util.Objects.requireNonNull;

import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the absolute paths that lead into the user's checkout. A command that runs in a copy would
 * reach the checkout's own files through them, whichever commit the copy is of.
 */
public final class CheckoutPaths {
  /** A path begins a word, or follows an option's letter, a redirection, = or a list's colon. */
  private static final Pattern PATH_START =
      Pattern.compile("(?:^|[\\s=:,<>(;|&@]|\\s-[A-Za-z])(?=(/|~/|\\$HOME/|\\$\\{HOME}/))");

  private static final Pattern PATH_END = Pattern.compile("[\\s:,<>();|&]|$");

  /** A path is taken to have at most this many spaces. */
  private static final int MOST_WORDS = 8;

  private final Path root;
  private final Environment environment;

  /** The variables of which some entry is such a path, with their entries. */
  private final Map<String, List<String>> variables = new TreeMap<>();

  public CheckoutPaths(Path root, Environment environment) throws IOException {
    this.root = root.toRealPath();
    this.environment = environment;
    environment
        .variables()
        .forEach(
            (name, value) -> {
              List<String> entries = List.of(value.split(":", -1));
              if (name.matches("(?!(HOME|PWD|OLDPWD|_)$)[A-Za-z_]\\w*")
                  && !Git.pointsAtRepository(name)
                  && entries.stream().anyMatch(entry -> inCheckout(entry).isPresent())) {
                variables.put(name, entries);
              }
            });
  }

  /** The first such path in a line of shell, from the checkout's root. */
  public Optional<Path> firstIn(String line) {
    String text = line.replaceAll("['\"\\\\]", "");
    Matcher start = PATH_START.matcher(text);
    while (start.find()) {
      String rest =
          (start.group(1).equals("/") ? "" : environment.home().toString())
              + text.substring(start.end(1) - 1);
      // With the quotes gone, a space may end the path or be part of the checkout's name.
      Optional<Path> found =
          PATH_END
              .matcher(rest)
              .results()
              .limit(MOST_WORDS)
              .flatMap(end -> inCheckout(rest.substring(0, end.start())).stream())
              .findFirst();
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  /**
   * New values for the variables that hold such a path. A path stays where the copy has no such
   * file, as for tools in a directory that git ignores.
   */
  public Map<String, String> variablesFor(Path copy) {
    Map<String, String> moved = new TreeMap<>();
    variables.forEach(
        (name, entries) ->
            moved.put(
                name,
                entries.stream()
                    .map(
                        entry ->
                            inCheckout(entry)
                                .map(copy::resolve)
                                .filter(Files::exists)
                                .map(Path::toString)
                                .orElse(entry))
                    .collect(Collectors.joining(":"))));
    moved
        .entrySet()
        .removeIf(each -> each.getValue().equals(environment.variables().get(each.getKey())));
    return moved;
  }

  /**
   * The path from the checkout's root, if it lies inside. A link may lead into the checkout, or be
   * a file of it that leads out, so each of the path's beginnings is tried.
   */
  private Optional<Path> inCheckout(String text) {
    if (!text.startsWith("/")) {
      return Optional.empty();
    }
    try {
      Path path = Path.of(text).normalize();
      Path reached = requireNonNull(path.getRoot());
      for (Path part : path) {
        reached = reached.resolve(part);
        Path real = reached.toRealPath();
        if (real.startsWith(root)) {
          return Optional.of(root.relativize(real).resolve(reached.relativize(path)));
        }
      }
      return Optional.empty();
    } catch (IOException | InvalidPathException noSuchPath) {
      return Optional.empty();
    }
  }
}
