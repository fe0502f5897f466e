package furlong.history.importing;

import furlong.github.Allowance;
import furlong.github.GitHubServer;
import furlong.ledger.Ledger;
import furlong.model.Stretch;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.time.Since;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the history of a repository or an organisation in a ledger, from the API. */
public final class RemoteImport {
  private static final String USUAL_SINCE = "30d";

  private final Environment environment;
  private final String since;
  private final ImportProgress progress;
  private final GitHubServer server;
  private final Tally tally = new Tally();

  /**
   * Finds the token, and sends nothing yet.
   *
   * @param since as the user typed it; empty for a month
   */
  public RemoteImport(String since, Environment environment)
      throws IOException, InterruptedException {
    this.environment = environment;
    this.since = since.isBlank() ? USUAL_SINCE : since;
    Since.parse("--since", this.since, environment.pacer().now());
    this.progress = new ImportProgress(environment);
    this.server = new GitHubServer(environment, progress::say);
  }

  public GitHubServer server() {
    return server;
  }

  /** Imports one workflow's runs, or those of all. */
  public void repository(String name, @Nullable String workflow, Ledger ledger)
      throws IOException, InterruptedException {
    ApiImport api = new ApiImport(server, new Importer(ledger, tally), tally, progress);
    try {
      api.add(name);
    } catch (Allowance.SpentException e) {
      tally.unlisted.add(name);
    }
    run(api, workflow);
  }

  /** Imports repositories that an organisation has listed. */
  public void members(List<GitHubServer.Member> members, Ledger ledger)
      throws IOException, InterruptedException {
    ApiImport api = new ApiImport(server, new Importer(ledger, tally), tally, progress);
    members.forEach(api::add);
    run(api, null);
  }

  /** The organisation's repositories, less those that were archived before the time to import. */
  public List<GitHubServer.Member> membersOf(String organisation)
      throws IOException, InterruptedException {
    try {
      return server.repositoriesOf(organisation).stream()
          .filter(member -> member.frozenAt() == null || member.frozenAt().isAfter(window().from()))
          .toList();
    } catch (Allowance.SpentException e) {
      throw new BadInputException(
          "the requests ran out before the repositories of "
              + organisation
              + " were listed; give a larger --max-requests, or wait for GitHub's hourly quota",
          e);
    }
  }

  /**
   * Warns of the repositories that could not be listed in full, and gives the number of those that
   * were not listed at all.
   */
  public int warnOfUnlisted() {
    ImportReport.unlisted(tally).forEach(caveat -> progress.say("warning: " + caveat));
    return tally.unlisted.size();
  }

  Tally tally() {
    return tally;
  }

  private void run(ApiImport api, @Nullable String workflow)
      throws IOException, InterruptedException {
    try (progress) {
      api.run(window(), workflow);
    } catch (IOException | InterruptedException | BadInputException e) {
      environment
          .err()
          .println(
              "The "
                  + tally.imported
                  + " jobs imported so far are in the ledger, and can be used; the same command goes on from there.");
      throw e;
    }
    tally.requests = server.allowance().sent();
    tally.atReserve = server.allowance().isAtReserve();
  }

  /** It goes by GitHub's clock, which dates the runs. This machine's may be days off. */
  private Stretch window() {
    Instant now = server.now().truncatedTo(ChronoUnit.SECONDS);
    Instant from = Since.parse("--since", since, now).truncatedTo(ChronoUnit.SECONDS);
    return new Stretch(from.isBefore(Instant.EPOCH) ? Instant.EPOCH : from, now);
  }
}
