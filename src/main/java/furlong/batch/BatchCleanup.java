package furlong.batch;

import static java.util.Objects.requireNonNullElse;

import furlong.batch.journal.Event;
import furlong.support.process.Disk;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stops and removes all that a batch holds. The clean-up goes on past a failure, so that one fault
 * leaves nothing else behind.
 */
public final class BatchCleanup {
  private final Batch batch;
  private final Drivers drivers;
  private final List<String> failures = new ArrayList<>();

  @FunctionalInterface
  private interface Step {
    void run() throws IOException, InterruptedException;
  }

  private BatchCleanup(Batch batch, Drivers drivers) {
    this.batch = batch;
    this.drivers = drivers;
  }

  /**
   * Cancels what is in flight and releases everything. The journal stays, so the batch can still
   * resume.
   *
   * @param known the keys that these drivers started or found, with their ages; others are looked
   *     for first
   * @return what could not be done; empty if nothing is left
   */
  static List<String> run(Batch batch, Drivers drivers, Map<String, Duration> known) {
    BatchCleanup cleanup = new BatchCleanup(batch, drivers);
    for (String key : batch.journalState().unsettled()) {
      if (batch.journalState().unreleased().contains(key)) {
        cleanup.cancel(batch.attempt(key), known.get(key));
      }
    }
    batch.journalState().unreleased().forEach(key -> cleanup.release(batch.attempt(key)));
    drivers.all().forEach(driver -> cleanup.attempt(driver::close));
    if (cleanup.failures.isEmpty()) {
      cleanup.attempt(
          () -> {
            Disk.remove(batch.scratch());
            batch.write(new Event.Tidied());
          });
    }
    return cleanup.failures.stream().distinct().toList();
  }

  /** Whether an earlier process left work in flight or on disk. */
  public static boolean isNeeded(Batch batch) {
    return !batch.journalState().isTidy();
  }

  private void cancel(Attempt attempt, @Nullable Duration age) {
    Driver driver = drivers.of(attempt.arm());
    attempt(
        () ->
            batch.write(
                new Event.Cancelled(
                    attempt.key(),
                    age == null ? BigDecimal.ZERO : Budget.accrued(driver, attempt, age))));
    attempt(
        () -> {
          if (age != null || driver.find(attempt)) {
            driver.cancel(attempt);
          }
        });
  }

  private void release(Attempt attempt) {
    attempt(
        () -> {
          drivers.of(attempt.arm()).release(attempt);
          if (failures.isEmpty()) {
            batch.write(new Event.Released(attempt.key()));
          }
        });
  }

  /**
   * Runs a step and notes its failure. A step that Ctrl-C interrupts is run again, because it could
   * otherwise leave a machine running.
   */
  private void attempt(Step step) {
    try {
      try {
        step.run();
      } catch (InterruptedException e) {
        step.run();
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      failures.add(requireNonNullElse(e.getMessage(), e.toString()));
    }
  }
}
