package furlong.git;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import furlong.git.CheckoutFiles.Entry;
import furlong.git.CheckoutFiles.Kind;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * A checkout as another machine is to have it: its {@link CheckoutFiles}, and a {@link
 * PortableGitDirectory} for each repository among them. Names are {@link FileNames}.
 */
public final class CheckoutCopy {
  private final Path root;
  private final Path files;
  private final Path links;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Set<String> staged = new HashSet<>();
  private final Set<Path> directories = new HashSet<>();
  private final List<String> gitDirectories;

  private CheckoutCopy(Path root, Path staging, List<String> gitDirectories) throws IOException {
    this.root = root;
    this.files = staging.resolve("files");
    this.links = staging.resolve("links");
    this.gitDirectories = gitDirectories;
    Disk.remove(staging);
    Disk.privateDirectory(staging);
  }

  /**
   * Takes the checkout as it is now.
   *
   * @param staging a directory to fill, which must last as long as the copy is used
   * @param frozen whether the user's files are copied too, so that no later edit shows. If not,
   *     they are read from the checkout when they are sent.
   */
  public static CheckoutCopy take(Checkout source, Path staging, boolean frozen)
      throws IOException, InterruptedException {
    CheckoutFiles checkout = CheckoutFiles.scan(source);
    CheckoutCopy copy =
        new CheckoutCopy(
            source.root(),
            staging,
            checkout.repositories().stream().map(top -> top + ".git").toList());
    for (Map.Entry<String, Entry> file : checkout.entries().entrySet()) {
      copy.add(file.getKey(), file.getValue(), frozen);
    }
    for (String top : checkout.repositories()) {
      copy.addGitDirectory(top, source.environment());
    }
    return copy;
  }

  public Map<String, Entry> entries() {
    return Collections.unmodifiableMap(entries);
  }

  public List<String> gitDirectories() {
    return gitDirectories;
  }

  /** The directory that holds this entry under its name. */
  public Path sourceOf(String name) {
    if (requireNonNull(entries.get(name)).kind() == Kind.LINK) {
      return links;
    }
    return staged.contains(name) ? files : root;
  }

  /** The directory that holds the symbolic links, and nothing else. */
  public Path links() {
    return links;
  }

  private void add(String name, Entry entry, boolean frozen) throws IOException {
    if (entry.kind() != Kind.FILE || frozen) {
      Path from = FileNames.path(root, name);
      Path to = FileNames.path(entry.kind() == Kind.LINK ? links : files, name);
      try {
        makeLike(requireNonNull(from.getParent()), requireNonNull(to.getParent()));
        Files.copy(from, to, NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES);
        if (entry.kind() == Kind.LINK) {
          Files.getFileAttributeView(to, BasicFileAttributeView.class, NOFOLLOW_LINKS)
              .setTimes(Files.getLastModifiedTime(from, NOFOLLOW_LINKS), null, null);
        }
      } catch (NoSuchFileException deletedMeanwhile) {
        return;
      }
      staged.add(name);
    }
    entries.put(name, entry);
  }

  private void addGitDirectory(String top, Environment environment)
      throws IOException, InterruptedException {
    Path repository = FileNames.path(root, top);
    Path directory = FileNames.path(files, top + ".git");
    makeLike(repository, FileNames.path(files, top));
    PortableGitDirectory.write(repository, directory, environment);
    try (Stream<Path> all = Files.walk(directory)) {
      for (Path file : all.toList()) {
        String inside = directory.relativize(file).toString();
        String name = top + FileNames.of(".git/" + inside).substring(FileNames.TOP.length());
        if (PortableGitDirectory.EMPTY_DIRECTORIES.contains(inside)) {
          entries.put(name, new Entry(Kind.EMPTY_DIRECTORY, 0, 0, false));
        } else if (Files.isRegularFile(file)) {
          // A pack is named after its contents.
          long version =
              inside.startsWith("objects/")
                  ? 0
                  : ByteBuffer.wrap(DigestUtils.sha256(Files.readAllBytes(file))).getLong();
          entries.put(name, new Entry(Kind.FILE, version, Files.size(file), false));
        }
        staged.add(name);
      }
    }
  }

  /**
   * Makes a directory and its missing parents, each with the mode of its counterpart in the model's
   * path.
   */
  private void makeLike(Path model, Path directory) throws IOException {
    if (directories.add(directory)) {
      if (!model.equals(root)) {
        makeLike(requireNonNull(model.getParent()), requireNonNull(directory.getParent()));
      }
      Set<PosixFilePermission> mode = new HashSet<>(Files.getPosixFilePermissions(model));
      mode.add(PosixFilePermission.OWNER_WRITE);
      Files.setPosixFilePermissions(Files.createDirectories(directory), mode);
    }
  }
}
