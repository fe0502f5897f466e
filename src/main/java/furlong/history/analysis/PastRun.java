package furlong.history.analysis;

import static java.util.Objects.requireNonNullElse;

import furlong.model.WorkflowRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One run of a workflow, with the jobs of all its attempts. It is equal only to itself. */
public final class PastRun {
  private static final Set<String> BAD_ENDS =
      Set.of("failure", "cancelled", "timed_out", "startup_failure");
  private static final Comparator<PastJob> IN_ORDER =
      Comparator.comparingInt(PastJob::attempt)
          .thenComparingLong(PastJob::started)
          .thenComparingLong(PastJob::completed);

  private final PastWorkflow workflow;
  private final long id;
  private final String commit;
  private final String branch;
  private final ArrayList<PastJob> jobs = new ArrayList<>(2);
  private @Nullable String event;
  private @Nullable String fork;
  private @Nullable Boolean onDefaultBranch;
  private boolean passed;

  /** The newest attempt whose conclusion is known, and whether that is a failure. */
  private int concluded;

  private boolean failed;
  private int pullRequest;

  /** This has a bit for each attempt that failed or was cancelled. GitHub allows 51 attempts. */
  private long badAttempts;

  private long created = Long.MAX_VALUE;

  /** The run's address less its id, so that all of a repository's runs share one text. */
  private final String urlPrefix;

  private @Nullable Draw draw;

  /**
   * A run's part in a sample, which {@link Estimates} explains.
   *
   * @param model the run whose jobs it has a copy of; absent if it was read itself
   * @param weight what the time of its jobs is multiplied by in a sum
   * @param standsFor the size of a read run and of its copies together, over its own
   * @param place with {@code contrast}, where and by what factor its jobs count in a {@link
   *     SampleError}
   */
  record Draw(
      @Nullable PastRun model, double weight, double standsFor, int place, double contrast) {}

  PastRun(PastWorkflow workflow, WorkflowRun run, UnaryOperator<String> shared) {
    this.workflow = workflow;
    this.id = run.id();
    this.commit = shared.apply(run.commit());
    this.branch = shared.apply(run.branch());
    int runs = run.url().indexOf("/runs/" + id);
    this.urlPrefix = runs < 0 ? "" : shared.apply(run.url().substring(0, runs + "/runs/".length()));
  }

  /** The same run in another history, as yet without jobs. */
  PastRun(PastWorkflow workflow, PastRun other) {
    this.workflow = workflow;
    this.id = other.id;
    this.commit = other.commit;
    this.branch = other.branch;
    this.urlPrefix = other.urlPrefix;
    this.event = other.event;
    this.fork = other.fork;
    this.onDefaultBranch = other.onDefaultBranch;
    this.passed = other.passed;
    this.concluded = other.concluded;
    this.failed = other.failed;
    this.pullRequest = other.pullRequest;
    this.badAttempts = other.badAttempts;
    this.created = other.created;
    this.draw = other.draw;
  }

  void add(PastJob job) {
    jobs.add(job);
    created = Math.min(created, job.created());
    job.series().add(job);
  }

  /**
   * Takes what one job's record says of the run. A job that was imported later may know more than
   * the others.
   */
  void describe(WorkflowRun run, UnaryOperator<String> shared) {
    badAttempts |= BAD_ENDS.contains(run.conclusion()) ? 1L << run.attempt() : 0;
    if (event == null && run.event() != null) {
      event = shared.apply(run.event());
      fork = run.headRepository() == null ? null : shared.apply(run.headRepository());
      pullRequest = Objects.requireNonNullElse(run.pullRequest(), 0);
    }
    onDefaultBranch = onDefaultBranch == null ? run.defaultBranch() : onDefaultBranch;
    passed |= run.conclusion().equals("success");
    if (!run.conclusion().isEmpty() && run.attempt() >= concluded) {
      concluded = run.attempt();
      failed = BAD_ENDS.contains(run.conclusion()) && !run.conclusion().equals("cancelled");
    }
    Instant at = run.createdAt();
    created = at == null ? created : Math.min(created, at.getEpochSecond());
  }

  void drawn(Draw part) {
    draw = part;
  }

  /** Absent if every listed run of its workflow was read. */
  @Nullable Draw draw() {
    return draw;
  }

  /**
   * Whether its jobs are its own. If not, they are a copy of a like run's, and show nothing about
   * this run or its time.
   */
  public boolean isRead() {
    return draw == null || draw.model() == null;
  }

  /** The run whose jobs it has: itself, if it was read. */
  public PastRun model() {
    return draw == null ? this : requireNonNullElse(draw.model(), this);
  }

  /**
   * How many runs like it a run that was read stands for, itself included; 0 for one that was not.
   */
  public double standsFor() {
    return draw == null ? 1 : draw.standsFor();
  }

  void finish() {
    jobs.sort(IN_ORDER);
    jobs.trimToSize();
  }

  public PastWorkflow workflow() {
    return workflow;
  }

  public long id() {
    return id;
  }

  /** The commit and the branch are empty if they are unknown. */
  public String commit() {
    return commit;
  }

  public String branch() {
    return branch;
  }

  /** Absent for a run that 0.1.0 imported, or that was saved without its run. */
  public @Nullable String event() {
    return event;
  }

  public boolean isOn(String other) {
    return other.equals(event);
  }

  /** Absent if unknown. */
  public @Nullable Boolean onDefaultBranch() {
    return onDefaultBranch;
  }

  /**
   * Whether a pull request started it. Where the event is unknown, a run that is not the default
   * branch's is taken for one.
   */
  public boolean checksPullRequest() {
    return event == null
        ? Boolean.FALSE.equals(onDefaultBranch)
        : isOn("pull_request") || isOn("pull_request_target");
  }

  /**
   * What a pull request's runs have in common; empty if unknown. GitHub gives no number for a
   * fork's pull request or a closed one, and many forks have a branch of the same name.
   */
  public String head() {
    if (branch.isEmpty()) {
      return pullRequest == 0 ? "" : "#" + pullRequest;
    }
    return fork == null ? branch : fork + ":" + branch;
  }

  /** Whether a later run on the same {@link #head} is for a newer push to the same pull request. */
  public boolean isReplacedBy(PastRun later) {
    return !commit.equals(later.commit)
        && !head().isEmpty()
        && (pullRequest == 0 || later.pullRequest == 0 || pullRequest == later.pullRequest);
  }

  /** When its event happened, in seconds since the epoch; else when its first job was made. */
  public long created() {
    return created;
  }

  /** Whether GitHub called an attempt a success, as it may although an optional job failed. */
  public boolean passed() {
    return passed;
  }

  /**
   * Whether it is red after its last attempt. Jobs that were saved without their run tell that
   * themselves.
   */
  public boolean failed() {
    return (event == null && concluded == 0)
        ? !failures().isEmpty()
        : failed && concluded >= jobs.get(jobs.size() - 1).attempt();
  }

  /** The jobs that failed, and that no later attempt ran again. */
  public List<PastJob> failures() {
    return jobs.stream()
        .filter(
            job ->
                job.failed()
                    && jobs.stream()
                        .noneMatch(
                            later ->
                                later.series() == job.series() && later.attempt() > job.attempt()))
        .toList();
  }

  /** Whether GitHub says that this attempt failed or was cancelled. */
  public boolean endedBadly(int attempt) {
    return (badAttempts & (1L << attempt)) != 0;
  }

  /** By attempt, and then by start. */
  public List<PastJob> jobs() {
    return jobs;
  }

  /** Its jobs, in a list for each attempt that has any. */
  public List<List<PastJob>> attempts() {
    if (jobs.get(0).attempt() == jobs.get(jobs.size() - 1).attempt()) {
      return List.of(jobs);
    }
    List<List<PastJob>> attempts = new ArrayList<>();
    int from = 0;
    for (int i = 1; i <= jobs.size(); i++) {
      if (i == jobs.size() || jobs.get(i).attempt() != jobs.get(from).attempt()) {
        attempts.add(jobs.subList(from, i));
        from = i;
      }
    }
    return attempts;
  }

  /** When an attempt began. A re-run begins whenever somebody asks for it. */
  public long began(List<PastJob> attempt) {
    long began = attempt.get(0).attempt() == 1 ? created : Long.MAX_VALUE;
    for (PastJob job : attempt) {
      began = Math.min(began, job.created());
    }
    return began;
  }

  /** The jobs of the attempt that was under way at a moment, and that had not ended by then. */
  public List<PastJob> unfinishedAt(long moment) {
    List<PastJob> unfinished = new ArrayList<>();
    for (List<PastJob> attempt : attempts()) {
      if (began(attempt) <= moment) {
        attempt.stream().filter(job -> job.completed() > moment).forEach(unfinished::add);
      }
    }
    return unfinished;
  }

  /**
   * The address at which its jobs can be seen; empty if that is unknown, or if they were not read.
   */
  public String url() {
    return urlPrefix.isEmpty() || !isRead() ? "" : urlPrefix + id;
  }

  public boolean isFromFork() {
    return fork != null;
  }

  /** When its last job ended. */
  public long completed() {
    long last = created;
    for (PastJob job : jobs) {
      last = Math.max(last, job.completed());
    }
    return last;
  }

  /**
   * When the last of some of its jobs would have ended, had each re-run begun as soon as the
   * attempt before it had ended.
   */
  public long completedWithoutPauses(Predicate<JobSeries> counts) {
    long begin = created;
    long end = created;
    for (List<PastJob> attempt : attempts()) {
      long began = began(attempt);
      long last = began;
      for (PastJob job : attempt) {
        last = Math.max(last, job.completed());
        end = counts.test(job.series()) ? Math.max(end, begin + job.completed() - began) : end;
      }
      begin += last - began;
    }
    return end;
  }
}
