package furlong.support.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A command's output on disk: its beginning and its end, so that gigabytes of it cannot fill the
 * disk.
 */
public final class Log extends OutputStream {
  private static final int HEAD_BYTES = 16 << 20;
  private static final int TAIL_BYTES = 64 << 10;

  private final Path file;
  private final OutputStream out;
  private final byte[] ring = new byte[TAIL_BYTES];
  private long size;
  private boolean closed;

  public Log(Path file) throws IOException {
    this.file = file;
    Files.createDirectories(file.toAbsolutePath().resolve("..").normalize());
    this.out = Files.newOutputStream(file);
  }

  public Path file() {
    return file;
  }

  /** Adds a line of Furlong's own, such as the command that follows. */
  public void println(String line) {
    byte[] bytes = (line + "\n").getBytes(UTF_8);
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    store(bytes, offset, (int) Math.max(0, Math.min(length, HEAD_BYTES - size)));
    for (int done = 0; done < length; ) {
      int at = (int) (size % TAIL_BYTES);
      int step = Math.min(length - done, TAIL_BYTES - at);
      System.arraycopy(bytes, offset + done, ring, at, step);
      done += step;
      size += step;
    }
  }

  /** The last lines, for showing beside a failure. */
  public synchronized List<String> tail(int lines) {
    List<String> all = new String(last((int) Math.min(size, TAIL_BYTES)), UTF_8).lines().toList();
    return all.subList(Math.max(0, all.size() - lines), all.size());
  }

  @Override
  public synchronized void close() throws IOException {
    if (!closed && size > HEAD_BYTES) {
      byte[] end = last((int) Math.min(size - HEAD_BYTES, TAIL_BYTES));
      byte[] gap =
          ("\n[" + (size - HEAD_BYTES - end.length) + " bytes left out]\n").getBytes(UTF_8);
      store(gap, 0, gap.length);
      store(end, 0, end.length);
    }
    closed = true;
    out.close();
  }

  private void store(byte[] bytes, int offset, int length) {
    try {
      out.write(bytes, offset, length);
    } catch (IOException full) {
      // A log that cannot be kept must not break the pipe of the command being measured; the tail
      // still shows.
    }
  }

  private byte[] last(int count) {
    byte[] bytes = new byte[count];
    for (int i = 0; i < count; i++) {
      bytes[i] = ring[(int) ((size - count + i) % TAIL_BYTES)];
    }
    return bytes;
  }
}
