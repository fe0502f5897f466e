package furlong.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furlong.support.process.Environment;
import furlong.support.process.Output;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A {@code .git} for a copy of a checkout on another machine, in which git answers as it does here.
 * It is written anew from what is known to be harmless: HEAD, branches, tags, the objects that they
 * reach, the index and a few settings. So no hook, credential, stash, reflog or dropped commit
 * goes.
 */
final class PortableGitDirectory {
  /**
   * Directories that must exist even when empty: git recognises its directory by {@code refs}, and
   * a new branch or tag shows in one of these.
   */
  static final List<String> EMPTY_DIRECTORIES = List.of("refs/heads", "refs/tags");

  /** Settings that shape git's answers, and can neither hold a secret nor name a program. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "core\\.(autocrlf|eol|filemode|symlinks|quotepath|sparsecheckout(cone)?)"
              + "|diff\\.(algorithm|context|renames|noprefix|mnemonicprefix|ignoresubmodules)"
              + "|status\\.(showuntrackedfiles|renames|short|branch)|extensions\\.objectformat"
              + "|branch\\..+\\.merge|remote\\..+\\.fetch|submodule\\.(.+\\.)?(active|ignore)");

  private static final Pattern ADDRESS_KEY =
      Pattern.compile("(remote|submodule)\\..+\\.url|branch\\..+\\.remote");

  /** A URL without its login and query, or an address as scp writes it, or a remote's name. */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(\\w+://)(?:.*@)?([\\w.:-]+/[\\w./~%+-]*)(?:[?#][^@]*)?|(?:git@[\\w.-]+:[\\w./~-]+|[\\w-]+|\\.)");

  /**
   * A copy keeps a file's size and time but not its inode. With only those compared, git there
   * trusts the index: it reads no unchanged file, and so needs no filter such as LFS's.
   */
  private static final String CORE =
      "[core]\n\trepositoryformatversion = %s\n\tbare = false\n\tcheckStat = minimal\n\ttrustctime = false\n";

  private final Environment environment;
  private final Path repository;
  private final Git git;
  private final Path target;

  private PortableGitDirectory(Environment environment, Path repository, Path target) {
    this.environment = environment;
    this.repository = repository;
    this.git = new Git(environment, repository);
    this.target = target;
  }

  /**
   * Writes the portable {@code .git} of {@code repository} as {@code target}, and changes nothing
   * in the repository.
   */
  static void write(Path repository, Path target, Environment environment)
      throws IOException, InterruptedException {
    new PortableGitDirectory(environment, repository, target).write();
  }

  private void write() throws IOException, InterruptedException {
    for (String directory : EMPTY_DIRECTORIES) {
      Files.createDirectories(target.resolve(directory));
    }
    Optional<String> head = git.ask("rev-parse", "--quiet", "--verify", "HEAD");
    Optional<String> branch = git.ask("symbolic-ref", "--quiet", "HEAD");
    put("HEAD", branch.map(name -> "ref: " + name).or(() -> head).orElse("") + "\n");
    Set<String> published = new TreeSet<>();
    Set<String> tips = writeRefs(published);
    head.ifPresent(tips::add);
    // A linked worktree keeps some things for itself, and shares the rest.
    List<Path> places =
        git.run("rev-parse", "--git-dir", "--git-common-dir")
            .lines()
            .map(repository::resolve)
            .toList();
    Path own = places.get(0);
    Path shared = places.get(1);
    copy(shared, "shallow");
    copy(shared, "info/attributes");
    copy(own, "info/sparse-checkout");
    put("info/exclude", read(usersExcludes()) + "\n" + read(shared.resolve("info/exclude")));
    writeConfig(head);
    writeIndex(own.resolve("index"));
    new HistoryPacks(environment, git, shared.resolve("objects"), read(shared.resolve("shallow")))
        .write(
            published.isEmpty() ? tips : published, tips, staged(head), target.resolve("objects"));
  }

  /**
   * Writes the refs and gives the ids that they point at. The ids of the remotes' refs are also
   * added to {@code published}.
   */
  private Set<String> writeRefs(Set<String> published) throws IOException, InterruptedException {
    Set<String> tips = new TreeSet<>();
    StringBuilder packed = new StringBuilder();
    String format = "--format=%(objectname) %(refname) %(symref)";
    for (String line :
        git.run("for-each-ref", format, "refs/heads", "refs/remotes", "refs/tags")
            .lines()
            .toList()) {
      String[] ref = line.strip().split(" ", -1);
      boolean remote = ref[1].startsWith("refs/remotes/");
      if (remote && ref.length > 2) {
        put(ref[1], "ref: " + ref[2] + "\n");
      } else {
        packed.append(ref[0]).append(' ').append(ref[1]).append('\n');
      }
      tips.add(ref[0]);
      if (remote) {
        published.add(ref[0]);
      }
    }
    put("packed-refs", packed.toString());
    return tips;
  }

  private void writeConfig(Optional<String> head) throws IOException, InterruptedException {
    StringBuilder config = new StringBuilder();
    for (String setting : git.run("config", "--list", "-z").split("\0", -1)) {
      String[] parts = setting.split("\n", 2);
      String value = parts.length > 1 ? parts[1] : "true";
      if (HARMLESS.matcher(parts[0]).matches()) {
        config.append(setting(parts[0], value));
      } else if (ADDRESS_KEY.matcher(parts[0]).matches()) {
        withoutLogin(value).ifPresent(address -> config.append(setting(parts[0], address)));
      }
    }
    if (head.isPresent()) {
      // Left to itself, git shortens an id by the number of objects, of which fewer are sent.
      config.append(setting("core.abbrev", "" + git.run("rev-parse", "--short", "HEAD").length()));
    }
    put("config", CORE.formatted(config.indexOf("[extensions]") < 0 ? "0" : "1") + config);
  }

  private Optional<String> withoutLogin(String address) {
    Matcher parts = ADDRESS.matcher(address);
    return Optional.of(address)
        .filter(any -> parts.matches())
        .map(whole -> parts.group(1) == null ? whole : parts.group(1) + parts.group(2))
        .filter(rest -> Secrets.redact(rest, environment).equals(rest));
  }

  private static String setting(String key, String value) {
    int first = key.indexOf('.');
    int last = key.lastIndexOf('.');
    String subsection = first == last ? "" : " " + quote(key.substring(first + 1, last));
    return "[%s%s]\n\t%s = %s\n"
        .formatted(key.substring(0, first), subsection, key.substring(last + 1), quote(value));
  }

  /** Quotes a text as git reads it between quotation marks. */
  static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  /**
   * Writes the index as one plain file, which keeps the time and size of each unchanged file and of
   * no other.
   */
  private void writeIndex(Path own) throws IOException, InterruptedException {
    if (!Files.exists(own)) {
      return;
    }
    Path index = Files.copy(own, target.resolve("index"), StandardCopyOption.COPY_ATTRIBUTES);
    onIndex(
        "",
        "update-index -q --unmerged --ignore-submodules --refresh --no-split-index --no-untracked-cache --no-fsmonitor --force-write-index");
    List<String> changes =
        FileNames.in(onIndex("", "diff-files -0 -z --raw --ignore-submodules --diff-filter=M"));
    List<String> undated = new ArrayList<>();
    for (int i = 0; i < changes.size(); i += 2) {
      String[] was = changes.get(i).substring(1).split(" ", -1);
      undated.add(was[0] + " " + was[2] + "\t" + changes.get(i + 1));
    }
    if (!undated.isEmpty()) {
      onIndex(FileNames.join(undated), "update-index -z --index-info");
    }
    // Git reads a file again unless the index is of a later second.
    Files.setLastModifiedTime(index, FileTime.from(Instant.now().plusSeconds(1)));
  }

  private Output onIndex(String input, String command) throws IOException, InterruptedException {
    String plain =
        "-c core.splitIndex=false -c core.untrackedCache=false -c core.fsmonitor= -c index.sparse=false -c core.hooksPath=/dev/null ";
    return git.command((plain + command).split(" "))
        .with(Map.of("GIT_INDEX_FILE", target.resolve("index").toString()))
        .capture(input.getBytes(ISO_8859_1))
        .orFail("cannot read the index of " + repository);
  }

  /** The blobs that are staged, and not in HEAD. */
  private List<String> staged(Optional<String> head) throws IOException, InterruptedException {
    if (head.isEmpty()) {
      return blobs(git.run("ls-files", "--stage"), 0, 1).toList();
    }
    return Stream.concat(
            blobs(git.run("ls-files", "--unmerged"), 0, 1),
            blobs(git.run("diff-index", "--cached", "--diff-filter=AMT", head.get(), "--"), 1, 3))
        .toList();
  }

  /** The ids in a listing with a mode and an id in these columns, less those of submodules. */
  private static Stream<String> blobs(String listing, int mode, int id) {
    return listing
        .lines()
        .map(line -> line.split(" ", -1))
        .filter(columns -> !columns[mode].equals("160000"))
        .map(columns -> columns[id]);
  }

  private Path usersExcludes() throws IOException, InterruptedException {
    Path config =
        environment
            .variable("XDG_CONFIG_HOME")
            .map(Path::of)
            .orElse(environment.home().resolve(".config"));
    return git.ask("config", "--path", "core.excludesFile")
        .map(repository::resolve)
        .orElse(config.resolve("git/ignore"));
  }

  private void copy(Path from, String name) throws IOException {
    if (Files.isRegularFile(from.resolve(name))) {
      put(name, read(from.resolve(name)));
    }
  }

  private static String read(Path file) throws IOException {
    return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
  }

  private void put(String name, String text) throws IOException {
    Files.createDirectories(requireNonNull(target.resolve(name).getParent()));
    Files.writeString(target.resolve(name), text);
  }
}
