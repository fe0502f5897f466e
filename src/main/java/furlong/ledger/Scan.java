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
 * Reads a whole store on several threads, and hands its records to one receiver, one at a time and
 * in the file's order.
 *
 * <p>{@link Blocks} cuts the file into numbered blocks of whole lines. Each thread fills its own
 * {@link LineBuffer} with the next block and parses it. It then waits until all earlier blocks have
 * been delivered, and delivers its own while the records are still in its processor's cache. For
 * example, if thread B parses block 1 before thread A has parsed block 0, B waits for A, and then
 * adds A's count of lines to its own line numbers.
 *
 * <p>Within a block, {@link RecordCodec} turns each line into a measurement, through a {@link
 * Cursor} that checks every value's type. One parser runs from line to line until a line is not
 * exactly one valid record, and that line is then read by itself:
 *
 * <pre>
 * {"schemaVersion":1,...}                      a record
 * {"schemaVersion":1,"tim                      cut short by a crash: skipped with a warning
 * {"schemaVersion":1,"t{"schemaVersion":1,...} joined by cat: a warning, and the whole record is read
 * {"schemaVersion":2,...}                      invalid: the scan stops, and names the line
 * </pre>
 */
final class Scan {
  /**
   * Blocks are delivered one at a time, so more threads than this would only wait for their turns.
   */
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

  /**
   * Waits for the block's turn and hands over its records. Gives false if the scan has failed,
   * after which nothing more is handed over.
   */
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
    block.records().stream().filter(RecordCodec::isTiming).forEach(each);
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
    // After a failure a helper may be stuck reading a pipe while it holds the lock of the
    // blocks, so their count is asked for only if nothing failed.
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
