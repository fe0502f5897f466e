package furlong.race;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.batch.plan.UserWorkflow;
import furlong.github.RunJob;
import furlong.machines.github.FollowedRun.SeenJobs;
import furlong.model.Arm;
import furlong.model.Cost;
import furlong.model.Machine;
import furlong.model.Price;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the jobs of one arm's runs cost. */
record RaceBill(UserWorkflow workflow, Arm arm, Arm baseline) {
  /** A cancelled job takes about this long to stop, and is billed until then. */
  private static final Duration TO_CANCEL = Duration.ofSeconds(15);

  Optional<Cost> cost(RunJob job) {
    Duration time = job.time();
    return time == null ? Optional.empty() : price(job).map(price -> price.bill(time));
  }

  /**
   * The price of a job's runner, which is the arm's, the baseline's or the one that the job has
   * today.
   */
  Optional<Price> price(RunJob job) {
    Optional<Arm> owner = Stream.of(arm, baseline).filter(each -> isOn(each, job)).findFirst();
    return owner.isPresent()
        ? Optional.ofNullable(owner.get().price())
        : workflow.prices().stream()
            .filter(price -> price.label().equalsIgnoreCase(String.join(",", job.labels())))
            .findFirst();
  }

  /** Whether a job ran on the runner that an arm moves jobs to. */
  boolean isOn(Arm owner, RunJob job) {
    Machine.GitHub runner = owner.machine().runsOn().orElseThrow();
    return workflow.system() != null
        && job.labels().stream()
            .allMatch(
                label ->
                    label.equalsIgnoreCase(runner.group())
                        || runner.labels().stream().anyMatch(label::equalsIgnoreCase));
  }

  /** The cost of some jobs; absent if one of them has no price, or if their currencies differ. */
  @Nullable Cost sum(List<RunJob> jobs) {
    List<Optional<Cost>> parts = jobs.stream().map(this::cost).toList();
    List<Cost> costs = parts.stream().flatMap(Optional::stream).toList();
    if (costs.size() < parts.size() || costs.stream().map(Cost::currency).distinct().count() != 1) {
      return null;
    }
    Cost first = costs.get(0);
    BigDecimal amount = costs.stream().map(Cost::amount).reduce(BigDecimal.ZERO, BigDecimal::add);
    Duration billed =
        costs.stream()
            .map(cost -> requireNonNull(cost.billed()))
            .reduce(Duration.ZERO, Duration::plus);
    boolean oneRate =
        costs.stream().map(cost -> cost.perMinute() + " " + cost.rule()).distinct().count() == 1;
    return oneRate
        ? new Cost(
            amount,
            first.currency(),
            billed,
            first.perMinute(),
            first.asOf(),
            first.rule(),
            first.source(),
            first.note())
        : new Cost(
            amount,
            first.currency(),
            billed,
            null,
            null,
            null,
            null,
            "The sum of jobs on runners with different prices.");
  }

  /**
   * The most that a run can have cost if it is cancelled now. A job that was queued or not yet
   * listed when the jobs were last read may have started right afterwards.
   *
   * @param mostJobs how many it can have in all
   */
  BigDecimal accrued(SeenJobs seen, int mostJobs, Instant now) {
    Duration unwatched = Duration.between(seen.at(), now).abs().plus(TO_CANCEL);
    BigDecimal sum =
        amount(arm.price(), unwatched)
            .multiply(BigDecimal.valueOf(Math.max(0, mostJobs - seen.jobs().size())));
    for (RunJob job : seen.jobs()) {
      Instant start = requireNonNullElse(job.startedAt(), seen.at());
      Duration time =
          job.isCompleted() ? job.time() : Duration.between(start, seen.at()).abs().plus(unwatched);
      if (time != null && !job.isCheckRun()) {
        sum = sum.add(amount(price(job).orElse(arm.price()), time));
      }
    }
    return sum;
  }

  private static BigDecimal amount(@Nullable Price price, Duration time) {
    return price == null ? BigDecimal.ZERO : price.bill(time).amount();
  }
}
