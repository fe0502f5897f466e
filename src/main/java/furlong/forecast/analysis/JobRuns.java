package furlong.forecast.analysis;

import static java.util.Objects.requireNonNull;

import furlong.history.analysis.Costs;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.ReplayedJob;
import furlong.history.analysis.WhatIf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Every run of one job, on any runner that it has had. GitHub's times are whole seconds, so few
 * differ, and each is priced once.
 */
final class JobRuns {
  private final List<PastJob> all = new ArrayList<>();
  private final Map<PastJob, Alike> distinct = new LinkedHashMap<>();
  private double queueSeconds;
  private double runningSeconds;

  /** The runs that cost as much as one of them. */
  private static final class Alike {
    long runs;
    long fruitless;
  }

  void add(JobSeries series) {
    Map<Integer, PastJob> firstBySeconds = new HashMap<>();
    for (PastJob run : series.jobs()) {
      queueSeconds += run.queueSeconds();
      runningSeconds += ReplayedJob.today(run).seconds();
      if (run.ran()) {
        Alike alike =
            distinct.computeIfAbsent(
                firstBySeconds.computeIfAbsent(run.seconds(), unseen -> run),
                unseen -> new Alike());
        alike.runs++;
        alike.fruitless += !run.succeeded() || run.run().endedBadly(run.attempt()) ? 1 : 0;
      }
    }
    all.addAll(series.jobs());
  }

  List<PastJob> all() {
    return all;
  }

  double queueSeconds() {
    return queueSeconds;
  }

  double runningSeconds() {
    return runningSeconds;
  }

  Costs costs(WhatIf change) {
    return Costs.of(
        distinct.keySet().stream(), change, run -> requireNonNull(distinct.get(run)).runs);
  }

  /** Of the runs that did not succeed, or whose workflow's run did not. */
  Costs fruitlessCosts(WhatIf change) {
    return Costs.of(
        distinct.keySet().stream(), change, run -> requireNonNull(distinct.get(run)).fruitless);
  }
}
