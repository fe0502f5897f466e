package furlong.git;

import static java.util.Objects.requireNonNull;

import furlong.support.input.BadInputException;
import furlong.support.process.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Makes a throwaway copy of a checkout, with its history, refs and submodules. The copy is a
 * repository of its own that borrows the checkout's objects, and has no remote: {@code git
 * worktree} would write in the user's {@code .git}, and let a command move their branches or push.
 * Removing the directory removes all of it.
 */
public final class CommitCopy {
  private static final String SUBMODULE = "160000 ";

  private CommitCopy() {}

  /**
   * Fills a new or empty directory with the commit. Submodules that the user never set up stay
   * empty.
   */
  public static Checkout of(Checkout source, String commit, Path directory)
      throws IOException, InterruptedException {
    Checkout copy = borrow(source, directory);
    completePartialClone(source, commit);
    // Files in LFS get their content where the checkout has it, and otherwise stay pointers.
    copy.git()
        .command(
            "-c",
            "core.hooksPath=/dev/null",
            "-c",
            "lfs.storage=" + lfsStorage(source),
            "-c",
            "lfs.skipDownloadErrors=true",
            "checkout",
            "--quiet",
            "--detach",
            commit)
        .capture()
        .orFail("cannot copy commit " + commit + " of " + source.root());
    for (Map.Entry<String, String> link : submodules(copy).entrySet()) {
      Optional<Checkout> inner = submodule(source, copy, link.getKey());
      if (inner.isPresent()) {
        if (inner.get().commit(link.getValue()).isEmpty()) {
          throw new BadInputException(
              "the submodule "
                  + link.getKey()
                  + " lacks its commit "
                  + link.getValue()
                  + "; run: git -C "
                  + Words.quote(inner.get().root().toString())
                  + " fetch origin "
                  + link.getValue());
        }
        of(inner.get(), link.getValue(), directory.resolve(link.getKey()));
        register(copy, link.getKey());
      }
    }
    return copy;
  }

  /**
   * Fills a new or empty directory with the checkout's files as they are now, without those that
   * git ignores. The copy's HEAD is the checkout's.
   */
  public static Checkout ofWorkingTree(Checkout source, Path directory)
      throws IOException, InterruptedException {
    Checkout copy = withoutFiles(source, directory);
    for (String name : CheckoutFiles.scan(source).entries().keySet()) {
      Path file = FileNames.path(directory, name);
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.copy(
          FileNames.path(source.root(), name),
          file,
          LinkOption.NOFOLLOW_LINKS,
          StandardCopyOption.REPLACE_EXISTING);
    }
    registerAll(copy);
    return copy;
  }

  private static Checkout withoutFiles(Checkout source, Path directory)
      throws IOException, InterruptedException {
    Checkout copy = borrow(source, directory);
    Optional<String> head = source.commit("HEAD");
    if (head.isPresent()) {
      copy.git().run("update-ref", "--no-deref", "HEAD", head.get());
    }
    copy.git()
        .command("update-index", "-z", "--index-info")
        .capture(
            source
                .git()
                .command("ls-files", "-z", "--stage")
                .capture()
                .orFail("cannot read the index")
                .bytes())
        .orFail("cannot copy the index of " + source.root());
    for (String path : submodules(copy).keySet()) {
      Files.createDirectories(directory.resolve(path));
      if (Files.exists(source.root().resolve(path).resolve(".git"))) {
        withoutFiles(
            new Checkout(source.environment(), source.root().resolve(path)),
            directory.resolve(path));
      }
    }
    return copy;
  }

  private static void registerAll(Checkout copy) throws IOException, InterruptedException {
    for (String path : submodules(copy).keySet()) {
      if (Files.exists(copy.root().resolve(path).resolve(".git"))) {
        register(copy, path);
        registerAll(new Checkout(copy.environment(), copy.root().resolve(path)));
      }
    }
  }

  /**
   * Lets {@code git submodule} see the submodule at this path. A submodule that .gitmodules does
   * not name gets only its files.
   */
  private static void register(Checkout copy, String path)
      throws IOException, InterruptedException {
    copy.git().ask("submodule", "--quiet", "init", "--", path);
  }

  /** A repository with the source's objects and refs, and no files yet. */
  private static Checkout borrow(Checkout source, Path directory)
      throws IOException, InterruptedException {
    Checkout copy = new Checkout(source.environment(), Files.createDirectories(directory));
    String format = source.git().run("rev-parse", "--show-object-format");
    copy.git().run("init", "--quiet", "--template=", "--object-format=" + format);
    Path info = Files.createDirectories(directory.resolve(".git/objects/info"));
    Files.writeString(info.resolve("alternates"), source.gitFile("objects") + "\n");
    Path shallow = source.gitFile("shallow");
    if (Files.exists(shallow)) {
      Files.copy(shallow, directory.resolve(".git/shallow"));
    }
    byte[] refs =
        source
            .git()
            .command(
                "for-each-ref",
                "--format=create %(refname) %(objectname)",
                "refs/heads",
                "refs/remotes",
                "refs/tags")
            .capture()
            .orFail("cannot list the refs of " + source.root())
            .bytes();
    copy.git()
        .command("-c", "core.hooksPath=/dev/null", "update-ref", "--stdin")
        .capture(refs)
        .orFail("cannot copy the refs of " + source.root());
    return copy;
  }

  /**
   * Makes a partial clone fetch the commit's files that it left on its server. Only the clone
   * itself can fetch them, and asking it for a diff makes it do so.
   */
  private static void completePartialClone(Checkout source, String commit)
      throws IOException, InterruptedException {
    Git git = source.git();
    if (git.ask("config", "--get-regexp", "^remote\\..*\\.promisor$").isPresent()) {
      git.run(
          "diff-tree",
          "-r",
          "--shortstat",
          git.run("hash-object", "-t", "tree", "/dev/null"),
          commit);
    }
  }

  private static Path lfsStorage(Checkout source) throws IOException, InterruptedException {
    return source.gitFile("objects").resolveSibling("lfs");
  }

  /** The commit of each submodule in the index, by its path. */
  private static Map<String, String> submodules(Checkout copy)
      throws IOException, InterruptedException {
    Map<String, String> commits = new LinkedHashMap<>();
    // Each entry is "mode id stage", a tab and its path.
    for (String entry : FileNames.split(copy.git().run("ls-files", "-z", "--stage"))) {
      if (entry.startsWith(SUBMODULE)) {
        commits.put(entry.substring(entry.indexOf('\t') + 1), entry.split(" ", 3)[1]);
      }
    }
    return commits;
  }

  /**
   * The user's repository for a submodule of the copy, which their own commit may have moved or
   * dropped.
   */
  private static Optional<Checkout> submodule(Checkout source, Checkout copy, String path)
      throws IOException, InterruptedException {
    if (Files.exists(source.root().resolve(path).resolve(".git"))) {
      return Optional.of(new Checkout(source.environment(), source.root().resolve(path)));
    }
    String paths =
        copy.git()
            .ask("config", "-z", "--file", ".gitmodules", "--get-regexp", "\\.path$")
            .orElse("");
    String end = ".path\n" + path;
    for (String entry : FileNames.split(paths)) {
      if (entry.endsWith(end)) {
        Path kept =
            source.gitFile(
                "modules/" + entry.substring("submodule.".length(), entry.length() - end.length()));
        return Optional.of(new Checkout(Git.withoutWorkingFiles(source.environment(), kept), kept))
            .filter(inner -> Files.isDirectory(kept));
      }
    }
    return Optional.empty();
  }
}
