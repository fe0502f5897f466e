package furlong.history.analysis;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * What some jobs cost.
 *
 * @param history on the runners that they ran on, unscaled
 * @param month on the runners that they have now, scaled from the covered time to 30 days
 * @param monthRounding the part of the month that pays for time which was billed but not used
 */
public record Costs(Spend history, Spend month, Spend monthRounding) {
  public static final Costs NONE = new Costs(Spend.NONE, Spend.NONE, Spend.NONE);

  private record Sums(Usage asRan, Usage today) {}

  /** The cost of these jobs, had the change been in force. */
  public static Costs of(Stream<PastJob> jobs, WhatIf change) {
    return of(jobs, change, job -> 1);
  }

  /** The same, where each job stands for some number that cost as much. */
  public static Costs of(Stream<PastJob> jobs, WhatIf change, ToLongFunction<PastJob> count) {
    Map<PastWorkflow, Sums> sums = new LinkedHashMap<>();
    jobs.filter(PastJob::ran)
        .forEach(
            job -> {
              Sums of =
                  sums.computeIfAbsent(
                      job.series().workflow(), unseen -> new Sums(new Usage(), new Usage()));
              ReplayedJob asRan = change.apply(ReplayedJob.asItRan(job));
              boolean moved = job.series().current() != job.series();
              add(of.asRan(), asRan, count.applyAsLong(job));
              add(
                  of.today(),
                  moved ? change.apply(ReplayedJob.today(job)) : asRan,
                  count.applyAsLong(job));
            });
    return sums.entrySet().stream()
        .map(
            each -> {
              double toMonth = each.getKey().toMonth();
              Usage today = each.getValue().today();
              return new Costs(
                  each.getValue().asRan().spend(),
                  today.spend().times(toMonth),
                  today.rounding().times(toMonth));
            })
        .reduce(NONE, Costs::plus);
  }

  public Costs plus(Costs other) {
    return new Costs(
        history.plus(other.history),
        month.plus(other.month),
        monthRounding.plus(other.monthRounding));
  }

  public Costs minus(Costs other) {
    return new Costs(
        history.minus(other.history),
        month.minus(other.month),
        monthRounding.minus(other.monthRounding));
  }

  private static void add(Usage usage, ReplayedJob job, long count) {
    if (job.runs()) {
      usage.add(job.tariff(), job.seconds(), count);
    }
  }
}
