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
import org.jspecify.annotations.Nullable;

/** What the jobs of one arm's runs cost. */
record RaceBill(UserWorkflow workflow, Arm arm) {
  /** A cancelled job is billed until it has stopped. */
  private static final Duration TO_CANCEL = Duration.ofSeconds(15);

  Optional<Cost> cost(RunJob job) {
    Duration time = job.time();
    return time == null ? Optional.empty() : price(job).map(price -> price.bill(time));
  }

  /** The arm's, unless the job kept a runner of its own. */
  Optional<Price> price(RunJob job) {
    Machine.GitHub runner = arm.machine().runsOn().orElseThrow();
    boolean moved =
        workflow.system() != null
            && job.labels().stream()
                .allMatch(
                    label ->
                        label.equalsIgnoreCase(runner.group())
                            || runner.labels().stream().anyMatch(label::equalsIgnoreCase));
    return moved
        ? Optional.ofNullable(arm.price())
        : workflow.prices().stream()
            .filter(price -> price.label().equalsIgnoreCase(String.join(",", job.labels())))
            .findFirst();
  }

  /** Unknown if any part is, or if they are in different currencies. */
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
   * The most that a run can have cost if it is cancelled now. Each job that was queued or not yet
   * listed may have started right after they were read.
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
