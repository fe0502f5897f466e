package furlong.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import furlong.git.ChangedFiles;
import furlong.git.Checkout;
import furlong.history.analysis.Billing;
import furlong.history.analysis.Clone;
import furlong.history.analysis.History;
import furlong.history.analysis.HistoryCollector;
import furlong.ledger.Ledger;
import furlong.model.Filter;
import furlong.model.ListedRuns;
import furlong.support.Unchecked;
import furlong.support.process.Environment;
import furlong.workflow.Workflows;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A ledger's imported jobs, with the checkout that the user stands in.
 *
 * @param otherRepositories how many of the ledger's were left out
 * @param checkout absent unless it is of one of the ledger's repositories
 */
public record OwnHistory(History history, int otherRepositories, @Nullable Checkout checkout) {
  /**
   * This finds owner/name at the end of a remote's address. It ignores the host, since an SSH alias
   * can have any name.
   */
  private static final Pattern REMOTE = Pattern.compile("([\\w.-]+/[\\w.-]+?)(\\.git)?/*$");

  /**
   * What to read, and how to price and name it.
   *
   * @param onlyHere whether a checkout's repository is the only one that is kept
   * @param workflows absent for the working files
   * @param alias gives the name to show for a user's name of some kind, such as a job's
   */
  public record Request(
      Ledger ledger,
      Filter filter,
      Billing billing,
      boolean onlyHere,
      @Nullable Workflows workflows,
      BinaryOperator<String> alias) {}

  public static OwnHistory read(Request request, Environment environment)
      throws IOException, InterruptedException {
    HistoryCollector collector = new HistoryCollector(request.filter());
    ListedRuns listed = request.ledger().read(collector).get();
    collector.complete(listed);
    Checkout checkout = Checkout.around(environment.directory(), environment).orElse(null);
    Set<String> repositories = collector.repositories();
    String here =
        repositoryHere(
                checkout == null
                    ? List.of()
                    : remotes(checkout).stream().map(listed::currentName).toList(),
                repositories)
            .orElse(null);
    // A repository that was renamed is known by its commits.
    for (String name :
        here == null && checkout != null ? new TreeSet<>(repositories) : Set.<String>of()) {
      here =
          here == null && requireNonNull(checkout).hasAny(collector.newestCommits(name))
              ? name
              : here;
    }
    Clone clone = Clone.NONE;
    if (here != null) {
      Workflows workflows =
          request.workflows() != null
              ? request.workflows()
              : WorkflowSources.at(
                  checkout == null ? environment.directory() : checkout.root(),
                  WorkflowSources.warning(environment));
      clone = checkout == null ? Clone.of(here, workflows) : clone(here, workflows, checkout);
    }
    History history =
        collector.finish(
            request.billing(),
            !request.onlyHere() || here == null ? name -> true : here::equals,
            clone,
            request.alias());
    return new OwnHistory(
        history,
        repositories.size() - history.repositories().size(),
        here == null ? null : checkout);
  }

  private static Clone clone(String repository, Workflows workflows, Checkout checkout)
      throws IOException, InterruptedException {
    String defaultBranch = checkout.defaultBranch().orElse("");
    return new Clone(
        repository,
        workflows,
        defaultBranch,
        checkout.git().run("tag", "--list").lines().collect(toSet()),
        pushes ->
            Unchecked.get(
                () ->
                    ChangedFiles.of(
                        checkout, defaultBranch.isEmpty() ? "HEAD" : defaultBranch, pushes)));
  }

  /** Each remote as {@code owner/name}, origin first. One that is a directory tells nothing. */
  private static List<String> remotes(Checkout checkout) throws IOException, InterruptedException {
    return checkout
        .git()
        .ask("config", "--get-regexp", "^remote\\..*\\.url$")
        .orElse("")
        .lines()
        .sorted(Comparator.comparing(line -> !line.startsWith("remote.origin.url ")))
        .filter(line -> line.contains(":") && !line.contains(" file:"))
        .flatMap(line -> REMOTE.matcher(line).results().map(found -> found.group(1)))
        .toList();
  }

  /**
   * The known repository that the checkout is of. Its owner need not match, since a fork has
   * another, and a checkout with no remote is of the only one that is known.
   */
  private static Optional<String> repositoryHere(List<String> remotes, Set<String> known) {
    List<String> fitting =
        known.stream()
            .filter(
                name ->
                    remotes.isEmpty()
                        || remotes.stream()
                            .anyMatch(
                                remote ->
                                    withoutOwner(name).equalsIgnoreCase(withoutOwner(remote))))
            .toList();
    return fitting.size() == 1
        ? Optional.of(fitting.get(0))
        : remotes.stream()
            .flatMap(remote -> fitting.stream().filter(remote::equalsIgnoreCase))
            .findFirst();
  }

  private static String withoutOwner(String repository) {
    return repository.substring(repository.indexOf('/') + 1);
  }
}
