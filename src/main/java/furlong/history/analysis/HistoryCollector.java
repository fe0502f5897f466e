package furlong.history.analysis;

import static java.util.Objects.requireNonNullElse;

import furlong.model.Filter;
import furlong.model.ImportedJob;
import furlong.model.Measurement;
import furlong.model.WorkflowRun;
import furlong.workflow.WorkflowOutline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes a ledger's records one by one, in any order, and keeps about 60 bytes of each job. */
public final class HistoryCollector implements Consumer<Measurement> {
  /** No job runs or waits for a year, and sums of such times cannot overflow. */
  private static final long LONGEST = Duration.ofDays(365).toSeconds();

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
    PastRun run = repository.runs.computeIfAbsent(facts.id(), unseen -> newRun(repository, facts));
    JobSeries series = run.workflow().seriesOf(job.name(), job.labels());
    int seconds = job.neverStarted() ? 0 : seconds(record.onMachine());
    int whole = Math.max(seconds(record.endToEnd()), seconds(record.onMachine()));
    long setUp = series.addSteps(record.steps(), record.succeeded());
    PastJob past =
        new PastJob(
            series,
            run,
            facts.attempt(),
            new PastJob.Times(
                ended.getEpochSecond() - seconds,
                whole - seconds,
                seconds,
                (int) Math.max(0, Math.min(seconds, setUp)),
                !job.neverStarted()),
            record.outcome(),
            job.failedStep() == null ? null : shared(job.failedStep()));
    run.add(past, facts, this::shared);
    series.add(past);
  }

  /** The repositories of all that was taken. */
  public Set<String> repositories() {
    return Set.copyOf(repositories.keySet());
  }

  /**
   * The history of the chosen repositories. Call it once.
   *
   * @param outlines a repository's workflow files; none if there is no checkout of it
   */
  public History finish(
      Billing terms, Predicate<String> chosen, Function<String, List<WorkflowOutline>> outlines) {
    texts.clear();
    repositories.keySet().removeIf(chosen.negate());
    Map<List<String>, Long> jobsByLabels = new HashMap<>();
    repositories.values().stream()
        .flatMap(repository -> repository.workflows.values().stream())
        .flatMap(workflow -> workflow.series().stream())
        .forEach(each -> jobsByLabels.merge(each.labels(), (long) each.jobs().size(), Long::sum));
    Billing billing = terms.inCurrencyOf(jobsByLabels);
    List<PastWorkflow> workflows = new ArrayList<>();
    repositories.forEach(
        (name, repository) -> {
          List<WorkflowOutline> files = outlines.apply(name);
          for (PastWorkflow workflow : repository.workflows.values()) {
            workflow.finish(
                billing,
                repository.isPublic,
                fileOf(workflow, files),
                coverage.of(name, workflow.name()));
            workflows.add(workflow);
          }
        });
    boolean knowsVisibility =
        repositories.values().stream().allMatch(each -> each.isPublic != null);
    repositories.clear();
    workflows.sort(
        Comparator.comparing(PastWorkflow::repository)
            .thenComparing(PastWorkflow::name)
            .thenComparing(PastWorkflow::path));
    return new History(billing, List.copyOf(workflows), knowsVisibility, otherRecords);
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

  /** Jobs that were saved without their run know their workflow only by its name. */
  private static @Nullable WorkflowOutline fileOf(
      PastWorkflow workflow, List<WorkflowOutline> files) {
    List<WorkflowOutline> fitting =
        files.stream()
            .filter(
                file ->
                    workflow.path().isEmpty()
                        ? file.name().equals(workflow.name())
                        : file.path().equals(workflow.path()))
            .toList();
    return fitting.size() == 1 ? fitting.get(0) : null;
  }

  private String shared(String text) {
    return requireNonNullElse(texts.putIfAbsent(text, text), text);
  }

  private static int seconds(@Nullable Duration time) {
    return time == null ? 0 : (int) Math.max(0, Math.min(LONGEST, time.toSeconds()));
  }
}
