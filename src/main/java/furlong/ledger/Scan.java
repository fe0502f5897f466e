package furlong.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.model.Measurement;
import furlong.support.input.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass through a store. Each thread reads a block, parses it, waits for its turn and hands the
 * records over, all while they are in its processor's cache. So the receiver sees them one at a
 * time, in the file's order.
 */
final class Scan {
  /** With more, they only wait for their turns. */
  private static final int MOST_THREADS = 6;

  private static final int MOST_WARNINGS = 100;

  private final Path store;
  private final Consumer<Measurement> each;
  private final Consumer<String> warn;
  private long turn;
  private long lines;
  private long torn;
  private @Nullable Throwable failure;

  Scan(Path store, Consumer<Measurement> each, Consumer<String> warn) {
    this.store = store;
    this.each = each;
    this.warn = warn;
  }

  void run(Blocks blocks) throws IOException, InterruptedException {
    LineBuffer first = new LineBuffer();
    deliver(blocks.fill(first), first.parse());
    if (blocks.hasNext()) {
      for (int i = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors()); i > 1; i--) {
        Thread helper = new Thread(() -> work(blocks, new LineBuffer()), "ledger reader");
        helper.setDaemon(true);
        helper.start();
      }
      work(blocks, first);
    }
    finish(blocks);
  }

  private void work(Blocks blocks, LineBuffer block) {
    try {
      for (long number = blocks.fill(block);
          number >= 0 && deliver(number, block.parse());
          number = blocks.fill(block)) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
      }
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      fail(e);
    }
  }

  /** False if the scan has failed, after which nothing more is handed over. */
  private synchronized boolean deliver(long number, LineBuffer.Parsed block)
      throws InterruptedException {
    if (!awaitTurn(number)) {
      return false;
    }
    for (LineBuffer.Torn cut : block.torn()) {
      long line = lines + cut.line();
      if (++torn <= MOST_WARNINGS) {
        warn.accept(
            store
                + ":"
                + line
                + (cut.glued()
                    ? ": skipped the part of line " + line + " that is"
                    : ": skipped line " + line + ",")
                + " a record that was cut short; delete "
                + (cut.glued() ? "that part" : "it")
                + " to end this warning");
      }
    }
    lines += block.lines();
    if (block.problem() != null) {
      throw new BadInputException(
          store
              + ":"
              + lines
              + ": "
              + block.problem()
              + "; correct line "
              + lines
              + ", which must hold one record");
    }
    block.records().forEach(each);
    turn++;
    notifyAll();
    return true;
  }

  private synchronized boolean awaitTurn(long number) throws InterruptedException {
    try {
      while (failure == null && turn < number) {
        wait();
      }
    } catch (InterruptedException e) {
      fail(e);
      throw e;
    }
    return failure == null;
  }

  private synchronized void fail(Throwable cause) {
    failure = requireNonNullElse(failure, cause);
    notifyAll();
  }

  private void finish(Blocks blocks) throws IOException, InterruptedException {
    // After a failure a helper may be stuck reading a pipe, so the blocks are not asked.
    if (awaitTurn(0) && awaitTurn(blocks.count())) {
      if (torn > MOST_WARNINGS) {
        warn.accept(
            store + ": skipped " + (torn - MOST_WARNINGS) + " more records that were cut short");
      }
    } else if (failure instanceof IOException e) {
      throw e;
    } else if (failure instanceof InterruptedException e) {
      throw e;
    } else if (failure instanceof RuntimeException e) {
      throw e;
    } else {
      throw (Error) requireNonNull(failure);
    }
  }
}
