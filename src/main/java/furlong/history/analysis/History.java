package furlong.history.analysis;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * A ledger's imported jobs, priced.
 *
 * @param billing in the currency of most jobs
 * @param workflows by repository and name
 * @param knowsVisibility whether the records say of each repository if it is public
 * @param otherRecords how many of the records that were read are not imported jobs
 */
public record History(
    Billing billing, List<PastWorkflow> workflows, boolean knowsVisibility, long otherRecords) {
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

  /** A workflow's name for people, after its repository's if there are several. */
  public String show(PastWorkflow workflow, BinaryOperator<String> alias) {
    return (hasSeveralRepositories() ? alias.apply("repository", workflow.repository()) + ": " : "")
        + alias.apply("workflow", workflow.name());
  }

  public String show(PastWorkflow workflow, String job, BinaryOperator<String> alias) {
    return show(workflow, alias) + " / " + alias.apply("job", job);
  }

  public List<String> repositories() {
    return workflows.stream().map(PastWorkflow::repository).distinct().toList();
  }
}
