package furlong.github.standin;

import java.time.Duration;
import java.util.List;

/**
 * How a job will go.
 *
 * @param after from the run's creation to the job's, as when it needs another
 * @param queue from the job's creation until a runner takes it, if the account has room
 * @param conclusion a {@code skipped} job ends as it is created
 */
public record JobPlan(
    String name,
    List<String> labels,
    Duration after,
    Duration queue,
    List<Step> steps,
    String conclusion,
    boolean continueOnError) {
  public JobPlan(
      String name,
      List<String> labels,
      Duration after,
      Duration queue,
      List<Step> steps,
      String conclusion) {
    this(name, labels, after, queue, steps, conclusion, false);
  }

  public JobPlan ending(String other) {
    return new JobPlan(name, labels, after, queue, steps, other, continueOnError);
  }

  /** The same job, whose failure does not fail its run. */
  public JobPlan continuingOnError() {
    return new JobPlan(name, labels, after, queue, steps, conclusion, true);
  }

  /** What the steps of {@link #bench} take beside its tests. */
  public static final int BENCH_OVERHEAD_SECONDS = 21;

  /** Steps follow one another without a gap. */
  public record Step(String name, Duration time, String conclusion) {
    public static Step of(String name, long seconds) {
      return new Step(name, Duration.ofSeconds(seconds), "success");
    }
  }

  /** A job of one of Furlong's workflows. */
  public static JobPlan bench(
      String label, long queueSeconds, long testSeconds, String conclusion) {
    return new JobPlan(
        "bench",
        List.of(label),
        Duration.ZERO,
        Duration.ofSeconds(queueSeconds),
        List.of(
            Step.of("Set up job", 2),
            Step.of("checkout", 3),
            Step.of("toolchain: go", 5),
            new Step("toolchain: node", Duration.ZERO, "skipped"),
            Step.of("install", 7),
            new Step("test", Duration.ofSeconds(testSeconds), conclusion),
            Step.of("machine: 2 vCPU, 8000000 kB, Stand-in CPU", 0),
            Step.of("Post toolchain: go", 3),
            Step.of("Complete job", 1)),
        conclusion);
  }

  Duration time() {
    return steps.stream().map(Step::time).reduce(Duration.ZERO, Duration::plus);
  }
}
