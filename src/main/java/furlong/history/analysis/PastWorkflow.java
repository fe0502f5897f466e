package furlong.history.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import furlong.model.Results;
import furlong.workflow.JobGraph;
import furlong.workflow.WorkflowFile;
import furlong.workflow.Workflows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Every run of one workflow of one repository. It is equal only to itself. */
public final class PastWorkflow {
  /** The path of a file that is inferred from runs begins so. */
  public static final String INFERRED = "inferred/";

  private static final Duration MONTH = Duration.ofDays(30);

  /**
   * A job with more runners than this has labels that change with every run, so none of them is the
   * one that it has now.
   */
  private static final int MOST_RUNNERS_OF_A_JOB = 16;

  private final String repository;
  private final String name;
  private final String path;
  private final Map<Key, JobSeries> byKey = new HashMap<>();
  private final List<JobSeries> series = new ArrayList<>();
  private final List<PastRun> runs = new ArrayList<>();
  private @Nullable JobGraph graph;
  private boolean inferred;
  private boolean gone;
  private String shownRepository;
  private String shownName;
  private @Nullable Waiver waiver;
  private Duration covered = MONTH;

  private record Key(String name, List<String> labels) {}

  PastWorkflow(String repository, String name, String path) {
    this.repository = repository;
    this.name = name;
    this.path = path;
    this.shownRepository = repository;
    this.shownName = name;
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

  /**
   * The checkout's file for it, or else one that is inferred from its runs. Jobs that were saved
   * without their run know their workflow only by its name, and a file may have been renamed.
   */
  WorkflowFile findFile(Clone checkout, int number) {
    byKey.clear();
    runs.forEach(PastRun::finish);
    runs.sort(Comparator.comparingLong(PastRun::created).thenComparingLong(PastRun::id));
    series.sort(
        Comparator.comparing(JobSeries::name).thenComparing(each -> each.labels().toString()));
    Workflows files =
        repository.equals(checkout.repository()) && !isGitHubsOwn()
            ? checkout.workflows()
            : Workflows.NONE;
    List<WorkflowFile> namesakes =
        files.files().stream()
            .filter(file -> file.name().equals(name) && files.text(path).isEmpty())
            .toList();
    Optional<WorkflowFile> file =
        files
            .file(path)
            .or(() -> namesakes.stream().filter(only -> namesakes.size() == 1).findFirst());
    inferred = file.isEmpty();
    gone = inferred && !path.isEmpty() && !files.files().isEmpty() && files.text(path).isEmpty();
    return file.orElseGet(() -> InferredWorkflow.of(this, INFERRED + number));
  }

  /** Takes what its repository's history tells of it. */
  void watched(Duration time, @Nullable Boolean isPublic) {
    covered = time;
    waiver = Waiver.of(name, path, isPublic);
  }

  /** Some of its runs, as a workflow that is yet to be joined to a file. */
  PastWorkflow part(List<PastRun> chosen, Duration time) {
    PastWorkflow part = new PastWorkflow(repository, name, path);
    part.covered = time;
    part.waiver = waiver;
    Map<JobSeries, JobSeries> copies = new HashMap<>();
    for (PastRun run : chosen) {
      PastRun copy = new PastRun(part, run);
      for (PastJob job : run.jobs()) {
        JobSeries in =
            copies.computeIfAbsent(
                job.series(),
                old -> {
                  JobSeries added = part.seriesOf(old.realName(), old.labels());
                  old.copyStepsTo(added);
                  return added;
                });
        copy.add(job.copy(in, copy, 1));
      }
      part.add(copy);
    }
    return part;
  }

  /** The {@link WorkflowRun#workflowKey} of its runs, which is not a name to show. */
  public String key() {
    return path.isEmpty() ? name : path;
  }

  void finish(Billing billing, JobGraph jobs) {
    graph = jobs;
    series.forEach(each -> each.bind(billing));
    for (List<JobSeries> sameName : series.stream().collect(groupingBy(JobSeries::name)).values()) {
      List<JobSeries> rivals =
          sameName.size() == 1 || sameName.size() > MOST_RUNNERS_OF_A_JOB ? List.of() : sameName;
      sameName.forEach(each -> each.findToday(billing, rivals));
    }
  }

  void rename(BinaryOperator<String> alias) {
    shownRepository = alias.apply("repository", repository);
    shownName = alias.apply("workflow", name);
    series.forEach(each -> each.rename(alias));
  }

  /**
   * Whether a race was of this workflow. A workflow can change its name, so its file decides,
   * unless the race or the history knows only the name.
   *
   * @param racedName the workflow's name when it was raced
   */
  boolean wasRacedIn(Results race, String racedName) {
    String racedFile = race.race().workflow();
    return race.source().repo().equalsIgnoreCase(repository)
        && ((racedFile == null || path().isEmpty())
            ? racedName.equals(name) || (!inferred && racedName.equals(graph().file().name()))
            : racedFile.equals(path()) || racedFile.equals(path));
  }

  public boolean isOfUnknownRepository() {
    return repository.isEmpty();
  }

  public String repository() {
    return shownRepository;
  }

  public String name() {
    return shownName;
  }

  /** The path of its file; empty if unknown. */
  public String path() {
    return graph == null || inferred ? path : graph.file().path();
  }

  /** Its runs, oldest first. */
  public List<PastRun> runs() {
    return runs;
  }

  /** Its series, in the order of their names. */
  public List<JobSeries> series() {
    return series;
  }

  /** Its jobs under any event, from its file or from the one that was inferred. */
  public JobGraph graph() {
    return requireNonNull(graph);
  }

  /** Whether no file was read for it, so that {@link #graph} rests on its runs alone. */
  public boolean isInferred() {
    return inferred;
  }

  /** Whether the checkout of its repository no longer has it. */
  public boolean isGone() {
    return gone;
  }

  /** Whether GitHub runs it without a file, as it does Dependabot's updates. */
  public boolean isGitHubsOwn() {
    return path.startsWith("dynamic/") || Waiver.of(name, path, null) != null;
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
