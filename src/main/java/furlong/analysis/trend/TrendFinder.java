package furlong.analysis.trend;

import furlong.model.ImportedJob;
import furlong.store.ledger.Subject;
import furlong.store.ledger.Timing;
import furlong.store.ledger.TimingRecord;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Takes a ledger's records one by one, sorts them into series, and finds each one's changes. */
public final class TrendFinder implements Consumer<TimingRecord> {
  private final TrendQuestion question;
  private final Map<List<String>, RunLog> logs = new LinkedHashMap<>();
  private final Map<String, String> texts = new HashMap<>();
  private Instant end = Instant.EPOCH;
  private long otherBranches;
  private boolean branchGuessed;
  private long unusable;

  public TrendFinder(TrendQuestion question) {
    this.question = question;
  }

  @Override
  public void accept(TimingRecord record) {
    if (!question.filter().accepts(record)) {
      return;
    }
    ImportedJob job = record.furlong().job();
    if (job != null && !isOnBranch(job)) {
      otherBranches++;
      return;
    }
    Timing timing = record.timing();
    Instant at = record.recordedAt();
    long ms = question.time().of(timing);
    if (!timing.succeeded()) {
      logOf(record).failures++;
    } else if (at == null || ms <= 0) {
      unusable++;
    } else {
      logOf(record).add(at, ms, record.benchmark().repository().head(), timing);
      end = at.isAfter(end) ? at : end;
    }
  }

  public Trends finish() {
    List<Trends.Series> series =
        List.copyOf(logs.values()).parallelStream()
            .map(log -> new SeriesAnalysis(log, question, end).series())
            .sorted(
                Comparator.comparing(
                        (Trends.Series one) ->
                            one.changes().stream().noneMatch(Trends.Change::alarming))
                    .thenComparing(one -> one.changes().isEmpty())
                    .thenComparing(one -> !one.longEnough())
                    .thenComparing(one -> one.subject().command().display())
                    .thenComparing(one -> one.subject().provider()))
            .toList();
    return new Trends(question, series, otherBranches, branchGuessed, unusable);
  }

  /** A saved answer may not say which branch is the default. */
  private boolean isOnBranch(ImportedJob job) {
    if (question.branch() != null) {
      return job.branch().equals(question.branch());
    } else if (job.defaultBranch() != null) {
      return job.defaultBranch();
    }
    branchGuessed = true;
    return job.branch().equals("main") || job.branch().equals("master");
  }

  private RunLog logOf(TimingRecord record) {
    Subject benchmark = record.benchmark();
    Timing timing = record.timing();
    String repository = benchmark.repository().name();
    return logs.computeIfAbsent(
        List.of(
            record.sourceName(),
            repository,
            benchmark.command().fingerprint(),
            Timing.providerKey(timing.provider()),
            timing.machineType(),
            String.valueOf(benchmark.coldRun())),
        key ->
            new RunLog(
                new Trends.Subject(
                    record.sourceName(),
                    repository,
                    benchmark.command(),
                    timing.provider(),
                    timing.machineType(),
                    benchmark.coldRun()),
                texts));
  }
}
