package furlong.history.importing;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.Run;
import furlong.github.RunJob;
import furlong.model.ListedRuns;
import furlong.model.RunListing;
import furlong.model.Stretch;
import furlong.model.WorkflowRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a first reading of saved answers learns, for the second to add their jobs by. */
final class SavedRuns implements SavedAnswers.Receiver {
  private final Map<Long, NavigableMap<Integer, RunFacts>> runs = new HashMap<>();
  private final Set<Long> jobsWithSteps = new HashSet<>();
  private final Map<List<Long>, Listing> listings = new LinkedHashMap<>();
  private final Map<List<String>, Map<String, Integer>> namesOfFiles = new HashMap<>();
  private final Map<List<String>, String> workflowNames = new HashMap<>();

  private final Map<String, Long> repositoryIds = new HashMap<>();

  /** The ids of the runs in each saved page of a list. */
  private final List<List<Long>> pages = new ArrayList<>();

  /** The pages of one listing that has more than a page. */
  private static final class Listing {
    final String file;
    final boolean ofRuns;
    final Set<Long> ids = new HashSet<>();
    long total;

    Listing(String file, boolean ofRuns) {
      this.file = file;
      this.ofRuns = ofRuns;
    }
  }

  @Override
  public void run(Run saved, JsonNode repository) {
    RunFacts run = RunFacts.of(saved).in(repository);
    repositoryIds.merge(
        run.run().repository(),
        saved.json().at("/repository/id").asLong(repository.path("id").asLong()),
        Math::max);
    if (!runs.containsKey(saved.id())) {
      namesOfFiles
          .computeIfAbsent(fileOf(run.run()), none -> new HashMap<>())
          .merge(run.run().workflow(), 1, Integer::sum);
    }
    runs.computeIfAbsent(saved.id(), none -> new TreeMap<>())
        .merge(
            saved.attempt(),
            run,
            (earlier, later) -> earlier.completed() && !later.completed() ? earlier : later);
  }

  @Override
  public void job(RunJob job, JsonNode repository) {
    if (job.isCompleted() && !job.json().path("steps").isEmpty()) {
      jobsWithSteps.add(job.id());
    }
  }

  @Override
  public void page(String file, boolean ofRuns, JsonNode items, long total) {
    if (ofRuns) {
      pages.add(items.valueStream().map(run -> run.path("id").asLong()).toList());
    }
    if (items.size() < total) {
      // The count of runs grows from one page to the next, while a run's jobs stay the same.
      List<Long> runIds =
          items.valueStream().map(job -> job.path("run_id").asLong()).distinct().toList();
      List<Long> key = ofRuns ? List.of() : List.of(runIds.size() == 1 ? runIds.get(0) : 0, total);
      if (ofRuns || !items.isEmpty()) {
        Listing listing = listings.computeIfAbsent(key, none -> new Listing(file, ofRuns));
        items.forEach(item -> listing.ids.add(item.path("id").asLong()));
        listing.total = listing.total == 0 ? total : Math.min(listing.total, total);
      }
    }
  }

  /** Each run, as of its latest attempt. */
  Stream<RunFacts> latest() {
    return runs.values().stream().map(attempts -> named(attempts.lastEntry().getValue()));
  }

  /**
   * The runs as listings for the ledger. A page with the runs of several workflows shows that its
   * time was listed for all of them, and a page with those of one shows it only for that one.
   *
   * @param unnamed the repository of runs that do not tell theirs
   */
  List<RunListing> listings(String unnamed, Predicate<WorkflowRun> wanted) {
    Map<Long, WorkflowRun> all = new TreeMap<>();
    latest()
        .filter(run -> !run.isRace() && wanted.test(run.run()))
        .forEach(
            run ->
                all.put(
                    run.run().id(),
                    run.named(run.run().repository().isEmpty() ? unnamed : "", "").run()));
    Map<List<String>, List<WorkflowRun>> byScope = new LinkedHashMap<>();
    for (List<Long> ids : pages) {
      List<WorkflowRun> page = ids.stream().map(all::get).filter(Objects::nonNull).toList();
      boolean alone = page.stream().map(WorkflowRun::workflowKey).distinct().count() == 1;
      page.forEach(
          run ->
              byScope
                  .computeIfAbsent(
                      List.of(run.repository(), alone ? run.workflowKey() : ""),
                      unseen -> new ArrayList<>())
                  .add(run));
    }
    List<RunListing> found = new ArrayList<>();
    byScope.forEach(
        (scope, listed) ->
            found.add(
                listing(scope.get(0), listed)
                    .withWorkflow(scope.get(1))
                    .withCovered(span(listed))));
    byScope.values().forEach(listed -> listed.forEach(run -> all.remove(run.id())));
    all.values().stream()
        .collect(groupingBy(WorkflowRun::repository))
        .forEach((repository, single) -> found.add(listing(repository, single)));
    return found;
  }

  private RunListing listing(String repository, List<WorkflowRun> listed) {
    return RunListing.of(repository)
        .withRepositoryId(repositoryIds.getOrDefault(repository, 0L))
        .withRuns(listed.stream().distinct().toList());
  }

  private static @Nullable Stretch span(List<WorkflowRun> listed) {
    List<Instant> times =
        listed.stream().map(WorkflowRun::createdAt).filter(Objects::nonNull).sorted().toList();
    return times.isEmpty() ? null : new Stretch(times.get(0), times.get(times.size() - 1));
  }

  /**
   * The latest attempt's description stands for the attempts that have none. An earlier import may
   * have listed a run that these files lack.
   */
  RunFacts runOf(RunJob job, ListedRuns listed) {
    NavigableMap<Integer, RunFacts> attempts = runs.get(job.runId());
    if (attempts == null) {
      RunFacts told = RunFacts.of(job);
      return listed
          .find(told.run())
          .map(run -> new RunFacts(run, run.isOver()).completedBy(job))
          .orElse(told);
    }
    return named(attempts.getOrDefault(job.attempt(), attempts.lastEntry().getValue()))
        .completedBy(job);
  }

  /**
   * GitHub drops the steps of old runs, so a job may have been saved both with and without them.
   */
  boolean hasBetterDescription(RunJob job) {
    return job.json().path("steps").isEmpty() && jobsWithSteps.contains(job.id());
  }

  List<Tally.ShortList> shortLists() {
    return listings.values().stream()
        .filter(listing -> listing.ids.size() < listing.total)
        .map(
            listing ->
                new Tally.ShortList(
                    listing.file, listing.ofRuns, listing.ids.size(), listing.total))
        .toList();
  }

  /** Where {@code run-name} has left no name to most of a workflow's runs, it goes by its file. */
  private RunFacts named(RunFacts run) {
    if (run.run().workflowPath().isEmpty()) {
      return run;
    }
    return run.named(
        "",
        workflowNames.computeIfAbsent(
            fileOf(run.run()),
            file -> {
              Map<String, Integer> names = namesOfFiles.getOrDefault(file, Map.of());
              int all = names.values().stream().mapToInt(count -> count).sum();
              return names.entrySet().stream()
                  .filter(name -> 2 * name.getValue() > all)
                  .map(Map.Entry::getKey)
                  .findAny()
                  .orElse(run.run().workflowFile());
            }));
  }

  private static List<String> fileOf(WorkflowRun run) {
    return List.of(run.repository(), run.workflowPath());
  }
}
