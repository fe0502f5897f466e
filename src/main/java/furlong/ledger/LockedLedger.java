package furlong.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.model.Measurement;
import furlong.model.RunListing;
import furlong.support.input.BadInputException;
import furlong.support.process.Disk;
import furlong.support.process.FileMutex;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A store that this process alone is writing to, so that the process can look for a record before
 * adding it.
 */
public final class LockedLedger implements Closeable {

  private final Path path;
  private final Consumer<String> warn;
  private final FileMutex mutex;
  private final FileChannel output;

  /**
   * This channel stays open until the lock is released, because closing any descriptor of a file
   * drops the process's lock on it.
   */
  private final FileChannel input;

  private LockedLedger(Path path, Consumer<String> warn, FileMutex mutex) throws IOException {
    this.path = path;
    this.warn = warn;
    this.mutex = mutex;
    this.output = mutex.channel();
    this.input = FileChannel.open(path);
  }

  static LockedLedger open(Path path, Consumer<String> warn)
      throws IOException, InterruptedException {
    FileMutex mutex = null;
    try {
      mutex = FileMutex.lock(path, () -> openToAppend(path));
      return new LockedLedger(path, warn, mutex);
    } catch (IOException | RuntimeException e) {
      if (mutex != null) {
        mutex.close();
      }
      throw e instanceof BadInputException refused
          ? refused
          : new BadInputException(
              "cannot write to the store "
                  + path
                  + ": "
                  + reason(e)
                  + "; put that right, or name another store",
              e);
    }
  }

  /** Where the store ends now: a position for {@link #read}. */
  public long end() throws IOException {
    return output.size();
  }

  /**
   * Reads each record as it is stored, from 0 or from an earlier {@link #end}. Line numbers count
   * from there.
   */
  public void read(long from, Consumer<Measurement> each) throws IOException, InterruptedException {
    long end = end();
    if (from != end) {
      // A store that has shrunk was replaced, so all of it is new.
      InputStream in = Channels.newInputStream(input.position(from < end ? from : 0));
      new Scan(path, each, warn).run(new Blocks(in, Blocks.USUAL_SIZE));
    }
  }

  /**
   * Adds records in one write, which is on the disk when this returns. If it fails, it adds none.
   */
  public void append(List<Measurement> records) throws IOException {
    append(records, List.of());
  }

  /** The same, with listings of runs. */
  public void append(List<Measurement> records, List<RunListing> listings) throws IOException {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    List<List<RunListing>> riding = ListingCodec.inLines(listings);
    for (int i = 0; i < Math.max(records.size(), riding.size()); i++) {
      lines.write(
          RecordCodec.line(
              i < records.size() ? records.get(i) : null,
              null,
              i < riding.size() ? riding.get(i) : List.of()));
    }
    write(lines.toByteArray());
  }

  void write(byte[] lines) throws IOException {
    long start = end();
    ByteBuffer bytes = ByteBuffer.allocate(lines.length + 1);
    if (start > 0 && lines.length > 0 && !endsLine(start)) {
      bytes.put((byte) '\n');
    }
    bytes.put(lines).flip();
    try {
      while (bytes.hasRemaining()) {
        output.write(bytes);
      }
      if (Files.isRegularFile(path)) {
        output.force(false);
      }
    } catch (IOException e) {
      // crabbox takes no lock, so a partly written record is cut off again only if nothing has
      // been appended after it.
      if (output.isOpen() && bytes.position() > 0 && end() == start + bytes.position()) {
        output.truncate(start);
      }
      throw new IOException("cannot add to the store " + path + ": " + reason(e), e);
    }
  }

  @Override
  public void close() throws IOException {
    try (mutex) {
      input.close();
    }
  }

  private boolean endsLine(long size) throws IOException {
    ByteBuffer last = ByteBuffer.allocate(1);
    return input.read(last, size - 1) == 1 && last.get(0) == '\n';
  }

  private static FileChannel openToAppend(Path path) throws IOException {
    // This check opens and closes the file, so it must wait until no other thread holds the lock.
    Optional<String> mistake = OtherFiles.problem(path);
    if (mistake.isPresent()) {
      throw new BadInputException(mistake.get());
    }
    Path directory = Disk.privateDirectory(requireNonNull(path.toAbsolutePath().getParent()));
    boolean isNew = !Files.exists(path);
    FileChannel output =
        FileChannel.open(
            path,
            Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    if (isNew) {
      try (FileChannel names = FileChannel.open(directory)) {
        names.force(true);
      } catch (IOException e) {
        // Not every file system can sync a directory. The records themselves are still synced.
      }
    }
    return output;
  }

  private static String reason(Exception error) {
    if (error instanceof AccessDeniedException) {
      return "permission denied";
    } else if (error instanceof FileAlreadyExistsException e) {
      return e.getFile() + " is not a directory";
    } else if (error instanceof FileSystemException e) {
      return requireNonNullElse(e.getReason(), "there can be no such file");
    }
    return requireNonNullElse(error.getMessage(), "interrupted");
  }
}
