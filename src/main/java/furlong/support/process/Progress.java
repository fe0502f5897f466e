package furlong.support.process;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * Progress on stderr: a bar with the time left on a terminal, plain lines on a pipe. Any thread may
 * call.
 */
public final class Progress implements AutoCloseable {
  private static final String ERASE_LINE = "\r\033[K";

  private final Environment environment;
  private final Secrets secrets;
  private final Object screen = new Object();
  private final @Nullable ProgressBar bar;
  private String drawn = "";
  private long done;
  private long total;

  /** Progress through {@code total} steps, {@code done} of which were taken before now. */
  public Progress(
      Environment environment,
      Secrets secrets,
      String task,
      long done,
      long total,
      boolean withBar) {
    this.secrets = secrets;
    this.environment = environment;
    this.done = done;
    this.total = total;
    Streams.Terminal terminal = environment.streams().terminal();
    boolean drawable =
        withBar && terminal.err() && !environment.variable("TERM").orElse("").equals("dumb");
    this.bar =
        !drawable
            ? null
            : new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(total)
                .startsFrom(done, Duration.ZERO)
                .setStyle(ProgressBarStyle.ASCII)
                .continuousUpdate()
                .setConsumer(
                    new DelegatingProgressBarConsumer(
                        this::draw, Math.min(100, requireNonNullElse(terminal.columns(), 80) - 1)))
                .build();
  }

  public Progress(Environment environment, String task, long done, long total, boolean withBar) {
    this(environment, Secrets.of(environment), task, done, total, withBar);
  }

  public Progress(Environment environment, String task, long total) {
    this(environment, task, 0, total, true);
  }

  /** Counts a step. The line shows on a pipe, and above a bar only if it is {@code notable}. */
  public synchronized void step(String line, boolean notable) {
    done++;
    if (bar != null) {
      bar.stepTo(done);
    }
    if (bar == null || notable) {
      say("[" + done + "/" + total + "] " + line);
    }
  }

  /** Changes the number of steps, as when a cell stops early. */
  public synchronized void total(long steps) {
    total = steps;
    if (bar != null) {
      bar.maxHint(steps);
    }
  }

  /**
   * Shows text above the bar, without credentials or control characters, as it may come from a
   * command's log.
   */
  public void say(String text) {
    String plain = secrets.hide(text).replaceAll("\033\\[[0-9;?]*[A-Za-z]|[\\p{Cc}&&[^\n\t]]", "");
    synchronized (screen) {
      environment.err().print((drawn.isEmpty() ? "" : ERASE_LINE) + plain + "\n" + drawn);
      environment.err().flush();
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      draw("");
    }
  }

  private void draw(String line) {
    synchronized (screen) {
      drawn = line.strip();
      environment.err().print(ERASE_LINE + drawn);
      environment.err().flush();
    }
  }
}
