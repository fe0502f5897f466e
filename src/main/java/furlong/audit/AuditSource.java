package furlong.audit;

import static java.util.Objects.requireNonNullElse;

import furlong.git.Checkout;
import furlong.github.GitHubRepository;
import furlong.github.GitHubServer;
import furlong.history.OwnHistory;
import furlong.history.RemoteHistories;
import furlong.history.analysis.Billing;
import furlong.history.analysis.Clone;
import furlong.history.analysis.History;
import furlong.history.analysis.HistoryCollector;
import furlong.history.analysis.PastWorkflow;
import furlong.history.importing.RemoteImport;
import furlong.history.importing.RemoteOptions;
import furlong.ledger.Ledger;
import furlong.model.Filter;
import furlong.output.Units;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the history to audit. Where the ledger knows nothing of a repository, it imports a sample
 * first, so that a first answer takes one command.
 *
 * @param mayImport false for a patch, which must come from the history of the audit that named it
 */
record AuditSource(
    Ledger ledger,
    Filter filter,
    RemoteOptions.Remote remote,
    boolean mayImport,
    Billing billing,
    BinaryOperator<String> alias,
    Environment environment) {
  /**
   * A repository's sample gets this many requests, which take about two minutes and leave an
   * Actions token a fifth of its quota.
   */
  private static final long REQUESTS = 800;

  /** An organisation gets this many requests for each repository, on top of a fixed number. */
  private static final long REQUESTS_A_MEMBER = 10;

  private static final long REQUESTS_OF_AN_ORGANISATION = 500;

  /** Without a checkout, this share of the requests is kept for the workflow files. */
  private static final double FOR_FILES = 0.1;

  /**
   * What was found.
   *
   * @param histories one, unless they are an organisation's
   * @param checkout absent unless the history is of its repository
   * @param otherRepositories how many of the ledger's were left out, for being another's than the
   *     checkout's
   */
  record Found(
      List<History> histories,
      @Nullable Checkout checkout,
      int otherRepositories,
      List<String> caveats) {}

  Found read() throws IOException, InterruptedException {
    String organisation = remote.organisation();
    String named = remote.repository();
    if (organisation != null) {
      return ofOrganisation(organisation);
    } else if (named != null
        && !named.equalsIgnoreCase(
            GitHubRepository.nameOf(environment, environment.directory()).orElse(""))) {
      return ofRepository(named);
    }
    OwnHistory.Request request = new OwnHistory.Request(ledger, filter, billing, true, null, alias);
    OwnHistory own = OwnHistory.read(request, environment);
    // Jobs that were saved without the name of their repository may well be this one's.
    boolean known =
        own.checkout() != null
            || own.history().workflows().stream().anyMatch(PastWorkflow::isOfUnknownRepository);
    String name =
        isWanted(known)
            ? GitHubRepository.nameOf(environment, environment.directory()).orElse(null)
            : null;
    RemoteImport api =
        name == null ? null : connect(named != null || remote.mostRequests() != null);
    if (name != null && api != null) {
      sample(api, name, 0);
      own = OwnHistory.read(request, environment);
      if (own.checkout() == null) {
        return nothing(name);
      }
    }
    return new Found(List.of(own.history()), own.checkout(), own.otherRepositories(), List.of());
  }

  private Found ofRepository(String name) throws IOException, InterruptedException {
    RemoteHistories stored = new RemoteHistories(ledger, filter);
    boolean wanted = isWanted(stored.hasJobsOf(name));
    RemoteImport api = connect(wanted);
    if (api != null && wanted) {
      sample(api, name, FOR_FILES);
      stored = new RemoteHistories(ledger, filter);
    }
    return finish(
        stored,
        stored.nameOf(name)::equals,
        name,
        api,
        requireNonNullElse(remote.mostRequests(), REQUESTS),
        0);
  }

  private Found ofOrganisation(String organisation) throws IOException, InterruptedException {
    RemoteHistories known = new RemoteHistories(ledger, filter);
    Predicate<String> isMember =
        name ->
            name.toLowerCase(Locale.ROOT).startsWith(organisation.toLowerCase(Locale.ROOT) + "/");
    RemoteImport api = connect(isWanted(known.hasJobsOfAny(isMember)));
    if (api == null) {
      return finish(known, isMember, organisation, null, 0, 0);
    }
    api.server().allowance().limitTo(requireNonNullElse(remote.mostRequests(), Long.MAX_VALUE));
    List<GitHubServer.Member> members = api.membersOf(organisation);
    long requests =
        requireNonNullElse(
            remote.mostRequests(),
            Math.max(REQUESTS, REQUESTS_OF_AN_ORGANISATION + REQUESTS_A_MEMBER * members.size()));
    List<GitHubServer.Member> wanted =
        members.stream()
            .filter(member -> isWanted(known.hasListed(member.repository().name())))
            .toList();
    if (wanted.isEmpty()) {
      return finish(known, isMember, organisation, api, requests, 0);
    }
    announce(organisation, requests);
    api.server().allowance().keepBack(requests, FOR_FILES);
    api.members(wanted, ledger);
    return finish(
        new RemoteHistories(ledger, filter),
        isMember,
        organisation,
        api,
        requests,
        api.warnOfUnlisted());
  }

  private Found finish(
      RemoteHistories stored,
      Predicate<String> chosen,
      String subject,
      @Nullable RemoteImport api,
      long requests,
      int unlisted)
      throws IOException, InterruptedException {
    if (api != null) {
      api.server().allowance().keepBack(requests, 0);
    }
    List<History> histories =
        stored.finish(chosen, api == null ? null : api.server(), billing, alias, environment);
    if (histories.isEmpty()) {
      return nothing(subject);
    }
    List<String> caveats = new ArrayList<>();
    if (unlisted > 0) {
      caveats.add(
          "The runs of "
              + unlisted
              + " of the repositories could not be listed, and are in no figure. The same command tries them again.");
    }
    long withFiles =
        histories.stream().filter(history -> !history.checkout().repository().isEmpty()).count();
    if (withFiles > 0) {
      caveats.add(
          (withFiles == histories.size()
                  ? ""
                  : "The workflow files were read for the busiest "
                      + withFiles
                      + " of the "
                      + histories.size()
                      + " repositories. ")
              + "A patch is for the default branch on GitHub; apply it in a clone of its repository.");
    }
    return new Found(histories, null, 0, caveats);
  }

  private Found nothing(String subject) {
    environment.err().println("No job of " + subject + " was found. --since looks further back.");
    return new Found(
        List.of(new HistoryCollector(filter).finish(billing, name -> true, Clone.NONE, alias)),
        null,
        0,
        List.of());
  }

  /** Naming a number of requests asks for more of the sample. */
  private boolean isWanted(boolean known) {
    return mayImport && (!known || remote.mostRequests() != null);
  }

  /** Absent without a token, unless the audit cannot do without one. */
  private @Nullable RemoteImport connect(boolean needed) throws IOException, InterruptedException {
    try {
      return new RemoteImport(filter.since(), environment);
    } catch (BadInputException noToken) {
      if (needed) {
        throw noToken;
      }
      environment.err().println("warning: nothing is read from GitHub: " + noToken.getMessage());
      return null;
    }
  }

  private void sample(RemoteImport api, String name, double keptBack)
      throws IOException, InterruptedException {
    long requests = requireNonNullElse(remote.mostRequests(), REQUESTS);
    announce(name, requests);
    api.server().allowance().keepBack(requests, keptBack);
    api.repository(name, null, ledger);
    api.warnOfUnlisted();
  }

  private void announce(String subject, long requests) {
    environment
        .err()
        .println(
            "Importing the runs of "
                + subject
                + " into "
                + ledger.path()
                + ", in at most "
                + Units.count(requests, "request"));
  }
}
