package furlong.support.process;

import furlong.support.input.BadInputException;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;

/** The file operations whose details decide whether something is lost or leaked. */
public final class Disk {
  private Disk() {}

  /** Makes a directory and its missing parents, for this user alone. */
  public static Path privateDirectory(Path directory) throws IOException {
    return Files.isDirectory(directory)
        ? directory
        : Files.createDirectories(
            directory,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  /**
   * Removes a tree if it is there. It follows no link, and gets past the read-only directories that
   * Go leaves.
   */
  public static void remove(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      File directory = path.toFile();
      directory.setReadable(true);
      directory.setWritable(true);
      directory.setExecutable(true);
      try (Stream<Path> entries = Files.list(path)) {
        for (Path entry : entries.toList()) {
          remove(entry);
        }
      }
    }
    Files.deleteIfExists(path);
  }

  /** Whether files could be made in this directory, once it and its missing parents were made. */
  public static boolean canWriteIn(Path directory) {
    Path existing = directory.toAbsolutePath();
    while (!Files.exists(existing)) {
      existing = existing.resolve("..").normalize();
    }
    return Files.isDirectory(existing) && Files.isWritable(existing);
  }

  /**
   * Refuses a file that exists or cannot be made, so that no work is done for a result with nowhere
   * to go.
   */
  public static void checkNew(Path file) {
    Path parent = file.toAbsolutePath().resolve("..").normalize();
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new BadInputException(
          file + " already exists, and is never overwritten; choose another name or move it away");
    }
    if (!canWriteIn(parent)) {
      throw new BadInputException(
          "cannot create "
              + file
              + ": "
              + parent
              + " is not a writable directory; choose another place");
    }
  }

  /**
   * Writes a file that appears whole or not at all. It replaces one that exists only if asked to.
   */
  public static void write(Path file, boolean replace, Content content) throws IOException {
    Path directory = file.toAbsolutePath().resolve("..").normalize();
    Path partial =
        directory.resolve(".furlong-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    try {
      try (FileOutputStream stream = new FileOutputStream(partial.toFile())) {
        OutputStream buffered = new BufferedOutputStream(stream, 1 << 16);
        content.writeTo(buffered);
        buffered.flush();
        stream.getFD().sync();
      }
      if (replace) {
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
      } else {
        Files.move(partial, file);
      }
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** Something that writes itself to a stream, and leaves it open. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }
}
