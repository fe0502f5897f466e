package furlong.upkeep;

import furlong.batch.Batch;
import furlong.batch.BatchCleanup;
import furlong.batch.BatchRunner;
import furlong.batch.DriverFactory;
import furlong.machines.Machines;
import furlong.machines.cloud.LeaseJournal;
import furlong.race.RaceDrivers;
import furlong.support.command.Errors;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Removes what batches left behind: first what their journals name, then what each driver finds.
 */
public record Cleaner(Environment environment) {

  @FunctionalInterface
  private interface Step {
    List<String> run() throws IOException, InterruptedException;
  }

  /** Warns of each leased machine that may still be running. */
  public static void warnOfOpenLeases(Environment environment) {
    try {
      for (String warning : new LeaseJournal(environment).warnings()) {
        environment.err().println(warning);
      }
    } catch (IOException e) {
      environment.err().println("warning: a lease may still be open: " + e.getMessage());
    }
  }

  /** Says what it removes as it goes, and tells whether all of it worked. */
  boolean clean(DriverFactory.SweepRequest request) throws IOException, InterruptedException {
    List<Step> steps = new ArrayList<>();
    for (String id : Batch.ids(environment)) {
      if (!Batch.isCompleted(environment, id)) {
        steps.add(() -> clean(id, request.dryRun()));
      }
    }
    for (DriverFactory driver : Machines.drivers(environment)) {
      steps.add(() -> driver.sweep(request, id -> Batch.isLive(environment, id)));
    }
    int removed = 0;
    boolean worked = true;
    for (Step step : steps) {
      try {
        List<String> lines = step.run();
        lines.forEach(environment.out()::println);
        removed += lines.size();
      } catch (IOException | BadInputException | UncheckedIOException e) {
        // One provider's trouble must not leave another's machine running.
        Errors.print(e, environment);
        worked = false;
      }
    }
    if (removed == 0 && worked) {
      environment.out().println("Nothing was left behind.");
    }
    return worked;
  }

  private List<String> clean(String id, boolean dryRun) throws IOException {
    Optional<Batch> idle = Batch.open(environment, id);
    if (idle.isEmpty()) {
      environment.err().println("Batch " + id + " is running, and is left alone.");
      return List.of();
    }
    try (Batch batch = idle.get()) {
      if (!BatchCleanup.isNeeded(batch)) {
        return List.of();
      }
      if (!dryRun
          && !new BatchRunner(batch, null, RaceDrivers.all(environment), environment)
              .tearDown(Map.of())) {
        throw new BadInputException("batch " + id + " is not cleaned up");
      }
      return List.of(
          (dryRun ? "Would remove" : "Removed")
              + " what batch "
              + id
              + " held. To finish that batch: furlong resume "
              + id);
    }
  }
}
