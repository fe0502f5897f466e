package furlong.trend.analysis;

import furlong.model.ImportedJob;
import furlong.model.Measurement;
import furlong.model.Subject;
import furlong.model.WorkflowRun;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Takes a ledger's records one by one, sorts them into series, and finds each one's changes. */
public final class TrendFinder implements Consumer<Measurement> {
  private final TrendQuestion question;
  private final Map<List<String>, RunLog> logs = new LinkedHashMap<>();
  private final Map<String, String> texts = new HashMap<>();
  private final CommitOrder commits = new CommitOrder();
  private Instant end = Instant.EPOCH;
  private long otherBranches;
  private boolean branchGuessed;
  private long withoutRuns;
  private long unusable;
  private long futureDated;

  public TrendFinder(TrendQuestion question) {
    this.question = question;
  }

  @Override
  public void accept(Measurement record) {
    if (!question.filter().accepts(record)) {
      return;
    }
    ImportedJob job = record.job();
    if (job != null && !isOnBranch(job.run())) {
      otherBranches++;
      return;
    }

    withoutRuns += job != null && !job.run().isDescribed() ? 1 : 0;
    commits.add(record);
    Instant at = record.endedAt();
    if (at != null && at.isAfter(question.latest())) {
      futureDated++;
    } else if (at != null && at.isAfter(end)) {
      end = at;
    }
    long ms = question.time().of(record);
    if (!record.succeeded()) {
      logOf(record).addFailure(record);
    } else if (at == null || ms <= 0) {
      unusable++;
    } else {
      logOf(record).add(at, ms, record);
    }
  }

  public Trends finish() {
    List<Trends.Series> series =
        List.copyOf(logs.values()).parallelStream()
            .map(log -> new SeriesAnalysis(log, commits, question, end).series())
            .sorted(
                Comparator.comparing(
                        (Trends.Series one) -> one.stopped() == null || !one.stopped().recent())
                    .thenComparing(one -> -one.monthlyAddedMs())
                    .thenComparing(Trends.Series::retired)
                    .thenComparing(one -> one.changes().isEmpty())
                    .thenComparing(one -> !one.longEnough())
                    .thenComparing(one -> one.subject().command().display())
                    .thenComparing(one -> one.subject().provider()))
            .toList();
    return new Trends(
        question, series, otherBranches, branchGuessed, withoutRuns, unusable, futureDated);
  }

  /**
   * Whether a run is on the branch that is followed. A saved answer of GitHub's API may not say
   * which branch is the default, and then main and master are taken for it.
   */
  private boolean isOnBranch(WorkflowRun run) {
    if (question.branch() != null) {
      return run.branch().equals(question.branch());
    } else if (run.defaultBranch() != null) {
      return run.defaultBranch();
    }
    branchGuessed = true;
    return run.branch().equals("main") || run.branch().equals("master");
  }

  private RunLog logOf(Measurement record) {
    Subject subject = record.subject();

    String repository = subject.repository().name();
    return logs.computeIfAbsent(
        List.of(
            subject.source(),
            repository,
            subject.command().fingerprint(),
            Subject.providerKey(subject.provider()),
            subject.machineType(),
            String.valueOf(subject.coldRun())),
        key ->
            new RunLog(
                new Trends.Subject(
                    subject.source(),
                    repository,
                    subject.command(),
                    subject.provider(),
                    subject.machineType(),
                    subject.coldRun()),
                texts));
  }
}
