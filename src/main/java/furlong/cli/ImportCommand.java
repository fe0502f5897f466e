package furlong.cli;

import static java.util.Objects.requireNonNullElse;

import furlong.github.api.GitHubRepository;
import furlong.github.history.ApiImport;
import furlong.github.history.FileImport;
import furlong.github.history.Tally;
import furlong.report.ImportReport;
import furlong.store.ledger.Ledger;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.time.Since;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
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
final class ImportCommand implements Action {
  private static final String USUAL_SINCE = "30d";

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
    Ledger ledger = store.toWrite(environment);
    Instant now = environment.pacer().now();
    Tally tally;
    if (files.isEmpty()) {
      Instant from = Since.parse("--since", requireNonNullElse(since, USUAL_SINCE), now);
      tally = new ApiImport(repository(environment), ledger, environment).run(from, workflow);
    } else {
      tally =
          new FileImport(
                  requireNonNullElse(repo, ""),
                  since == null ? null : Since.parse("--since", since, now),
                  workflow)
              .run(files, ledger, environment);
    }
    report.write(new ImportReport(tally, ledger.path(), !files.isEmpty()), environment);
    return 0;
  }

  private String repository(Environment environment) throws IOException, InterruptedException {
    return repo != null
        ? repo
        : GitHubRepository.nameOf(environment, environment.directory())
            .orElseThrow(
                () ->
                    new BadInputException(
                        "this is no checkout with a remote on GitHub; name a repository with --repo OWNER/NAME, or files to import"));
  }
}
