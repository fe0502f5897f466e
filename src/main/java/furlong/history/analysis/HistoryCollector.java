package furlong.history.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.model.Filter;
import furlong.model.ImportedJob;
import furlong.model.Measurement;
import furlong.model.RepositoryRules;
import furlong.model.WorkflowRun;
import furlong.workflow.JobGraph;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.Workflows;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes a ledger's records one by one, in any order, and keeps about 100 bytes of each job. */
public final class HistoryCollector implements Consumer<Measurement> {
  /** No job runs or waits for a year, and sums of such times cannot overflow. */
  private static final long LONGEST = Duration.ofDays(365).toSeconds();

  private static final int NEWEST_COMMITS = 100;

  private final Filter filter;
  private final Coverage coverage;
  private final Map<String, Repository> repositories = new HashMap<>();
  private final Map<String, String> texts = new HashMap<>();
  private long otherRecords;

  private static final class Repository {
    final Map<String, PastWorkflow> workflows = new HashMap<>();
    final Map<Long, PastRun> runs = new HashMap<>();
    @Nullable Boolean isPublic;
    long visibilitySeen = Long.MIN_VALUE;
    @Nullable RepositoryRules rules;
  }

  public HistoryCollector(Filter filter) {
    this.filter = filter;
    this.coverage = new Coverage(filter);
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
    coverage.add(record);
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

    PastJob past =
        new PastJob(
            series,
            run,
            facts.attempt(),
            new PastJob.Times(
                ended.getEpochSecond() - seconds, whole - seconds, seconds, !job.neverStarted()),
            record.outcome(),
            series.addSteps(record.steps(), record.succeeded()),
            job.failedStep() == null ? -1 : series.stepIndex(job.failedStep()));
    run.add(past, facts, this::shared);
    series.add(past);
  }

  /** The repositories of all that was taken. */
  public Set<String> repositories() {
    return Set.copyOf(repositories.keySet());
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
    texts.clear();
    repositories.keySet().removeIf(chosen.negate());
    List<PastWorkflow> workflows =
        repositories.values().stream()
            .flatMap(repository -> repository.workflows.values().stream())
            .sorted(
                Comparator.comparing(PastWorkflow::repository)
                    .thenComparing(PastWorkflow::name)
                    .thenComparing(PastWorkflow::path))
            .toList();
    Map<List<String>, Long> jobsByLabels = new HashMap<>();
    workflows.stream()
        .flatMap(workflow -> workflow.series().stream())
        .forEach(each -> jobsByLabels.merge(each.labels(), (long) each.jobs().size(), Long::sum));
    Billing billing = terms.inCurrencyOf(jobsByLabels);
    Map<PastWorkflow, WorkflowFile> files = new LinkedHashMap<>();
    workflows.forEach(workflow -> files.put(workflow, workflow.findFile(checkout, files.size())));
    Workflows all =
        checkout
            .workflows()
            .with(
                files.entrySet().stream()
                    .filter(each -> each.getKey().isInferred())
                    .map(Map.Entry::getValue)
                    .toList());
    files.forEach(
        (workflow, file) ->
            workflow.finish(
                billing,
                requireNonNull(repositories.get(workflow.repository())).isPublic,
                new JobGraph(all, file, Scope.EMPTY),
                coverage.of(workflow.repository(), workflow.name())));
    List<JobFamily> families =
        JobFamily.of(workflows.stream().flatMap(workflow -> workflow.series().stream()), alias);
    workflows.forEach(workflow -> workflow.rename(alias));
    History history =
        new History(
            billing,
            workflows,
            families,
            checkout,
            all,
            Optional.ofNullable(repositories.get(checkout.repository()))
                .map(own -> own.rules)
                .orElse(null),
            repositories.values().stream().allMatch(each -> each.isPublic != null),
            otherRecords,
            alias);
    repositories.clear();
    return history;
  }

  private PastRun newRun(Repository repository, WorkflowRun facts) {
    PastWorkflow workflow =
        repository.workflows.computeIfAbsent(
            facts.workflowPath().isEmpty() ? facts.workflow() : facts.workflowPath(),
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
