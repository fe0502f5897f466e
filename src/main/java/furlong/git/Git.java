package furlong.git;

import furlong.support.process.Environment;
import furlong.support.process.Output;
import furlong.support.process.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs the user's own git, so that their configuration and credentials apply. */
public final class Git {
  /**
   * Git sets these variables inside a hook, where they would point every command at the hook's
   * repository.
   */
  private static final Set<String> REPOSITORY_VARIABLES =
      Set.of(
          "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR");

  private final Environment environment;
  private final Path directory;

  private final List<String> program;

  public Git(Environment environment, Path directory) {
    this(environment, directory, List.of("git"));
  }

  private Git(Environment environment, Path directory, List<String> program) {
    this.environment = environment;
    this.directory = directory;
    this.program = program;
  }

  /** Runs git on the {@code .git} directory of a repository whose working files are gone. */
  static Git withoutWorkingFiles(Environment environment, Path gitDirectory) {
    return new Git(environment, gitDirectory, List.of("git", "--git-dir=.", "--work-tree=."));
  }

  Environment environment() {
    return environment;
  }

  /** Whether the variable would make git work on another repository than the one it is run in. */
  public static boolean pointsAtRepository(String variable) {
    return REPOSITORY_VARIABLES.contains(variable);
  }

  public Program command(String... arguments) {
    return Program.of(environment, Stream.concat(program.stream(), Stream.of(arguments)).toList())
        .in(directory)
        .without(Git::pointsAtRepository)
        .trusted();
  }

  /** The output of a command that must succeed. */
  public String run(String... arguments) throws IOException, InterruptedException {
    return command(arguments)
        .capture()
        .orFail("git " + arguments[0] + " failed in " + directory)
        .text();
  }

  /** The output of a question that may have no answer, as outside a repository. */
  public Optional<String> ask(String... arguments) throws IOException, InterruptedException {
    if (environment.find("git").isEmpty()) {
      return Optional.empty();
    }
    Output output = command(arguments).capture();
    return output.exit().succeeded() ? Optional.of(output.text()) : Optional.empty();
  }
}
