package furlong.history.analysis;

import static java.util.stream.Collectors.groupingBy;

import furlong.workflow.WorkflowOutline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every run of one workflow of one repository. It is equal only to itself. */
public final class PastWorkflow {
  private static final Duration MONTH = Duration.ofDays(30);

  /** Beyond this, a job's labels change with every run, and none is the one that it has now. */
  private static final int MOST_RUNNERS_OF_A_JOB = 16;

  private final String repository;
  private final String name;
  private final String path;
  private final Map<Key, JobSeries> byKey = new HashMap<>();
  private final List<JobSeries> series = new ArrayList<>();
  private final List<PastRun> runs = new ArrayList<>();
  private @Nullable WorkflowOutline outline;
  private @Nullable Waiver waiver;
  private Duration covered = MONTH;

  private record Key(String name, List<String> labels) {}

  PastWorkflow(String repository, String name, String path) {
    this.repository = repository;
    this.name = name;
    this.path = path;
  }

  JobSeries seriesOf(String job, List<String> labels) {
    return byKey.computeIfAbsent(
        new Key(job, labels),
        unseen -> {
          JobSeries added = new JobSeries(this, job, labels);
          series.add(added);
          return added;
        });
  }

  void add(PastRun run) {
    runs.add(run);
  }

  void finish(
      Billing billing,
      @Nullable Boolean isPublic,
      @Nullable WorkflowOutline file,
      Duration watched) {
    byKey.clear();
    outline = file;
    covered = watched;
    waiver = Waiver.of(name, path, isPublic);
    runs.forEach(PastRun::finish);
    runs.sort(Comparator.comparingLong(PastRun::created).thenComparingLong(PastRun::id));
    series.sort(
        Comparator.comparing(JobSeries::name).thenComparing(each -> each.labels().toString()));
    series.stream()
        .collect(groupingBy(JobSeries::name))
        .forEach(
            (job, sameName) -> {
              List<JobSeries> rivals =
                  sameName.size() > MOST_RUNNERS_OF_A_JOB ? List.of() : sameName;
              sameName.forEach(
                  each ->
                      each.finish(
                          billing.tariff(each.labels(), waiver),
                          file == null ? null : file.definition(job, each.labels()).orElse(null),
                          rivals));
            });
  }

  public String repository() {
    return repository;
  }

  public String name() {
    return name;
  }

  /** Of its file; empty if unknown. */
  public String path() {
    return outline == null ? path : outline.path();
  }

  /** Oldest first. */
  public List<PastRun> runs() {
    return runs;
  }

  /** By name. */
  public List<JobSeries> series() {
    return series;
  }

  /** Its file as it is today, if there is a checkout that has it. */
  public Optional<WorkflowOutline> outline() {
    return Optional.ofNullable(outline);
  }

  /** Why its jobs cost nothing on a standard runner, if they do not. */
  public @Nullable Waiver waiver() {
    return waiver;
  }

  /** The time that its history covers. */
  public Duration covered() {
    return covered;
  }

  /** What scales a sum over its history to 30 days. */
  public double toMonth() {
    return (double) MONTH.toMillis() / Math.max(1, covered.toMillis());
  }
}
