package furlong.machines.shell;

import static java.util.Objects.requireNonNull;

import furlong.batch.Waiting;
import furlong.support.process.Disk;
import furlong.support.process.FileMutex;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The sole right to a machine among this user's Furlong processes. The lock's file names the
 * attempt that holds it, so that the next holder can clear up after one that was killed.
 */
final class MachineLock implements AutoCloseable {

  private static final Duration RETRY = Duration.ofMillis(50);

  private final FileMutex mutex;

  /** Unlike the mutex's channel, this kind of file survives the interrupt that Ctrl-C brings. */
  private final RandomAccessFile file;

  private MachineLock(FileMutex mutex, RandomAccessFile file) {
    this.mutex = mutex;
    this.file = file;
  }

  /** Waits for the turn on the machine of that name. */
  static MachineLock take(Path lock, String machine, Waiting waiting)
      throws IOException, InterruptedException {
    MachineLock machineLock = tryTake(lock);
    while (machineLock == null) {
      waiting.pause(machine, RETRY);
      machineLock = tryTake(lock);
    }
    return machineLock;
  }

  static @Nullable MachineLock tryTake(Path lock) throws IOException {
    Disk.privateDirectory(requireNonNull(lock.getParent()));
    FileMutex mutex = FileMutex.tryLock(lock);
    if (mutex == null) {
      return null;
    }
    try {
      return new MachineLock(mutex, new RandomAccessFile(lock.toFile(), "rw"));
    } catch (IOException e) {
      mutex.close();
      throw e;
    }
  }

  /** The key of an attempt that held the turn and never tidied up. */
  Optional<String> abandonedBy() throws IOException {
    file.seek(0);
    return Optional.ofNullable(file.readLine()).filter(key -> key.matches("[a-z0-9-]+"));
  }

  /** Names the holder; the empty text says that nothing is left to clear up. */
  void sign(String key) throws IOException {
    file.setLength(0);
    file.writeBytes(key);
  }

  @Override
  public void close() throws IOException {
    try (mutex) {
      file.close();
    }
  }
}
