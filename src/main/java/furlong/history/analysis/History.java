package furlong.history.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.model.RepositoryRules;
import furlong.workflow.JobGraph;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.Workflows;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A ledger's imported jobs, priced, and each joined to its place in a workflow's file.
 *
 * <p>For a public report its names have been replaced, once that joining was done. Nothing that
 * takes a history can then show a real name of a repository, a workflow, a job or a step.
 *
 * @param billing in the currency of most jobs
 * @param workflows by repository and name
 * @param files the checkout's workflows, and one that is inferred for each that it does not have
 * @param rules of the checkout's repository, if an import could read them
 * @param knowsVisibility whether the records say of each repository if it is public
 * @param otherRecords how many of the records that were read are not imported jobs
 * @param alias gives the name to show for a user's name of some kind, such as a runner's
 * @param amongOthers whether it is one repository of a report on several
 */
@RecordBuilder
public record History(
    Billing billing,
    List<PastWorkflow> workflows,
    List<JobFamily> families,
    Clone checkout,
    Workflows files,
    @Nullable RepositoryRules rules,
    boolean knowsVisibility,
    long otherRecords,
    BinaryOperator<String> alias,
    Sample sample,
    boolean amongOthers)
    implements HistoryBuilder.With {

  /** Joins workflows to their files, prices them, and gives them the names to show. */
  static History join(
      List<PastWorkflow> unjoined, Billing billing, Clone checkout, BinaryOperator<String> alias) {
    List<PastWorkflow> workflows =
        unjoined.stream()
            .sorted(
                Comparator.comparing(PastWorkflow::repository)
                    .thenComparing(PastWorkflow::name)
                    .thenComparing(PastWorkflow::path))
            .toList();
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
        (workflow, file) -> workflow.finish(billing, new JobGraph(all, file, Scope.EMPTY)));
    List<JobFamily> families =
        JobFamily.of(workflows.stream().flatMap(workflow -> workflow.series().stream()), alias);
    workflows.forEach(workflow -> workflow.rename(alias));
    return new History(
        billing, workflows, families, checkout, all, null, true, 0, alias, Sample.NONE, false);
  }

  /**
   * Some of the checkout's runs, under their real names, and joined to the files that it had at
   * their time.
   */
  public History part(List<PastRun> runs, Workflows then) {
    LongSummaryStatistics times = runs.stream().mapToLong(PastRun::created).summaryStatistics();
    Duration covered =
        Duration.ofDays(
            runs.isEmpty() ? 1 : Duration.ofSeconds(times.getMax() - times.getMin()).toDays() + 1);
    List<PastWorkflow> parts =
        runs.stream()
            .collect(groupingBy(PastRun::workflow, LinkedHashMap::new, toList()))
            .entrySet()
            .stream()
            .map(each -> each.getKey().part(each.getValue(), covered))
            .toList();
    return join(parts, billing, checkout.withWorkflows(then), (kind, name) -> name)
        .withRules(rules);
  }

  /**
   * The histories of several repositories as one, for their bill and their wait. It has no workflow
   * files, so no edit can be replayed in it.
   */
  public static History together(List<History> parts) {
    return parts
        .get(0)
        .with()
        .workflows(parts.stream().flatMap(part -> part.workflows.stream()).toList())
        .families(parts.stream().flatMap(part -> part.families.stream()).toList())
        .checkout(Clone.NONE)
        .files(Workflows.NONE)
        .rules(null)
        .knowsVisibility(parts.stream().allMatch(History::knowsVisibility))
        .sample(parts.stream().map(History::sample).reduce(Sample.NONE, Sample::plus))
        .build();
  }

  public Stream<JobSeries> series() {
    return workflows.stream().flatMap(workflow -> workflow.series().stream());
  }

  public Stream<PastRun> runs() {
    return workflows.stream().flatMap(workflow -> workflow.runs().stream());
  }

  public Stream<PastJob> jobs() {
    return series().flatMap(series -> series.jobs().stream());
  }

  /** How many jobs were read, without those of the runs that are estimated. */
  public long jobCount() {
    return runs().filter(PastRun::isRead).mapToLong(run -> run.jobs().size()).sum();
  }

  public boolean hasSeveralRepositories() {
    return amongOthers
        || (!workflows.isEmpty()
            && !workflows
                .get(0)
                .repository()
                .equals(workflows.get(workflows.size() - 1).repository()));
  }

  public List<String> repositories() {
    return workflows.stream().map(PastWorkflow::repository).distinct().toList();
  }

  /** A workflow's name for people, after its repository's if there are several. */
  public String show(PastWorkflow workflow) {
    return (hasSeveralRepositories() ? workflow.repository() + ": " : "") + workflow.name();
  }

  public String show(PastWorkflow workflow, String job) {
    return show(workflow) + " / " + job;
  }

  public String showRunner(String label) {
    return alias.apply("runner", label);
  }

  /** The families with one for all the callers of a job. */
  public List<JobFamily> familiesByEntry() {
    return JobFamily.byEntry(families, alias);
  }

  /** The families of some jobs, each with only those, in the order of the jobs. */
  public List<JobFamily> familiesOf(List<JobSeries> jobs) {
    Map<JobSeries, String> names = new HashMap<>();
    families.forEach(family -> family.series().forEach(series -> names.put(series, family.name())));
    return jobs.stream()
        .collect(
            groupingBy(
                job -> List.of(job.workflow(), requireNonNull(names.get(job))),
                LinkedHashMap::new,
                toList()))
        .values()
        .stream()
        .map(
            legs ->
                new JobFamily(
                    legs.size() == 1 ? legs.get(0).name() : requireNonNull(names.get(legs.get(0))),
                    legs))
        .toList();
  }

  /**
   * Whether a run is of its repository's default branch. Where nothing tells which that is, it is
   * main or master.
   */
  public boolean isOnDefaultBranch(PastRun run) {
    if (run.checksPullRequest() || run.onDefaultBranch() != null) {
      return Boolean.TRUE.equals(run.onDefaultBranch()) && !run.checksPullRequest();
    }
    String main = checkout().defaultBranch();
    return main.isEmpty() ? run.branch().matches("main|master") : run.branch().equals(main);
  }
}
