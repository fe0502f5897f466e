package furlong.history.importing;

import static java.util.Objects.requireNonNullElse;

import furlong.github.GitHubRepository;
import furlong.ledger.Ledger;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.time.Since;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts the history of GitHub Actions in a ledger.
 *
 * @param files saved answers; with none, the API is asked
 * @param repository absent for the checkout's
 * @param since as the user typed it
 */
record HistoryImport(
    List<Path> files,
    @Nullable String repository,
    @Nullable String since,
    @Nullable String workflow) {
  private static final String USUAL_SINCE = "30d";

  ImportReport into(Ledger ledger, Environment environment)
      throws IOException, InterruptedException {
    Instant from =
        Since.parse("--since", requireNonNullElse(since, USUAL_SINCE), environment.pacer().now());
    Tally tally =
        files.isEmpty()
            ? new ApiImport(repository(environment), ledger, environment).run(from, workflow)
            : new FileImport(
                    requireNonNullElse(repository, ""), since == null ? null : from, workflow)
                .run(files, ledger, environment);
    return new ImportReport(tally, ledger.path(), !files.isEmpty());
  }

  private String repository(Environment environment) throws IOException, InterruptedException {
    return repository != null
        ? repository
        : GitHubRepository.nameOf(environment, environment.directory())
            .orElseThrow(
                () ->
                    new BadInputException(
                        "this is no checkout with a remote on GitHub; name a repository with --repo OWNER/NAME, or files to import"));
  }
}
