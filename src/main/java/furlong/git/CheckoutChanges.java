package furlong.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;

/** How a checkout differs from its commit, so that two moments can be compared cheaply. */
public final class CheckoutChanges {
  /** The name under which a repository's commit is listed, after the repository's own. */
  public static final String HEAD = ".git/HEAD";

  /** The digest of an empty file. */
  public static final String EMPTY = "empty";

  /** A file larger than this is not read, and is identified by its size and time. */
  private static final long MOST_BYTES_READ = 16 << 20;

  private static final String COMMIT = "# branch.oid ";

  private final Checkout checkout;
  private final Map<String, String> commits = new HashMap<>();
  private final Map<String, String> digests = new HashMap<>();

  public CheckoutChanges(Checkout checkout) {
    this.checkout = checkout;
  }

  /**
   * The {@link FileNames} of what is changed or new, each with whether git tracks it. A home
   * directory that is a checkout has too many untracked files to watch.
   */
  public Map<String, Boolean> list() throws IOException, InterruptedException {
    Map<String, Boolean> changes = new TreeMap<>();
    commits.clear();
    Path home = checkout.environment().home();
    boolean isHome = Files.exists(home) && Files.isSameFile(checkout.root(), home);
    list(FileNames.TOP, "", true, isHome ? "no" : "all", changes);
    return changes;
  }

  /** A text that differs whenever the content of a listed file does. */
  public String digest(String name) throws IOException {
    if (name.endsWith("/" + HEAD)) {
      return commits.getOrDefault(name, "");
    }
    Path file = path(name);
    try {
      BasicFileAttributes kind =
          Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
      if (!kind.isRegularFile()) {
        return kind.isSymbolicLink() ? "link " + Files.readSymbolicLink(file) : "absent";
      }
      if (kind.size() == 0 || kind.size() > MOST_BYTES_READ || !Files.isReadable(file)) {
        return kind.size() == 0 ? EMPTY : kind.size() + " " + kind.lastModifiedTime();
      }
      String version = version(name);
      if (!digests.containsKey(version)) {
        try (InputStream in = Files.newInputStream(file)) {
          digests.put(version, DigestUtils.sha1Hex(in) + Files.isExecutable(file));
        }
      }
      return digests.getOrDefault(version, "");
    } catch (FileSystemException deleted) {
      return "absent";
    }
  }

  /** A text that differs after each write to the file, even a write of the same content. */
  public String version(String name) throws IOException {
    Path file = path(name);
    return Files.exists(file, NOFOLLOW_LINKS)
        ? name + new TreeMap<>(Files.readAttributes(file, "unix:ctime,size", NOFOLLOW_LINKS))
        : name;
  }

  /** Whether the file is text, as git decides it: there is no NUL near its start. */
  public boolean isText(String name) throws IOException {
    if (!Files.isRegularFile(path(name)) || !Files.isReadable(path(name))) {
      return false;
    }
    try (InputStream in = Files.newInputStream(path(name))) {
      return new String(in.readNBytes(8000), ISO_8859_1).indexOf(0) < 0;
    }
  }

  public Path path(String name) {
    return FileNames.path(checkout.root(), name);
  }

  private void list(
      String under, String expected, boolean ours, String untracked, Map<String, Boolean> changes)
      throws IOException, InterruptedException {
    String status =
        "--no-optional-locks status --porcelain=v2 -z --branch --no-ahead-behind --no-renames --ignore-submodules=none --untracked-files=";
    Path repository = path(under);
    for (String line :
        FileNames.in(
            new Git(checkout.environment(), repository)
                .command((status + untracked).split(" "))
                .capture()
                .orFail("cannot tell whether " + repository + " has changed"))) {
      if (line.startsWith(COMMIT) && !line.equals(COMMIT + expected)) {
        commits.put(under + HEAD, line.substring(COMMIT.length()));
        changes.put(under + HEAD, ours);
      } else if (!line.startsWith("#")) {
        // The name is the last of 2 fields if untracked, of 11 if unmerged, and else of 9.
        String[] fields = line.split(" ", line.startsWith("?") ? 2 : line.startsWith("u") ? 11 : 9);
        String name = under + fields[fields.length - 1].replaceAll("/$", "");
        boolean tracked = ours && fields.length > 2;
        if (Files.isDirectory(path(name), NOFOLLOW_LINKS) && Files.exists(path(name + "/.git"))) {
          list(name + "/", tracked ? fields[6] : "", tracked, untracked, changes);
        } else {
          changes.put(name, tracked);
        }
      }
    }
  }
}
