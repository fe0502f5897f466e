package furlong.history.analysis;

import static java.util.Objects.requireNonNull;

import furlong.workflow.WorkflowFile;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A workflow file that is made from the runs alone, so that a history without a checkout can be
 * edited and replayed like any other. It has the events that were seen, and a job for each name.
 *
 * <p>GitHub makes a job when the last that it needs has ended. So a job is taken to need every job
 * that had always ended before it was made.
 */
final class InferredWorkflow {
  /** GitHub's clocks differ by this much. */
  private static final int SKEW_SECONDS = 2;

  /**
   * Only the newest runs are read. Jobs that are independent will have overlapped in one of this
   * many.
   */
  private static final int MOST_RUNS_READ = 200;

  /** A large matrix has fewer of its runs read, so that the pairs of its jobs stay below this. */
  private static final long MOST_PAIRS_READ = 2_000_000;

  /**
   * A name that changes with every run would make a job each time, so only the commonest names get
   * one.
   */
  private static final int MOST_JOBS = 2000;

  private InferredWorkflow() {}

  static WorkflowFile of(PastWorkflow workflow, String path) {
    // A job can need only those that begin earlier, which keeps the needs free of loops.
    Map<JobSeries, Double> offsets = new HashMap<>();
    List<JobSeries> jobs =
        workflow.series().stream()
            .sorted(Comparator.comparingInt(series -> -series.jobs().size()))
            .limit(MOST_JOBS)
            .sorted(
                Comparator.comparingDouble(
                    series -> offsets.computeIfAbsent(series, InferredWorkflow::usualOffset)))
            .toList();
    List<BitSet> needs = needs(workflow.runs().stream().filter(PastRun::isRead).toList(), jobs);
    Map<String, Yaml> entries = new LinkedHashMap<>();
    for (int i = 0; i < jobs.size(); i++) {
      JobSeries series = jobs.get(i);
      series.inferredAs(id(i));
      entries.put(
          id(i),
          Yaml.of("name", Yaml.of(Template.escape(series.name())))
              .with("runs-on", Yaml.of(series.labels().stream().map(Template::escape).toList()))
              .with(
                  "needs", Yaml.of(needs.get(i).stream().mapToObj(InferredWorkflow::id).toList())));
    }
    List<String> events =
        workflow.runs().stream().map(PastRun::event).filter(Objects::nonNull).distinct().toList();
    return new WorkflowFile(
        path,
        Yaml.of("name", Yaml.of(workflow.name()))
            .with("on", Yaml.of(events))
            .with("jobs", new Yaml.Mapping(entries, 0)));
  }

  private static String id(int place) {
    return "job" + place;
  }

  private static double usualOffset(JobSeries series) {
    return series.jobs().stream()
        .filter(job -> job.attempt() == 1)
        .mapToLong(job -> job.created() - job.run().created())
        .average()
        .orElse(0);
  }

  /** For each job, the places of those that it needs directly. */
  private static List<BitSet> needs(List<PastRun> runs, List<JobSeries> jobs) {
    Map<JobSeries, Integer> places = new HashMap<>();
    jobs.forEach(series -> places.put(series, places.size()));
    List<BitSet> after = Stream.generate(BitSet::new).limit(jobs.size()).toList();
    List<BitSet> overlapped = Stream.generate(BitSet::new).limit(jobs.size()).toList();
    long pairs = 0;
    for (int i = runs.size() - 1;
        i >= Math.max(0, runs.size() - MOST_RUNS_READ) && pairs < MOST_PAIRS_READ;
        i--) {
      for (List<PastJob> attempt : runs.get(i).attempts()) {
        List<PastJob> known =
            attempt.stream().filter(job -> places.containsKey(job.series())).toList();
        int[] place =
            known.stream().mapToInt(job -> requireNonNull(places.get(job.series()))).toArray();
        pairs += (long) place.length * place.length;
        for (int job = 0; job < place.length; job++) {
          for (int other = 0; other < place.length; other++) {
            if (place[other] < place[job]) {
              (endedBefore(known.get(other), known.get(job)) ? after : overlapped)
                  .get(place[job])
                  .set(place[other]);
            }
          }
        }
      }
    }
    List<BitSet> direct = new ArrayList<>();
    for (int job = 0; job < jobs.size(); job++) {
      BitSet all = after.get(job);
      all.andNot(overlapped.get(job));
      BitSet indirect = new BitSet();
      all.stream().forEach(need -> indirect.or(after.get(need)));
      direct.add((BitSet) all.clone());
      direct.get(job).andNot(indirect);
      all.or(indirect);
    }
    return direct;
  }

  private static boolean endedBefore(PastJob first, PastJob second) {
    return first.created() < second.created()
        && first.completed() <= second.created() + SKEW_SECONDS;
  }
}
