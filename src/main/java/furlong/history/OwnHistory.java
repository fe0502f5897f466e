package furlong.history;

import furlong.git.Checkout;
import furlong.github.GitHubRepository;
import furlong.history.analysis.Billing;
import furlong.history.analysis.History;
import furlong.history.analysis.HistoryCollector;
import furlong.ledger.Ledger;
import furlong.model.Filter;
import furlong.support.process.Environment;
import furlong.workflow.CheckoutWorkflows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A ledger's imported jobs, with the workflows of the checkout that the user stands in.
 *
 * @param workflows none unless the checkout is of one of the ledger's repositories
 * @param otherRepositories how many of the ledger's were left out
 */
public record OwnHistory(History history, CheckoutWorkflows workflows, int otherRepositories) {

  /** Reads them. With {@code onlyHere}, a checkout's repository is the only one that is kept. */
  public static OwnHistory read(
      Ledger ledger, Filter filter, Billing billing, boolean onlyHere, Environment environment)
      throws IOException, InterruptedException {
    HistoryCollector collector = new HistoryCollector(filter);
    ledger.read(collector);
    Path root =
        Checkout.around(environment.directory(), environment)
            .map(Checkout::root)
            .orElse(environment.directory());
    Set<String> repositories = collector.repositories();
    String here =
        repositoryHere(GitHubRepository.nameOf(environment, root), repositories).orElse(null);
    CheckoutWorkflows workflows =
        here == null
            ? CheckoutWorkflows.NONE
            : CheckoutWorkflows.at(
                root, problem -> environment.err().println("warning: " + problem));
    History history =
        collector.finish(
            billing,
            name -> !onlyHere || here == null || name.equals(here),
            name -> name.equals(here) ? workflows.outlines() : List.of());
    return new OwnHistory(history, workflows, repositories.size() - history.repositories().size());
  }

  /** A fork's remote has another owner. A checkout with no remote can be of a ledger's only one. */
  private static Optional<String> repositoryHere(Optional<String> remote, Set<String> known) {
    List<String> fitting =
        known.stream()
            .filter(
                name ->
                    remote.isEmpty()
                        || withoutOwner(name).equalsIgnoreCase(withoutOwner(remote.get())))
            .toList();
    return fitting.size() == 1
        ? Optional.of(fitting.get(0))
        : remote.flatMap(name -> fitting.stream().filter(name::equalsIgnoreCase).findFirst());
  }

  private static String withoutOwner(String repository) {
    return repository.substring(repository.indexOf('/') + 1);
  }
}
