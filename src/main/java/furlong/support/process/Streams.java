package furlong.support.process;

import java.io.InputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a run of Furlong reads and writes. Results go to {@code out}; progress and warnings to
 * {@code err}.
 *
 * @param standard whether these are the process's own streams, which a child can inherit
 * @param terminal which of them a person is at
 */
public record Streams(
    InputStream in, PrintStream out, PrintStream err, boolean standard, Terminal terminal) {
  /** Which streams are a terminal, and its width in columns if that is known. */
  public record Terminal(boolean in, boolean out, boolean err, @Nullable Integer columns) {
    public static final Terminal NONE = new Terminal(false, false, false, null);
  }
}
