package furlong.history.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import furlong.model.Filter;
import furlong.model.ImportedJob;
import furlong.model.ListedRun;
import furlong.model.ListedRuns;
import furlong.model.Measurement;
import furlong.model.RepositoryRules;
import furlong.model.RunListing;
import furlong.model.WorkflowRun;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes a ledger's records one by one, in any order, and keeps about 100 bytes of each job. */
public final class HistoryCollector implements Consumer<Measurement> {
  /**
   * A longer time is cut to a year, which no job runs or waits for, so that no sum can overflow.
   */
  private static final long LONGEST = Duration.ofDays(365).toSeconds();

  private static final int NEWEST_COMMITS = 100;

  private final Filter filter;
  private final Map<String, Repository> repositories = new TreeMap<>();
  private final Map<String, String> texts = new HashMap<>();
  private long otherRecords;

  private static final class Repository {
    final Map<String, PastWorkflow> workflows = new HashMap<>();
    final Map<Long, PastRun> runs = new HashMap<>();

    /** The ledger's, and one for each time that a job of 0.2.0 says was covered. */
    final List<RunListing> listings = new ArrayList<>();

    final Set<List<Object>> seenStretches = new HashSet<>();
    Sample sample = Sample.NONE;
    @Nullable Boolean isPublic;
    long visibilitySeen = Long.MIN_VALUE;
    @Nullable RepositoryRules rules;
  }

  public HistoryCollector(Filter filter) {
    this.filter = filter;
  }

  @Override
  public void accept(Measurement record) {
    if (!filter.accepts(record)) {
      return;
    }
    ImportedJob job = record.job();
    Instant ended = record.endedAt();
    if (job == null || ended == null) {
      otherRecords++;
      return;
    }
    WorkflowRun facts = job.run();
    Repository repository =
        repositories.computeIfAbsent(facts.repository(), unseen -> new Repository());
    if (facts.isPublic() != null && ended.getEpochSecond() > repository.visibilitySeen) {
      repository.isPublic = facts.isPublic();
      repository.visibilitySeen = ended.getEpochSecond();
    }
    repository.rules = job.rules() == null ? repository.rules : job.rules();
    PastRun run = repository.runs.computeIfAbsent(facts.id(), unseen -> newRun(repository, facts));
    JobSeries series = run.workflow().seriesOf(job.name(), job.labels());
    int seconds = job.neverStarted() ? 0 : seconds(record.onMachine());
    int whole = Math.max(seconds(record.endToEnd()), seconds(record.onMachine()));
    run.describe(facts, this::shared);
    run.add(
        new PastJob(
            series,
            run,
            facts.attempt(),
            new PastJob.Times(
                ended.getEpochSecond() - seconds, whole - seconds, seconds, !job.neverStarted()),
            record.outcome(),
            series.addSteps(record.steps()),
            job.failedStep() == null ? -1 : series.stepIndex(job.failedStep())));
    String alone = facts.importedAlone() ? run.workflow().key() : "";
    if (facts.covered() != null && repository.seenStretches.add(List.of(alone, facts.covered()))) {
      repository.listings.add(
          RunListing.of(facts.repository())
              .withWorkflow(alone)
              .withListedAt(facts.covered().to())
              .withCovered(facts.covered()));
    }
  }

  /**
   * Takes the ledger's list of runs, after all its records, and estimates the runs that were not
   * read.
   */
  public void complete(ListedRuns listed) {
    Instant since = requireNonNullElse(filter.sinceTime(), Instant.MIN);
    Predicate<WorkflowRun> inTime =
        run -> run.createdAt() != null && !run.createdAt().isBefore(since);
    Map<String, List<WorkflowRun>> all =
        listed.all().filter(inTime).collect(groupingBy(WorkflowRun::repository));
    Map<String, List<ListedRun>> toRead =
        listed.toRead().stream()
            .filter(run -> inTime.test(run.run()))
            .collect(groupingBy(run -> run.run().repository()));
    // A repository of which nothing was read has no workflow, and its runs still count as left out.
    toRead.keySet().forEach(name -> repositories.computeIfAbsent(name, unseen -> new Repository()));
    repositories.forEach(
        (name, repository) -> {
          repository.listings.addAll(listed.listingsOf(name));
          List<WorkflowRun> own = all.getOrDefault(name, List.of());
          LongSummaryStatistics times =
              repository.runs.values().stream().mapToLong(PastRun::created).summaryStatistics();
          long withoutJobs =
              own.stream()
                  .filter(
                      run ->
                          !listed.isFromApi(run.id())
                              && !listed.isRead(run)
                              && run.conclusion().equals("success"))
                  .mapToLong(run -> requireNonNull(run.createdAt()).getEpochSecond())
                  .filter(time -> time >= times.getMin() && time <= times.getMax())
                  .count();
          repository.sample =
              toRead.getOrDefault(name, List.of()).stream()
                  .collect(groupingBy(run -> run.run().workflowKey()))
                  .values()
                  .stream()
                  .map(runs -> estimate(runs, listed, repository))
                  .reduce(
                      new Sample(
                          own.stream().filter(run -> listed.isFromApi(run.id())).count(),
                          0,
                          0,
                          0,
                          0,
                          0,
                          withoutJobs),
                      Sample::plus);
        });
  }

  private Sample estimate(List<ListedRun> ofWorkflow, ListedRuns listed, Repository repository) {
    List<ListedRun> read = ofWorkflow.stream().filter(run -> listed.isRead(run.run())).toList();
    List<ListedRun> unread = ofWorkflow.stream().filter(run -> !listed.isRead(run.run())).toList();
    double seconds = ofWorkflow.stream().mapToDouble(ListedRun::size).sum();
    if (read.isEmpty()) {
      return new Sample(0, 0, 0, unread.size(), seconds, seconds, 0);
    } else if (!unread.isEmpty()) {
      new Estimates(read, repository.runs).add(unread, this::shared);
    }
    return new Sample(0, read.size(), unread.size(), 0, seconds, 0, 0);
  }

  /** The repositories that have jobs. */
  public Set<String> repositories() {
    return repositories.entrySet().stream()
        .filter(each -> !each.getValue().runs.isEmpty())
        .map(Map.Entry::getKey)
        .collect(toSet());
  }

  /** The time that a repository's jobs took. */
  public long secondsOf(String repository) {
    return requireNonNull(repositories.get(repository)).workflows.values().stream()
        .flatMap(workflow -> workflow.series().stream())
        .flatMap(series -> series.jobs().stream())
        .mapToLong(PastJob::seconds)
        .sum();
  }

  /** The commits of a repository's newest runs. */
  public List<String> newestCommits(String repository) {
    return requireNonNull(repositories.get(repository)).runs.values().stream()
        .sorted(Comparator.comparingLong(PastRun::created).reversed())
        .map(PastRun::commit)
        .distinct()
        .limit(NEWEST_COMMITS)
        .toList();
  }

  /**
   * The history of the chosen repositories. Call it once.
   *
   * @param alias gives the name to show for a user's name of some kind, such as a job's
   */
  public History finish(
      Billing terms, Predicate<String> chosen, Clone checkout, BinaryOperator<String> alias) {
    repositories.keySet().removeIf(chosen.negate());
    History history = history(billing(terms), List.copyOf(repositories.keySet()), checkout, alias);
    repositories.clear();
    return history;
  }

  /**
   * A history for each of the chosen repositories, with workflow files of its own. Call it once, in
   * place of {@link #finish}.
   */
  public List<History> finishEach(
      Billing terms,
      Predicate<String> chosen,
      Function<String, Clone> checkouts,
      BinaryOperator<String> alias) {
    repositories.keySet().removeIf(chosen.negate());
    Billing billing = billing(terms);
    List<History> histories =
        repositories.keySet().stream()
            .map(name -> history(billing, List.of(name), checkouts.apply(name), alias))
            .toList();
    repositories.clear();
    return histories;
  }

  private Billing billing(Billing terms) {
    Map<List<String>, Long> jobsByLabels = new HashMap<>();
    repositories.values().stream()
        .flatMap(repository -> repository.workflows.values().stream())
        .flatMap(workflow -> workflow.series().stream())
        .forEach(each -> jobsByLabels.merge(each.labels(), (long) each.jobs().size(), Long::sum));
    return terms.inCurrencyOf(jobsByLabels);
  }

  private History history(
      Billing billing, List<String> names, Clone checkout, BinaryOperator<String> alias) {
    texts.clear();
    List<Repository> chosen =
        names.stream().map(name -> requireNonNull(repositories.get(name))).toList();
    for (Repository repository : chosen) {
      Coverage coverage =
          new Coverage(repository.listings, repository.workflows.values(), filter.sinceTime());
      repository
          .workflows
          .values()
          .forEach(workflow -> workflow.watched(coverage.of(workflow), repository.isPublic));
    }
    Repository own =
        names.contains(checkout.repository()) ? repositories.get(checkout.repository()) : null;
    return History.join(
            chosen.stream().flatMap(repository -> repository.workflows.values().stream()).toList(),
            billing,
            checkout,
            alias)
        .with()
        .rules(own == null ? null : own.rules)
        .knowsVisibility(
            chosen.stream().allMatch(each -> each.isPublic != null || each.runs.isEmpty()))
        .otherRecords(otherRecords)
        .sample(chosen.stream().map(each -> each.sample).reduce(Sample.NONE, Sample::plus))
        .build();
  }

  private PastRun newRun(Repository repository, WorkflowRun facts) {
    PastWorkflow workflow =
        repository.workflows.computeIfAbsent(
            facts.workflowKey(),
            unseen -> new PastWorkflow(facts.repository(), facts.workflow(), facts.workflowPath()));
    PastRun run = new PastRun(workflow, facts, this::shared);
    workflow.add(run);
    return run;
  }

  private String shared(String text) {
    return requireNonNullElse(texts.putIfAbsent(text, text), text);
  }

  private static int seconds(@Nullable Duration time) {
    return time == null ? 0 : (int) Math.max(0, Math.min(LONGEST, time.toSeconds()));
  }
}
