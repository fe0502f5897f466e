package furlong.history.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.model.RepositoryRules;
import furlong.workflow.Workflows;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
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
 */
public record History(
    Billing billing,
    List<PastWorkflow> workflows,
    List<JobFamily> families,
    Clone checkout,
    Workflows files,
    @Nullable RepositoryRules rules,
    boolean knowsVisibility,
    long otherRecords,
    BinaryOperator<String> alias) {
  public Stream<JobSeries> series() {
    return workflows.stream().flatMap(workflow -> workflow.series().stream());
  }

  public Stream<PastRun> runs() {
    return workflows.stream().flatMap(workflow -> workflow.runs().stream());
  }

  public Stream<PastJob> jobs() {
    return series().flatMap(series -> series.jobs().stream());
  }

  public long jobCount() {
    return series().mapToLong(series -> series.jobs().size()).sum();
  }

  public boolean hasSeveralRepositories() {
    return !workflows.isEmpty()
        && !workflows.get(0).repository().equals(workflows.get(workflows.size() - 1).repository());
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
}
