package furlong.machines.shell;

import static furlong.support.process.Words.quote;

import furlong.suite.Fixture;
import furlong.suite.Toolchain;
import furlong.support.process.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cache directories of an attempt's own, as bash for the machine that holds them. */
final class Caches {
  private final String directory;
  private final List<Toolchain> toolchains;
  private final List<String> variables;

  private Caches(String directory, List<Toolchain> toolchains, List<String> variables) {
    this.directory = directory;
    this.toolchains = toolchains;
    this.variables = variables;
  }

  /** The caches of a fixture. Cargo's build directory is one of them, as it is in CI. */
  static Caches of(Fixture fixture, String directory) {
    List<String> variables = new ArrayList<>(fixture.caches());
    if (fixture.toolchain() == Toolchain.RUST) {
      variables.add("CARGO_TARGET_DIR");
    }
    return new Caches(directory, List.of(fixture.toolchain()), variables);
  }

  /** The caches of every known toolchain, for a command that could use any. */
  static Caches ofAnyCommand(String directory) {
    return new Caches(directory, List.of(Toolchain.values()), List.of("XDG_CACHE_HOME"));
  }

  /** Makes the directories that are missing. */
  String create() {
    String script =
        Stream.concat(Stream.of(directory), names().map(this::directoryOf))
            .map(Words::quote)
            .collect(Collectors.joining(" ", "mkdir -p ", "\n"));
    if (!toolchains.contains(Toolchain.RUST)) {
      return script;
    }
    // Cargo keeps its registry settings beside its downloads.
    return script
        + """
        for file in config config.toml credentials credentials.toml; do
          rm -f @/$file
          [ ! -f "${CARGO_HOME:-$HOME/.cargo}/$file" ] || ln -s "${CARGO_HOME:-$HOME/.cargo}/$file" @/
        done
        """
            .replace("@", quote(directoryOf("CARGO_HOME")));
  }

  /** Copies what the last warm-up left in {@code store}, if one did. */
  String restoreFrom(String store) {
    String kept = quote(store);
    return "if [ -f "
        + kept
        + "/current ]; then cp -a "
        + kept
        + "/\"$(cat "
        + kept
        + "/current)\" "
        + quote(directory)
        + "; fi\n";
  }

  /** Moves the caches into {@code store}. One rename switches from the old ones to the new. */
  String saveTo(String store, String key) {
    return String.join(
        "\n",
        "mkdir -p " + quote(store),
        "cd " + quote(store),
        "mv " + quote(directory) + " " + key,
        "echo " + key + " >next",
        "mv -f next current",
        "for old in *; do",
        "  case $old in current | " + key + ") ;;",
        "    *) chmod -R u+rwx \"./$old\"; rm -rf \"./$old\" ;; esac",
        "done\n");
  }

  /**
   * Bash that points the tools at the directories. The bash holds no line feed, so the line numbers
   * in a command's errors stay right.
   */
  String exports() {
    StringBuilder script = new StringBuilder();
    names()
        .forEach(name -> script.append("export " + name + "=" + quote(directoryOf(name)) + "; "));
    if (toolchains.contains(Toolchain.JAVA_MAVEN)) {
      String repository = directoryOf("maven");
      // Maven's launcher splits MAVEN_OPTS at every space, quoted or not.
      boolean spaces = repository.contains(" ");
      String name = spaces ? "JAVA_TOOL_OPTIONS" : "MAVEN_OPTS";
      String option = "-Dmaven.repo.local=" + (spaces ? '"' + repository + '"' : repository);
      script.append("export " + name + "=\"$" + name + " \"" + quote(option) + "; ");
    }
    return script.toString();
  }

  private Stream<String> names() {
    return Stream.concat(toolchains.stream().flatMap(Caches::namesOf), variables.stream())
        .distinct();
  }

  private String directoryOf(String name) {
    return directory + "/" + name;
  }

  private static Stream<String> namesOf(Toolchain toolchain) {
    return switch (toolchain) {
      case RUST -> Stream.of("CARGO_HOME");
      case GO -> Stream.of("GOCACHE", "GOMODCACHE", "GOPATH");
      // pnpm 11 reads pnpm_config_*; earlier versions read npm_config_*.
      case NODE_PNPM ->
          Stream.of(
              "npm_config_cache",
              "npm_config_store_dir",
              "npm_config_cache_dir",
              "pnpm_config_store_dir",
              "pnpm_config_cache_dir");
      case PYTHON_UV, PYTHON_PIP -> Stream.of("UV_CACHE_DIR", "PIP_CACHE_DIR");
      case JAVA_MAVEN, NONE -> Stream.of();
    };
  }
}
