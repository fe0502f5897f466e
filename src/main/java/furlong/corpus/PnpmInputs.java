package furlong.corpus;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import furlong.suite.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files on which the outcome of {@code pnpm install} depends, where they can be known. */
final class PnpmInputs {
  private static final Pattern PLAIN_INSTALL =
      Pattern.compile("pnpm install( --(frozen-lockfile|prefer-offline|offline))*");
  private static final Pattern MANIFEST =
      Pattern.compile("package\\.json|pnpm-(lock|workspace)\\.yaml|\\.npmrc");

  /**
   * With any of these, an install runs the project's own code, or copies or patches from its files.
   */
  private static final Pattern OPEN_ENDED =
      Pattern.compile(
          "\"(pnpm:devPreinstall|(pre|post)?(install|prepare)|prepublish|directories)\"\\s*:"
              + "|file:\\S|patchedDependencies|pnpmfile|injected|inject-?[wW]orkspace|configDependencies|modules-?[dD]ir|virtual-?[sS]tore|node-?[lL]inker");

  private static final Pattern UNREAD =
      Pattern.compile("binding\\.gyp|\\.pnpmfile\\..*|package\\.(yaml|json5)");

  private PnpmInputs() {}

  /** Their text by path; nothing if the install might depend on any file at all. */
  static Optional<Map<String, String>> of(Fixture fixture, Path copy) throws IOException {
    List<Path> files = new ArrayList<>();
    if (!PLAIN_INSTALL.matcher(requireNonNullElse(fixture.install(), "")).matches()
        || !list(copy, files)) {
      return Optional.empty();
    }
    Map<String, String> inputs = read(copy, files, MANIFEST.asMatchPredicate());
    if (inputs.values().stream().anyMatch(OPEN_ENDED.asPredicate())) {
      return Optional.empty();
    }
    // A command's shim depends on whether its script is there, and on the script's first line.
    String withCommands =
        inputs.values().stream()
            .filter(text -> text.contains("\"bin\""))
            .collect(Collectors.joining());
    inputs.putAll(read(copy, files, withCommands::contains));
    return Optional.of(inputs);
  }

  /** Lists the project's files, and tells whether all are of a kind that is understood. */
  private static boolean list(Path directory, List<Path> files) throws IOException {
    try (Stream<Path> children = Files.list(directory)) {
      for (Path child : children.toList()) {
        if (Files.isSymbolicLink(child)
            || UNREAD.matcher(String.valueOf(child.getFileName())).matches()) {
          return false;
        } else if (!Files.isDirectory(child)) {
          files.add(child);
        } else if (!child.endsWith(".git")
            && !child.endsWith(NodeModules.NAME)
            && !list(child, files)) {
          return false;
        }
      }
    }
    return true;
  }

  private static Map<String, String> read(Path copy, List<Path> files, Predicate<String> names)
      throws IOException {
    Map<String, String> texts = new HashMap<>();
    for (Path file : files) {
      if (names.test(String.valueOf(file.getFileName()))) {
        texts.put(copy.relativize(file).toString(), Files.readString(file, ISO_8859_1));
      }
    }
    return texts;
  }
}
