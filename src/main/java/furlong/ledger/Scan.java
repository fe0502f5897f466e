package furlong.ledger;

import furlong.observation.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/**
 * One pass through a store: blocks are parsed on several threads, and their records handed over in
 * order on the caller's.
 */
final class Scan {
  /** The caller's thread cannot keep up with more. */
  private static final int MOST_THREADS = 6;

  private static final int MOST_WARNINGS = 100;

  private final Path store;
  private final Consumer<TimingRecord> each;
  private final Consumer<String> warn;
  private long lines;
  private long torn;

  Scan(Path store, Consumer<TimingRecord> each, Consumer<String> warn) {
    this.store = store;
    this.each = each;
    this.warn = warn;
  }

  void run(Blocks blocks) throws IOException, InterruptedException {
    deliver(blocks.next().parse());
    if (blocks.hasNext()) {
      inParallel(blocks);
    }
    if (torn > MOST_WARNINGS) {
      warn.accept(
          store + ": skipped " + (torn - MOST_WARNINGS) + " more records that were cut short");
    }
  }

  private void inParallel(Blocks blocks) throws IOException, InterruptedException {
    int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
    ExecutorService parsers = Executors.newFixedThreadPool(threads);
    Deque<Future<Block.Parsed>> pending = new ArrayDeque<>();
    try {
      while (blocks.hasNext() || !pending.isEmpty()) {
        while (blocks.hasNext() && pending.size() < 4 * threads) {
          pending.add(parsers.submit(blocks.next()::parse));
        }
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        deliver(pending.remove().get());
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException(e.getCause());
    } finally {
      parsers.shutdownNow();
    }
  }

  private void deliver(Block.Parsed block) {
    for (int line : block.torn()) {
      if (++torn <= MOST_WARNINGS) {
        warn.accept(
            store
                + ":"
                + (lines + line)
                + ": skipped line "
                + (lines + line)
                + ", a record that was cut short; delete it to end this warning");
      }
    }
    lines += block.lines();
    if (block.problem() != null) {
      throw new BadInputException(
          store + ":" + lines + ": " + block.problem() + "; correct or delete line " + lines);
    }
    block.records().forEach(each);
  }
}
