package furlong.history.importing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import furlong.github.Allowance;
import furlong.github.GitHubRepository;
import furlong.github.GitHubServer;
import furlong.model.ListedRun;
import furlong.model.ListedRuns;
import furlong.model.RunListing;
import furlong.model.Stretch;
import furlong.model.WorkflowRun;
import furlong.support.input.BadInputException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Imports from the API. It lists the runs first, at one request for each 100, and then has the
 * {@link JobReader} ask for the jobs of each run that the ledger lacks.
 */
final class ApiImport {
  /** Listing stops at this share of the requests, since a list with no jobs gives no bill. */
  private static final double MOST_FOR_LISTING = 2.0 / 3;

  /**
   * Runs that are listed already are listed again, to find re-runs, only if that takes less than
   * this share.
   */
  private static final double MOST_FOR_RELISTING = 0.25;

  /** A repository's rules and its retention are asked for only if this many requests are left. */
  private static final int ENOUGH_FOR_DETAILS = 20;

  private static final double RUNS_A_PAGE = 100;

  private final GitHubServer server;
  private final Importer importer;
  private final Tally tally;
  private final ImportProgress progress;
  private final List<RepositoryListing> sources = new ArrayList<>();
  private final Set<String> chosenWorkflows = new HashSet<>();

  ApiImport(GitHubServer server, Importer importer, Tally tally, ImportProgress progress) {
    this.server = server;
    this.importer = importer;
    this.tally = tally;
    this.progress = progress;
  }

  void add(String name) throws IOException, InterruptedException {
    GitHubRepository repository = server.repository(name);
    sources.add(new RepositoryListing(repository, repository.read(), name, tally));
  }

  void add(GitHubServer.Member member) {
    sources.add(
        new RepositoryListing(
            member.repository(), member.facts(), member.repository().name(), tally));
  }

  /**
   * Imports the runs of the repositories that were added, of one workflow or of all, until the
   * requests run out.
   */
  void run(Stretch window, @Nullable String workflow) throws IOException, InterruptedException {
    JobReader reader = new JobReader(importer, tally, progress);
    try {
      try {
        list(window, workflow);
      } catch (Allowance.SpentException e) {
        // What has been listed is kept, and the report says what has not.
      } finally {
        importer.list(
            sources.stream().flatMap(source -> source.listings(window.to()).stream()).toList());
      }
      sources.stream()
          .filter(RepositoryListing::hasNext)
          .forEach(
              source ->
                  (source.hasBegun() ? tally.partlyListed : tally.unlisted)
                      .add(source.repository.name()));
      List<ListedRun> runs = wanted(window);
      if (sources.size() == 1 && hasSpare() && runs.stream().anyMatch(reader::lacks)) {
        RepositoryListing only = sources.get(0);
        only.repository
            .rules()
            .of(only.facts.defaultBranch())
            .ifPresent(rules -> importer.describe(nameOf(only), rules));
      }
      reader.read(
          runs,
          sources.stream()
              .collect(
                  Collectors.toMap(this::nameOf, source -> source.repository, (one, same) -> one)),
          server.allowance().left());
    } finally {
      reader.write();
    }
  }

  /**
   * The repositories take turns, so that each has its newest runs listed if the requests run out.
   */
  private void list(Stretch window, @Nullable String workflow)
      throws IOException, InterruptedException {
    Allowance allowance = server.allowance();
    ListedRuns known = importer.listed();
    Set<String> names = sources.stream().map(this::nameOf).collect(toSet());
    long listedBefore =
        known
            .all()
            .filter(
                run ->
                    names.contains(run.repository())
                        && run.createdAt() != null
                        && window.contains(run.createdAt()))
            .count();
    boolean again = listedBefore / RUNS_A_PAGE <= MOST_FOR_RELISTING * allowance.left();
    for (RepositoryListing source : sources) {
      chosenWorkflows.addAll(source.plan(window, workflow, again ? null : known, progress::say));
    }
    // An import that could not reach every repository goes on with those that it missed.
    Deque<RepositoryListing> turns =
        sources.stream()
            .filter(RepositoryListing::hasNext)
            .sorted(Comparator.comparing(this::lastListed))
            .collect(Collectors.toCollection(ArrayDeque::new));
    long first = allowance.sent();
    double most = MOST_FOR_LISTING * allowance.left();
    while (!turns.isEmpty() && allowance.sent() - first < most) {
      RepositoryListing source = turns.remove();
      try {
        source.next(sources.size() == 1 && hasSpare());
      } catch (BadInputException refused) {
        if (sources.size() == 1) {
          throw refused;
        }
        progress.say("warning: " + refused.getMessage());
        continue;
      }
      progress.listed(tally.runs.size());
      if (source.hasNext()) {
        turns.add(source);
      }
    }
  }

  /** What the ledger calls the repository. */
  private String nameOf(RepositoryListing source) {
    return importer.listed().currentName(source.repository.name());
  }

  private Instant lastListed(RepositoryListing source) {
    return importer.listed().listingsOf(nameOf(source)).stream()
        .map(RunListing::listedAt)
        .filter(Objects::nonNull)
        .max(Comparator.naturalOrder())
        .orElse(Instant.MIN);
  }

  /**
   * The runs of the window that this import or an earlier one has listed, less those that GitHub
   * has deleted since.
   */
  private List<ListedRun> wanted(Stretch window) {
    Map<String, List<Stretch>> finished = new HashMap<>();
    Set<Long> fresh = new HashSet<>();
    for (RepositoryListing source : sources) {
      finished.put(nameOf(source), source.finished().toList());
      source
          .listings(window.to())
          .forEach(listing -> listing.runs().forEach(run -> fresh.add(run.id())));
    }
    return importer.listed().toRead().stream()
        .filter(
            listed -> {
              WorkflowRun run = listed.run();
              Instant created = requireNonNull(run.createdAt());
              List<Stretch> relisted = finished.get(run.repository());
              return relisted != null
                  && (fresh.contains(run.id())
                      || (window.contains(created)
                          && relisted.stream().noneMatch(stretch -> stretch.contains(created))
                          && (chosenWorkflows.isEmpty()
                              || chosenWorkflows.contains(run.workflowPath()))));
            })
        .toList();
  }

  private boolean hasSpare() {
    return server.allowance().left() >= ENOUGH_FOR_DETAILS;
  }
}
