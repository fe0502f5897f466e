package furlong.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furlong.git.Git;
import furlong.support.input.BadInputException;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.support.process.Output;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Fetches pinned commits into the cache, and reads their files straight from git's objects. */
final class Upstreams {
  private static final Pattern ON_GITHUB = Pattern.compile("\\w[\\w.-]*/[\\w.-]+");
  private static final Pattern LISTED =
      Pattern.compile("(\\d+) blob (\\w+) +(\\d+)\t(.+)", Pattern.DOTALL);
  private static final Duration FETCH_TIMEOUT = Duration.ofMinutes(20);

  private final Environment environment;

  Upstreams(Environment environment) {
    this.environment = environment;
  }

  boolean isFetched(Fixture fixture) {
    return fixture.commit() != null && Files.isDirectory(cacheOf(fixture.commit()));
  }

  /** Why the files of a fixture that is not vendored cannot be had, if they cannot. */
  static Optional<String> problem(Fixture fixture) {
    if (fixture.upstream() == null || fixture.commit() == null) {
      return Optional.of(
          fixture.where()
              + ": fixture \""
              + fixture.name()
              + "\" has no files; put them in fixtures/"
              + fixture.name()
              + ", or give \"upstream\" and \"commit\"");
    }
    if (fixture.commit().length() < 40 && fixture.tag() == null) {
      return Optional.of(
          fixture.where()
              + ": git cannot fetch by a shortened id; give all 40 digits of \"commit\"");
    }
    return Optional.empty();
  }

  /** The upstream's files at the pin, less {@code .github}. */
  Tree tree(Fixture fixture, SuiteLocation suite) throws IOException, InterruptedException {
    problem(fixture)
        .ifPresent(
            problem -> {
              throw new BadInputException(problem);
            });
    String commit = requireNonNull(fixture.commit());
    if (!isFetched(fixture)) {
      fetch(fixture, address(requireNonNull(fixture.upstream()), suite), commit);
    }
    return read(new Git(environment, cacheOf(commit)), fixture);
  }

  private Path cacheOf(String commit) {
    return environment.cacheDirectory().resolve("upstreams").resolve(commit + ".git");
  }

  /** A path is taken from the suite's directory, and {@code owner/name} is on GitHub. */
  private static String address(String upstream, SuiteLocation suite) {
    if (!suite.bundled() && Files.exists(suite.root().resolve(upstream))) {
      return suite.root().resolve(upstream).toString();
    }
    return ON_GITHUB.matcher(upstream).matches() ? "https://github.com/" + upstream : upstream;
  }

  /**
   * The cache gets its name only once it holds the pinned commit, so a fetch that was cut short is
   * never used.
   */
  private void fetch(Fixture fixture, String address, String commit)
      throws IOException, InterruptedException {
    environment.err().println("Fetching " + fixture.name() + " at " + commit);
    Path cache = cacheOf(commit);
    Path partial =
        Files.createTempDirectory(
            Disk.privateDirectory(cache.resolve("..").normalize()), "partial-");
    try {
      Git git = new Git(environment, partial);
      git.run("init", "--quiet", "--bare", ".");
      // Some servers give out only what a ref names, so the tag is the second way to the same
      // commit.
      Output fetched = fetchRef(git, address, commit);
      if (!fetched.exit().succeeded() && fixture.tag() != null) {
        fetched = fetchRef(git, address, fixture.tag());
      }
      fetched.orFail(
          fixture.where()
              + ": cannot fetch fixture \""
              + fixture.name()
              + "\"; check the network, \"upstream\" and \"commit\"");
      String found = git.run("--git-dir=.", "rev-parse", "refs/pin^{commit}");
      if (!found.startsWith(commit)) {
        throw new BadInputException(
            fixture.where()
                + ": the upstream's \""
                + fixture.tag()
                + "\" is "
                + found
                + ", not the pinned "
                + commit
                + "; find out why before you change the pin");
      }
      try {
        Files.move(partial, cache, StandardCopyOption.ATOMIC_MOVE);
      } catch (FileSystemException e) {
        // Another Furlong may have fetched the same commit meanwhile.
        if (!Files.isDirectory(cache)) {
          throw e;
        }
      }
    } finally {
      Disk.remove(partial);
    }
  }

  private static Output fetchRef(Git git, String address, String ref)
      throws IOException, InterruptedException {
    return git.command(
            "--git-dir=.",
            "fetch",
            "--quiet",
            "--depth=1",
            "--no-tags",
            "--",
            address,
            ref + ":refs/pin")
        .with(Map.of("GIT_TERMINAL_PROMPT", "0"))
        .timeout(FETCH_TIMEOUT)
        .capture();
  }

  /**
   * Reads the fixture's files from git's objects, which have the true bytes. A checkout would apply
   * attributes, filters and the user's line-end settings.
   */
  private static Tree read(Git git, Fixture fixture) throws IOException, InterruptedException {
    String failure =
        "cannot read the cached copy of \""
            + fixture.name()
            + "\"; delete furlong/upstreams in your cache directory";
    String listing =
        git.command("--git-dir=.", "ls-tree", "-r", "-l", "-z", "refs/pin")
            .capture()
            .orFail(failure)
            .text();
    List<Matcher> blobs =
        Arrays.stream(listing.split("\0", -1))
            .map(LISTED::matcher)
            .filter(
                blob ->
                    blob.matches()
                        && !blob.group(4).startsWith(".github/")
                        && Editor.pathProblem(blob.group(4)).isEmpty())
            .toList();
    Tree.checkSize(
        fixture.where(),
        blobs.size(),
        blobs.stream().mapToLong(blob -> Long.parseLong(blob.group(3))).sum());
    String ids = blobs.stream().map(blob -> blob.group(2) + "\n").collect(Collectors.joining());
    InputStream contents =
        new ByteArrayInputStream(
            git.command("--git-dir=.", "cat-file", "--batch=")
                .capture(ids.getBytes(UTF_8))
                .orFail(failure)
                .bytes());
    Map<String, Tree.Entry> files = new HashMap<>();
    for (Matcher blob : blobs) {
      // With an empty format, each object comes between two line feeds.
      contents.skipNBytes(1);
      Tree.Mode mode =
          Arrays.stream(Tree.Mode.values())
              .filter(known -> known.git().equals(blob.group(1)))
              .findFirst()
              .orElse(Tree.Mode.FILE);
      files.put(
          blob.group(4),
          new Tree.Entry(mode, contents.readNBytes(Integer.parseInt(blob.group(3)))));
      contents.skipNBytes(1);
    }
    return new Tree(files);
  }
}
