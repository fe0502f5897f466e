package furlong.history.importing;

import furlong.ledger.StoreOption;
import furlong.output.ReportOptions;
import furlong.support.command.Action;
import furlong.support.process.Environment;
import furlong.support.time.Since;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Puts the history of GitHub Actions in the ledger. */
@Command(
    name = "import",
    sortOptions = false,
    description =
        "Put finished GitHub Actions jobs in the ledger, from the API or from saved answers. No job is added twice.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong import",
      "  furlong import --repo acme/shop --since 90d --workflow ci.yml",
      "  furlong import run.json jobs.json"
    })
public final class ImportCommand implements Action {

  @Parameters(
      paramLabel = "FILE",
      description =
          "A saved run, list of runs, list of jobs or workflow_job event; - is standard input.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--repo",
      paramLabel = "OWNER/NAME",
      description = "Default: the checkout's origin.")
  private @Nullable String repo;

  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description =
          "How far back, "
              + Since.SPELLINGS
              + ". Default: 30d for the API; files are imported whole.")
  private @Nullable String since;

  @Option(
      names = "--workflow",
      paramLabel = "W",
      description = "Only this workflow, by its file or its name.")
  private @Nullable String workflow;

  @Mixin private StoreOption store;
  @Mixin private ReportOptions report;

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    report.check(environment);
    report.write(
        new HistoryImport(files, repo, since, workflow)
            .into(store.toWrite(environment), environment),
        environment);
    return 0;
  }
}
