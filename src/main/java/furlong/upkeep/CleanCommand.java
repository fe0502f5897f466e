package furlong.upkeep;

import furlong.batch.Batch;
import furlong.batch.BatchCleanup;
import furlong.batch.BatchRunner;
import furlong.batch.DriverFactory;
import furlong.machines.Machines;
import furlong.machines.cloud.LeaseJournal;
import furlong.race.RaceDrivers;
import furlong.suite.SuiteOption;
import furlong.support.command.Action;
import furlong.support.command.Errors;
import furlong.support.input.BadInputException;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Removes what batches left behind. */
@Command(
    name = "clean",
    description = {
      "Remove what stopped batches left behind: work directories, processes, branches, runs and machines.",
      "Running batches, results and journals stay, so a batch can still resume."
    },
    footerHeading = "%nExamples:%n",
    footer = {"  furlong clean --dry-run", "  furlong clean --repo acme/bench"})
public final class CleanCommand implements Action {
  @Option(
      names = "--repo",
      paramLabel = "OWNER/NAME",
      description = "Also look in this repository for branches and runs that no journal names.")
  private @Nullable String repo;

  @Option(
      names = "--expired",
      description = "Also remove other owners' cloud machines that are past their time to live.")
  private boolean expired;

  @Option(names = "--dry-run", description = "Say what would be removed, and remove nothing.")
  private boolean dryRun;

  @Mixin private SuiteOption suiteOption;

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

  /** Removes first what the batches' journals name, and then whatever else each driver finds. */
  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    DriverFactory.SweepRequest request =
        new DriverFactory.SweepRequest(suiteOption.directory(), repo, expired, dryRun);
    List<Step> steps = new ArrayList<>();
    for (String id : Batch.ids(environment)) {
      if (!Batch.isCompleted(environment, id)) {
        steps.add(() -> clean(id, environment));
      }
    }
    for (Path directory : Batch.killedEarly(environment)) {
      steps.add(() -> remove(directory));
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
    return worked ? 0 : FAILED;
  }

  private List<String> remove(Path directory) throws IOException {
    if (!dryRun) {
      Disk.remove(directory);
    }
    return List.of(
        (dryRun ? "Would remove" : "Removed")
            + " the copies of batch "
            + directory.getFileName()
            + ", which never began.");
  }

  private List<String> clean(String id, Environment environment) throws IOException {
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
