package furlong.machines.shell;

import static java.util.Objects.requireNonNull;

import furlong.support.process.Disk;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The sole right to a machine among this user's Furlong processes. The lock's file names the
 * attempt that holds it, so that the next holder can clear up after one that was killed.
 */
final class MachineLock implements AutoCloseable {
  /** Closing any channel to a file drops the whole process's lock, so only one may be open. */
  private static final Map<Path, Semaphore> IN_THIS_PROCESS = new ConcurrentHashMap<>();

  private static final long RETRY_MILLIS = 50;

  private final Semaphore permit;
  private final RandomAccessFile file;

  private MachineLock(Semaphore permit, RandomAccessFile file) {
    this.permit = permit;
    this.file = file;
  }

  /** Waits for the turn; {@code onWait} runs once if somebody else has it. */
  static MachineLock take(Path lock, Runnable onWait) throws IOException, InterruptedException {
    MachineLock turn = tryTake(lock);
    if (turn == null) {
      onWait.run();
    }
    while (turn == null) {
      Thread.sleep(RETRY_MILLIS);
      turn = tryTake(lock);
    }
    return turn;
  }

  static @Nullable MachineLock tryTake(Path lock) throws IOException {
    Disk.privateDirectory(requireNonNull(lock.getParent()));
    Semaphore permit = IN_THIS_PROCESS.computeIfAbsent(lock, path -> new Semaphore(1));
    if (!permit.tryAcquire()) {
      return null;
    }
    RandomAccessFile file = null;
    boolean locked = false;
    try {
      file = new RandomAccessFile(lock.toFile(), "rw");
      locked = file.getChannel().tryLock() != null;
      return locked ? new MachineLock(permit, file) : null;
    } finally {
      if (!locked) {
        if (file != null) {
          file.close();
        }
        permit.release();
      }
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
    try {
      file.close();
    } finally {
      permit.release();
    }
  }
}
