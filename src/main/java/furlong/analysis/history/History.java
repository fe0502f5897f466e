package furlong.analysis.history;

import furlong.analysis.billing.Billing;
import java.util.List;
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

  public List<String> repositories() {
    return workflows.stream().map(PastWorkflow::repository).distinct().toList();
  }
}
