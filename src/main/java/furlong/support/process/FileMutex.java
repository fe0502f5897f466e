package furlong.support.process;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * An exclusive lock on a file, held against other processes and other threads alike. The system
 * drops it when its process ends, however that ends.
 *
 * <p>A POSIX lock belongs to the whole process, and is lost when the process closes <em>any</em>
 * descriptor of the file. A thread that opened the file only to find it locked would release it for
 * everyone. So threads first take turns in memory, and only the one whose turn it is opens the
 * file. The holder may open the file again, but must not close it until it is done with the lock.
 */
public final class FileMutex implements Closeable {
  private static final Map<String, Semaphore> TURNS = new ConcurrentHashMap<>();

  private final Semaphore turn;
  private final FileChannel channel;
  private final AtomicBoolean closed = new AtomicBoolean();

  private FileMutex(Semaphore turn, FileChannel channel) {
    this.turn = turn;
    this.channel = channel;
  }

  /** Takes the lock, or gives null if it is held. A missing file is made. */
  public static @Nullable FileMutex tryLock(Path file) throws IOException {
    Semaphore turn = turnOf(file);
    return turn.tryAcquire() ? openAndLock(turn, () -> open(file), false) : null;
  }

  /** Waits for the lock. A missing file is made. */
  public static FileMutex lock(Path file) throws IOException, InterruptedException {
    return lock(file, () -> open(file));
  }

  /**
   * Waits for the lock. The opener runs while no other thread holds it, and must open the file for
   * writing.
   */
  public static FileMutex lock(Path file, IOSupplier<FileChannel> opener)
      throws IOException, InterruptedException {
    Semaphore turn = turnOf(file);
    turn.acquire();
    return requireNonNull(openAndLock(turn, opener, true));
  }

  public FileChannel channel() {
    return channel;
  }

  @Override
  public void close() throws IOException {
    if (!closed.getAndSet(true)) {
      try {
        channel.close();
      } finally {
        turn.release();
      }
    }
  }

  private static @Nullable FileMutex openAndLock(
      Semaphore turn, IOSupplier<FileChannel> opener, boolean wait) throws IOException {
    FileChannel channel = null;
    FileMutex held = null;
    try {
      channel = opener.get();
      if ((wait ? channel.lock() : channel.tryLock()) != null) {
        held = new FileMutex(turn, channel);
      }
      return held;
    } finally {
      if (held == null) {
        IOUtils.closeQuietly(channel);
        turn.release();
      }
    }
  }

  private static Semaphore turnOf(Path file) throws IOException {
    return TURNS.computeIfAbsent(file.toFile().getCanonicalPath(), path -> new Semaphore(1));
  }

  private static FileChannel open(Path file) throws IOException {
    return FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }
}
