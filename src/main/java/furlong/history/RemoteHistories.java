package furlong.history;

import furlong.github.Allowance;
import furlong.github.GitHubServer;
import furlong.history.analysis.Billing;
import furlong.history.analysis.Clone;
import furlong.history.analysis.History;
import furlong.history.analysis.HistoryCollector;
import furlong.ledger.Ledger;
import furlong.model.Filter;
import furlong.model.ListedRuns;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The imported jobs of repositories that have no checkout here, each with the workflow files that
 * GitHub has.
 */
public final class RemoteHistories {
  /**
   * The files of a repository with less of the runner time than this are not worth their requests.
   */
  private static final double SMALLEST_SHARE = 0.001;

  /**
   * This share of the requests is kept for the actions and lock files that the workflows turn out
   * to name.
   */
  private static final double FOR_OTHER_FILES = 0.25;

  private final HistoryCollector collector;
  private final ListedRuns listed;

  /** Reads the ledger. */
  public RemoteHistories(Ledger ledger, Filter filter) throws IOException, InterruptedException {
    collector = new HistoryCollector(filter);
    listed = ledger.read(collector).get();
    collector.complete(listed);
  }

  /** What the ledger calls a repository, which may have been renamed. */
  public String nameOf(String repository) {
    return Stream.concat(listed.repositories().stream(), collector.repositories().stream())
        .filter(listed.currentName(repository)::equalsIgnoreCase)
        .findFirst()
        .orElse(repository);
  }

  public boolean hasJobsOf(String repository) {
    return collector.repositories().contains(nameOf(repository));
  }

  public boolean hasJobsOfAny(Predicate<String> chosen) {
    return collector.repositories().stream().anyMatch(chosen);
  }

  /** Whether the API has listed the runs of all its workflows, if only to find none. */
  public boolean hasListed(String repository) {
    return listed.listingsOf(nameOf(repository)).stream()
        .anyMatch(listing -> listing.listedAt() != null && listing.workflow().isEmpty());
  }

  /**
   * A history for each of the chosen repositories. The files are read for the busiest first, while
   * the requests last. Call it once.
   *
   * @param server absent without a token
   */
  public List<History> finish(
      Predicate<String> chosen,
      @Nullable GitHubServer server,
      Billing billing,
      BinaryOperator<String> alias,
      Environment environment)
      throws IOException, InterruptedException {
    Map<String, Long> seconds =
        collector.repositories().stream()
            .filter(chosen)
            .collect(Collectors.toMap(name -> name, collector::secondsOf));
    double least = SMALLEST_SHARE * seconds.values().stream().mapToLong(Long::longValue).sum();
    double kept = server == null ? 0 : FOR_OTHER_FILES * server.allowance().left();
    Map<String, Clone> clones = new HashMap<>();
    for (Map.Entry<String, Long> each :
        seconds.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .toList()) {
      String name = each.getKey();
      if (server == null || each.getValue() < least || server.allowance().left() <= kept) {
        break;
      }
      try {
        clones.put(
            name,
            Clone.of(
                name,
                WorkflowSources.of(
                    server.repository(name),
                    (path, problem) ->
                        WorkflowSources.warning(environment)
                            .accept(
                                path, new BadInputException(name + ": " + problem.getMessage())))));
      } catch (Allowance.SpentException e) {
        break;
      } catch (BadInputException refused) {
        environment
            .err()
            .println(
                "warning: "
                    + refused.getMessage()
                    + ". Its history is read without its workflows.");
      }
    }
    return collector.finishEach(
        billing, chosen, name -> clones.getOrDefault(name, Clone.NONE), alias);
  }
}
