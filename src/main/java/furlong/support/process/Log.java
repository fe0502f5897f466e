package furlong.support.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A command's output on disk, with secrets masked: its beginning and its end, so that gigabytes of
 * it cannot fill the disk.
 */
public final class Log extends OutputStream {
  private static final int HEAD_BYTES = 16 << 20;
  private static final int TAIL_BYTES = 64 << 10;

  /** A secret may arrive in pieces, so this much of an unfinished line is held back. */
  private static final int LONGEST_SECRET = 8 << 10;

  private final Path file;
  private final OutputStream out;
  private final Secrets secrets;
  private final StringBuilder unfinished = new StringBuilder();
  private final byte[] ring = new byte[TAIL_BYTES + LONGEST_SECRET];
  private long size;
  private long inHead;
  private boolean closed;

  public Log(Path file, Environment environment) throws IOException {
    this(file, Secrets.of(environment));
  }

  public Log(Path file, Secrets secrets) throws IOException {
    this.file = file;
    this.secrets = secrets.inBytes();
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
    if (size < HEAD_BYTES) {
      storeFinished(new String(bytes, offset, length, ISO_8859_1));
      inHead = size + length - unfinished.length();
    }
    for (int done = 0; done < length; ) {
      int at = (int) (size % ring.length);
      int step = Math.min(length - done, ring.length - at);
      System.arraycopy(bytes, offset + done, ring, at, step);
      done += step;
      size += step;
    }
  }

  /** The last lines, for showing beside a failure. */
  public synchronized List<String> tail(int lines) {
    List<String> all = new String(last(size).getBytes(ISO_8859_1), UTF_8).lines().toList();
    return all.subList(Math.max(0, all.size() - lines), all.size());
  }

  @Override
  public synchronized void close() throws IOException {
    if (!closed && size < HEAD_BYTES) {
      store(secrets.hide(unfinished.toString()));
    } else if (!closed) {
      long rest = size - inHead;
      store(rest > TAIL_BYTES ? "\n[about " + (rest - TAIL_BYTES) + " bytes left out]\n" : "");
      store(last(rest));
    }
    closed = true;
    out.close();
  }

  private void storeFinished(String piece) {
    int end = piece.lastIndexOf('\n') + 1;
    if (end > 0) {
      store(secrets.hide(unfinished + piece.substring(0, end)));
      unfinished.setLength(0);
    }
    unfinished.append(piece, end, piece.length());
    if (unfinished.length() > TAIL_BYTES) {
      String hidden = secrets.hide(unfinished.toString());
      int kept = Math.max(0, hidden.length() - LONGEST_SECRET);
      store(hidden.substring(0, kept));
      unfinished.replace(0, unfinished.length(), hidden.substring(kept));
    }
  }

  private void store(String bytes) {
    try {
      out.write(bytes.getBytes(ISO_8859_1));
    } catch (IOException full) {
      // A log that cannot be kept must not break the pipe of the command being measured; the tail
      // still shows.
    }
  }

  /**
   * The last {@code wanted} bytes of output, as far as the tail holds them. The text is masked
   * before it is cut, because half a secret would not be recognised.
   */
  private String last(long wanted) {
    byte[] bytes = new byte[(int) Math.min(wanted, ring.length)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = ring[(int) ((size - bytes.length + i) % ring.length)];
    }
    String hidden = secrets.hide(new String(bytes, ISO_8859_1));
    return hidden.substring(Math.max(0, hidden.length() - TAIL_BYTES));
  }
}
