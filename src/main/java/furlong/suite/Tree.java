package furlong.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furlong.support.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** A project's files as git would hold them: bytes and a mode for each path. Immutable. */
public final class Tree {
  private static final int MOST_FILES = 200_000;
  private static final long MOST_BYTES = 1L << 30;

  private final NavigableMap<String, Entry> files;

  /** The three modes that git knows for a file. */
  public enum Mode {
    FILE("100644"),
    EXECUTABLE("100755"),
    SYMLINK("120000");

    private final String git;

    Mode(String git) {
      this.git = git;
    }

    public String git() {
      return git;
    }
  }

  /** One file. The bytes of a symbolic link are its target. Callers must not change the bytes. */
  public static final class Entry {
    private final Mode mode;
    private final byte[] bytes;

    public Entry(Mode mode, byte[] bytes) {
      this.mode = mode;
      this.bytes = bytes;
    }

    public Mode mode() {
      return mode;
    }

    public byte[] bytes() {
      return bytes;
    }

    /** The id that git gives these bytes. */
    public String blobId() {
      MessageDigest sha1 = DigestUtils.getSha1Digest();
      sha1.update(("blob " + bytes.length + "\0").getBytes(UTF_8));
      return HexFormat.of().formatHex(sha1.digest(bytes));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Entry entry
          && mode == entry.mode
          && Arrays.equals(bytes, entry.bytes);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bytes);
    }
  }

  /** The files that are new or changed, and the paths that are gone. */
  public record Changes(SortedMap<String, Entry> written, List<String> deleted) {}

  public Tree(Map<String, Entry> files) {
    this.files = Collections.unmodifiableNavigableMap(new TreeMap<>(files));
  }

  /** Reads a directory, less its {@code .git}. It follows no link. */
  public static Tree read(Path directory) throws IOException {
    Path root = directory.toRealPath();
    Map<String, Entry> files = new HashMap<>();
    Deque<Path> pending = new ArrayDeque<>(List.of(root));
    long size = 0;
    while (!pending.isEmpty()) {
      List<Path> children;
      try (Stream<Path> listing = Files.list(pending.pop())) {
        children = listing.filter(child -> !child.endsWith(".git")).toList();
      }
      for (Path child : children) {
        BasicFileAttributes kind =
            Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (kind.isDirectory()) {
          pending.push(child);
        } else if (!kind.isOther()) {
          size += kind.size();
          checkSize(directory.toString(), files.size() + 1, size);
          files.put(root.relativize(child).toString(), entry(child, kind));
        }
      }
    }
    return new Tree(files);
  }

  static void checkSize(String what, int files, long bytes) {
    if (files > MOST_FILES || bytes > MOST_BYTES) {
      throw new BadInputException(
          what
              + ": a fixture may hold at most 200,000 files and 1 GiB; remove build output and downloads from it");
    }
  }

  static Entry entry(Path file, BasicFileAttributes kind) throws IOException {
    if (kind.isSymbolicLink()) {
      return new Entry(Mode.SYMLINK, Files.readSymbolicLink(file).toString().getBytes(UTF_8));
    }
    return new Entry(
        Files.isExecutable(file) ? Mode.EXECUTABLE : Mode.FILE, Files.readAllBytes(file));
  }

  /** The files by their paths, which are relative and use {@code /}. */
  public NavigableMap<String, Entry> files() {
    return files;
  }

  /** This tree after the edits. An edit that does not apply is a {@code BadInputException}. */
  public Tree apply(List<Edit> edits) {
    return edits.isEmpty() ? this : new Tree(new Editor(files).apply(edits));
  }

  public Changes changesSince(Tree base) {
    SortedMap<String, Entry> written = new TreeMap<>(files);
    written.entrySet().removeIf(file -> file.getValue().equals(base.files.get(file.getKey())));
    return new Changes(
        written, base.files.keySet().stream().filter(path -> !files.containsKey(path)).toList());
  }

  /** A hash of every path, mode and byte. */
  public String digest() {
    MessageDigest sha1 = DigestUtils.getSha1Digest();
    files.forEach(
        (path, entry) ->
            sha1.update(
                (entry.mode().git() + " " + entry.blobId() + " " + path + "\0").getBytes(UTF_8)));
    return HexFormat.of().formatHex(sha1.digest());
  }

  /** Writes the files into a directory that holds none of them yet. */
  public void writeTo(Path directory) throws IOException {
    Files.createDirectories(directory);
    Set<Path> made = new HashSet<>(Set.of(directory));
    // Links come last, so that no file is written through one, even where the file system ignores
    // letter case.
    List<Map.Entry<String, Entry>> ordered = new ArrayList<>(files.entrySet());
    ordered.sort(Comparator.comparing(file -> file.getValue().mode() == Mode.SYMLINK));
    for (Map.Entry<String, Entry> file : ordered) {
      Path target = directory.resolve(file.getKey());
      Path parent = requireNonNull(target.getParent());
      if (made.add(parent) && !Files.isDirectory(parent)) {
        Files.createDirectories(parent);
      }
      write(target, file.getValue());
    }
  }

  private static void write(Path target, Entry entry) throws IOException {
    if (entry.mode() == Mode.SYMLINK) {
      Files.createSymbolicLink(target, Path.of(new String(entry.bytes(), UTF_8)));
    } else {
      Files.write(target, entry.bytes(), StandardOpenOption.CREATE_NEW);
      Files.setPosixFilePermissions(
          target,
          PosixFilePermissions.fromString(
              entry.mode() == Mode.EXECUTABLE ? "rwxr-xr-x" : "rw-r--r--"));
    }
  }
}
