package furlong.upkeep;

import furlong.batch.DriverFactory;
import furlong.suite.SuiteOption;
import furlong.support.command.Action;
import furlong.support.process.Environment;
import java.io.IOException;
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

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    return new Cleaner(environment)
            .clean(new DriverFactory.SweepRequest(suiteOption.directory(), repo, expired, dryRun))
        ? 0
        : FAILED;
  }
}
