package furlong.history.importing;

import static java.util.Objects.requireNonNullElse;

import furlong.github.GitHubRepository;
import furlong.ledger.Ledger;
import furlong.ledger.StoreOption;
import furlong.output.ReportOptions;
import furlong.support.command.Action;
import furlong.support.input.BadInputException;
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
      "  furlong import --org acme --max-requests 2500",
      "  furlong import run.json jobs.json.gz"
    })
public final class ImportCommand implements Action {

  @Parameters(
      paramLabel = "FILE",
      description =
          "A saved run, list of runs, list of jobs or workflow_job event; - is standard input.")
  private List<Path> files = new ArrayList<>();

  @Mixin private RemoteOptions remote = new RemoteOptions();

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
    RemoteOptions.Remote from = remote.remote();
    Ledger ledger = store.toWrite(environment);
    Tally tally =
        files.isEmpty() ? fromApi(from, ledger, environment) : fromFiles(from, ledger, environment);
    report.write(new ImportReport(tally, ledger.path(), !files.isEmpty()), environment);
    return 0;
  }

  private Tally fromFiles(RemoteOptions.Remote from, Ledger ledger, Environment environment)
      throws IOException, InterruptedException {
    if (from.organisation() != null || from.mostRequests() != null) {
      throw new BadInputException(
          "--org and --max-requests are for the API; leave them out, or else the files");
    }
    return new FileImport(
            requireNonNullElse(from.repository(), ""),
            since == null ? null : Since.parse("--since", since, environment.pacer().now()),
            workflow)
        .run(files, ledger, environment);
  }

  private Tally fromApi(RemoteOptions.Remote from, Ledger ledger, Environment environment)
      throws IOException, InterruptedException {
    String organisation = from.organisation();
    if (organisation != null && workflow != null) {
      throw new BadInputException(
          "--workflow names a workflow of one repository; give --repo in place of --org");
    }
    String name =
        organisation != null
            ? organisation
            : from.repository() != null
                ? from.repository()
                : GitHubRepository.nameOf(environment, environment.directory())
                    .orElseThrow(
                        () ->
                            new BadInputException(
                                "this is no checkout with a remote on GitHub; name a repository with --repo OWNER/NAME, or files to import"));
    RemoteImport api = new RemoteImport(requireNonNullElse(since, ""), environment);
    api.server().allowance().limitTo(requireNonNullElse(from.mostRequests(), Long.MAX_VALUE));
    if (organisation == null) {
      api.repository(name, workflow, ledger);
    } else {
      ledger.checkWritable();
      api.members(api.membersOf(organisation), ledger);
    }
    return api.tally();
  }
}
