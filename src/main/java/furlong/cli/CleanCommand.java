package furlong.cli;

import furlong.engine.Batch;
import furlong.engine.BatchCleanup;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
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
final class CleanCommand implements Action {
  @Option(
      names = "--repo",
      paramLabel = "OWNER/NAME",
      description = "Also look in this repository for branches and runs that no journal names.")
  private @Nullable String repo;

  @Option(names = "--dry-run", description = "Say what would be removed, and remove nothing.")
  private boolean dryRun;

  @Mixin private SuiteOption suiteOption;

  @FunctionalInterface
  private interface Sweep {
    List<String> run() throws IOException, InterruptedException;
  }

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    Predicate<String> live = id -> Batch.isLive(environment, id);
    List<Sweep> sweeps = new ArrayList<>();
    for (String id : Batch.ids(environment)) {
      if (!Batch.isCompleted(environment, id)) {
        sweeps.add(() -> clean(id, environment));
      }
    }
    sweeps.add(() -> ShellWiring.sweep(environment, suiteOption.arms(environment), live, dryRun));
    sweeps.add(() -> GitHubWiring.sweep(environment, repo, live, dryRun));
    int removed = 0;
    int code = 0;
    for (Sweep sweep : sweeps) {
      try {
        List<String> lines = sweep.run();
        lines.forEach(environment.out()::println);
        removed += lines.size();
      } catch (IOException | BadInputException | UncheckedIOException e) {
        // One provider's trouble must not leave another's machine running.
        code = Errors.report(e, environment);
      }
    }
    if (removed == 0 && code == 0) {
      environment.out().println("Nothing was left behind.");
    }
    return code;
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
      if (!dryRun && !new BatchRunner(batch, null, environment).tearDown(Map.of())) {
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
