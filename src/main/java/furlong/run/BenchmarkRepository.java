package furlong.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.git.Git;
import furlong.machines.scaffold.SuiteText;
import furlong.machines.scaffold.SuiteWorkflow;
import furlong.machines.scaffold.SuiteWorkflowFiles;
import furlong.model.Arm;
import furlong.suite.Fixture;
import furlong.suite.Scenario;
import furlong.suite.Suite;
import furlong.suite.SuiteLocation;
import furlong.suite.Tree;
import furlong.support.input.BadInputException;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Writes a repository that holds all that {@code run} needs on GitHub. */
final class BenchmarkRepository {
  private static final String PRICES = "pricing.toml";

  private BenchmarkRepository() {}

  /**
   * Writes the repository and commits it. If that fails, the directory is left as it was.
   *
   * @param arms github arms beyond the default ones
   */
  static void create(
      Path directory, Suite source, List<Fixture> fixtures, List<Arm> arms, Environment environment)
      throws IOException, InterruptedException {
    boolean existed = Files.exists(directory);
    if (existed && (!Files.isDirectory(directory) || !entries(directory).isEmpty())) {
      throw new BadInputException(
          directory + " exists and is not an empty directory; choose a new one");
    }
    Tree files = files(source, fixtures, arms);
    boolean whole = false;
    try {
      files.writeTo(directory);
      Suite suite = Suite.load(SuiteLocation.choose(directory, environment), environment);
      new SuiteWorkflowFiles(suite).write();
      commit(directory, new Git(environment, directory));
      whole = true;

    } finally {
      if (!whole) {
        for (Path made : existed ? entries(directory) : List.of(directory)) {
          Disk.remove(made);
        }
      }
    }
  }

  private static Tree files(Suite source, List<Fixture> fixtures, List<Arm> arms)
      throws IOException, InterruptedException {
    Map<String, Tree.Entry> files = new HashMap<>();
    for (Fixture fixture : fixtures) {
      source
          .tree(fixture)
          .files()
          .forEach((path, file) -> files.put(SuiteWorkflow.directory(fixture) + path, file));
    }
    BiConsumer<String, String> add =
        (path, text) -> files.put(path, new Tree.Entry(Tree.Mode.FILE, text.getBytes(UTF_8)));
    List<String> builtIn = List.of(Scenario.BASELINE, Scenario.COLD);
    add.accept("README.md", SuiteWorkflow.resource("README.md"));
    add.accept("fixtures.toml", SuiteText.fixtures(fixtures));
    add.accept(
        "scenarios.toml",
        SuiteText.scenarios(
            source.select(fixtures, List.of(), scenario -> !builtIn.contains(scenario.name()))));
    add.accept("arms.toml", SuiteText.arms(arms));
    Path prices = source.location().root().resolve(PRICES);
    if (Files.exists(prices)) {
      add.accept(PRICES, Files.readString(prices));
    }
    return new Tree(files);
  }

  /**
   * Commits every file as it is. A plain {@code git add} would obey the upstreams' own settings,
   * and so drop ignored files and change line ends.
   */
  private static void commit(Path directory, Git git) throws IOException, InterruptedException {
    git.run("init", "--quiet", "--initial-branch=main");
    Files.writeString(
        Files.createDirectories(directory.resolve(".git/info")).resolve("attributes"),
        "* -text -filter -ident -working-tree-encoding\n");
    git.run("add", "--force", "--all");
    List<String> words = new ArrayList<>();
    if (git.ask("var", "GIT_COMMITTER_IDENT").isEmpty()) {
      words.addAll(List.of("-c", "user.name=Furlong", "-c", "user.email=furlong@example.invalid"));
    }
    words.addAll(List.of("commit", "--quiet", "--no-verify", "--message=Add the benchmark suite"));
    git.command(words.toArray(String[]::new)).capture().orFail("cannot commit in " + directory);
  }

  private static List<Path> entries(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.toList();
    }
  }
}
