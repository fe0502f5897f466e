package furlong.grade;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.git.Checkout;
import furlong.git.CommitFiles;
import furlong.git.Git;
import furlong.suite.Fixture;
import furlong.suite.Selector;
import furlong.suite.Selectors;
import furlong.suite.Suite;
import furlong.suite.SuiteLocation;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Progress;
import furlong.support.process.Secrets;
import furlong.support.process.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Grades a selector on the repository that the user stands in.
 *
 * @param selector a name from selectors.toml, which stands for {@code command}
 * @param timeout as it was typed, for the command that reproduces a case
 */
record RepositoryGrading(
    @Nullable String install,
    String full,
    @Nullable String command,
    @Nullable String selector,
    @Nullable Path selectorsFile,
    @Nullable String prime,
    @Nullable String timeout) {
  /**
   * GitHub runs a step without pipefail by default, so a pipe may hide the failure of a command
   * that is pasted from one. The commands of selectors.toml are written for pipefail.
   */
  private static final String AS_A_STEP = "set +o pipefail\n";

  private static final String HIDDEN_FAILURE =
      "Its command printed a failing test and still exited 0, as one does that ends in a pipe or `|| true`. Let it fail. If your step has `shell: bash`, which sets pipefail, begin the command with `set -o pipefail;`.";

  /**
   * What to try.
   *
   * @param globs the files to draw from; all below the current directory if it is empty
   */
  record Sample(
      int cases, List<String> globs, long seed, FileChange.@Nullable Way way, int commits) {}

  GradeReport grade(
      Environment environment, SuiteLocation suite, Sample sample, CaseWorkspaces.Settings settings)
      throws IOException, InterruptedException {
    Selector.Entry entry = entry(environment, suite);
    Checkout checkout = Checkout.current(environment, "grade --here");
    String commit =
        checkout
            .commit("HEAD")
            .orElseThrow(
                () ->
                    new BadInputException(
                        checkout.root() + " has no commit yet; commit the project first"));
    String prefix = checkout.prefix(environment.directory());
    List<String> files =
        files(new Git(environment, environment.directory()), commit, sample.globs());
    ChangeSample.Settings changes =
        new ChangeSample.Settings(files, sample.cases(), sample.seed(), sample.way());
    List<RepositoryGrader.Commit> commits = lastCommits(checkout, commit, sample.commits());
    boolean uncommitted = checkout.hasUncommittedChanges();
    String name = requireNonNullElse(checkout.root().getFileName(), "repository").toString();
    RepositoryGrader.Findings found;
    try (CaseWorkspaces workspaces = new CaseWorkspaces(asInCi(environment), settings);
        Progress progress = new Progress(environment, "grade", 0, commits.size(), false)) {
      UnaryOperator<String> here =
          script -> prefix.isEmpty() ? script : "cd " + Words.quote("./" + prefix) + "\n" + script;
      Fixture project =
          Fixture.ofCommands(name, install == null ? null : here.apply(install), here.apply(full));
      found =
          new RepositoryGrader(
                  workspaces,
                  checkout,
                  commit,
                  project,
                  entry.withCommands(
                      script -> (selector == null ? AS_A_STEP : "") + here.apply(script)),
                  progress)
              .grade(changes, commits);
    }
    if (found.marks().isEmpty() && sample.cases() > 0 && !found.interrupted()) {
      throw new BadInputException(
          "none of these files has a value or an operator to edit; leave out --change edited");
    }
    Grade<FileChange> grade =
        new Grade<>(
            Secrets.redact(requireNonNullElse(selector, entry.command()), environment),
            null,
            null,
            found.marks(),
            change -> reproduce(change, sample.seed(), suite, prefix, environment));
    return new RepositoryReport(
        grade,
        new RepositoryReport.Sampling(
            name,
            LocalDate.ofInstant(environment.pacer().now(), ZoneOffset.UTC),
            commit,
            files.size(),
            sample.seed(),
            uncommitted),
        prefix,
        found,
        found.failureHidden() ? HIDDEN_FAILURE : KnownSelector.remedy(entry.command(), grade));
  }

  /**
   * Sets {@code CI}, without which test runners write a missing snapshot and package managers mend
   * a broken lockfile.
   */
  private static Environment asInCi(Environment environment) {
    Map<String, String> variables = new HashMap<>(environment.variables());
    variables.putIfAbsent("CI", "true");
    return new Environment(
        variables, environment.directory(), environment.streams(), environment.pacer());
  }

  private Selector.Entry entry(Environment environment, SuiteLocation suite) throws IOException {
    if (selector == null) {
      return Selector.Entry.of(null, prime, requireNonNull(command));
    }
    Selector.Entry named =
        Selectors.load(Suite.load(suite, environment), environment, selectorsFile)
            .forRepository(selector);
    return Selector.Entry.of(
        named.setup(),
        prime != null ? prime : named.prime(),
        named.command().replace("{full}", full));
  }

  private String reproduce(
      FileChange change, long seed, SuiteLocation suite, String prefix, Environment environment) {
    GradeCommandLine line =
        new GradeCommandLine(environment)
            .flag("--here")
            .option("--install", install)
            .option("--full", full)
            .option("--command", command)
            .option("--selector", selector)
            .path("--selectors", selectorsFile)
            .suite(suite)
            .option("--prime", prime)
            .option("--timeout", timeout)
            .option("--files", CommitFiles.globFor(change.file(), prefix))
            .option("--change", change.way().key())
            .option("--seed", change.edit() == null ? null : String.valueOf(seed));
    return Secrets.redact(line.toString(), environment);
  }

  /** Each glob must match, so that a misspelt one is not taken for files with no wrong green. */
  private static List<String> files(Git git, String commit, List<String> globs)
      throws IOException, InterruptedException {
    Set<String> files = new TreeSet<>();
    for (String glob : globs.isEmpty() ? List.of(".") : globs) {
      List<String> matching =
          CommitFiles.matching(git, commit, glob).stream().filter(FileChange::isPossible).toList();
      if (matching.isEmpty()) {
        throw new BadInputException(
            globs.isEmpty()
                ? "this directory has no committed file; run grade --here in the project"
                : "--files "
                    + glob
                    + " matches no committed file; give a glob from this directory, such as 'tests/**'");
      }
      files.addAll(matching);
    }
    return List.copyOf(files);
  }

  /** The last commits along first parents, so that a merged pull request is one change. */
  private static List<RepositoryGrader.Commit> lastCommits(
      Checkout checkout, String head, int count) throws IOException, InterruptedException {
    List<RepositoryGrader.Commit> commits =
        checkout
            .git()
            .run(
                "log",
                "--no-show-signature",
                "--first-parent",
                "--min-parents=1",
                "--max-count=" + count,
                "--format=%H%x00%P%x00%s%x00",
                head,
                "--")
            .lines()
            .map(line -> line.split("\0", -1))
            .map(
                fields ->
                    new RepositoryGrader.Commit(fields[0], fields[1].split(" ", -1)[0], fields[2]))
            .toList();
    if (count > 0 && commits.isEmpty()) {
      throw new BadInputException(
          "--commits has nothing to replay, as HEAD has no parent; in a shallow clone, run: git fetch --deepen "
              + count);
    }
    return commits;
  }
}
