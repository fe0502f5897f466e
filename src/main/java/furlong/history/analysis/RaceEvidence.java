package furlong.history.analysis;

import static java.util.Objects.requireNonNull;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.Metric;
import furlong.compare.analysis.Question;
import furlong.compare.analysis.RaceControl;
import furlong.compare.analysis.RacePool;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Price;
import furlong.model.RaceFacts;
import furlong.model.Results;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What races measured for each job of a history, by the same statistics as {@code compare}. */
public final class RaceEvidence {
  /** The arms of a race of a patch. */
  public static final String UNCHANGED = "unchanged";

  public static final String PATCHED = "patched";

  /** The arm on which each job keeps its runner. */
  private static final String TODAY = "today";

  private static final Set<String> NO_RUNNERS = Set.of(TODAY, UNCHANGED, PATCHED, "edited");

  /** A race is held against this many of a job's latest successes. */
  private static final int RECENT_SUCCESSES = 50;

  private final Billing billing;
  private final Map<List<Object>, Optional<RaceVerdict>> moves = new ConcurrentHashMap<>();

  /** The races of each job, by the job's name and newest first. */
  private final Map<String, List<JobRace>> byJob = new HashMap<>();

  /**
   * One job's part in a race.
   *
   * @param newest the race's newest batch, whole
   * @param batches the job's own measurements in each batch that is pooled
   */
  private record JobRace(String job, Results newest, List<Results> batches) {
    Stream<Measurement> runs() {
      return batches.stream().flatMap(batch -> batch.runs().stream());
    }

    Stream<Measurement> runsOn(String arm) {
      return runs().filter(run -> run.arm().equals(arm));
    }

    /** The arms to which the job could not move. */
    Stream<String> keptOn() {
      return newest.race().kept().stream()
          .filter(kept -> kept.job().equals(job))
          .map(RaceFacts.Kept::arm);
    }
  }

  /** The races come oldest first, each as its batches with the newest first. */
  public RaceEvidence(List<List<Results>> races, Billing billing) {
    this.billing = billing;
    for (List<Results> race : races) {
      Results newest = race.get(0);
      List<Results> pooled = new ArrayList<>(List.of(newest));
      pooled.addAll(RacePool.with(newest, race.subList(1, race.size())));
      Map<String, List<Results>> jobs = new HashMap<>();
      newest.race().kept().forEach(kept -> jobs.put(kept.job(), new ArrayList<>()));
      for (Results batch : pooled) {
        batch.runs().stream()
            .map(RaceEvidence::withRunningTime)
            .collect(Collectors.groupingBy(Measurement::scenario))
            .forEach(
                (job, runs) ->
                    jobs.computeIfAbsent(job, unseen -> new ArrayList<>())
                        .add(batch.withRuns(runs).withRace(RaceFacts.NONE)));
      }
      jobs.forEach(
          (job, batches) ->
              byJob
                  .computeIfAbsent(job, unseen -> new ArrayList<>())
                  .add(0, new JobRace(job, newest, batches)));
    }
  }

  /** The names of the runners on which a job has been raced. */
  public Set<String> arms(JobSeries job) {
    return racesOf(job)
        .flatMap(race -> Stream.concat(race.runs().map(Measurement::arm), race.keptOn()))
        .filter(arm -> !NO_RUNNERS.contains(arm))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /**
   * What is known of moving a job from the runner that it has now to another. If the job has moved
   * since it last ran, a race's arm for today was the old runner, and is no baseline.
   */
  public Optional<RaceVerdict> ofMove(JobSeries job, Tariff to) {
    String today = job.today().runner().equals(job.current().tariff().runner()) ? TODAY : "";
    return moves.computeIfAbsent(
        List.of(job, to),
        unseen ->
            racesOf(job)
                .flatMap(
                    race ->
                        race.keptOn().anyMatch(arm -> isOn(arm, to))
                            ? Stream.of(new RaceVerdict.Failed())
                            : verdict(
                                job, race, armOn(job.today(), today, race), armOn(to, "", race))
                                .stream())
                .findFirst());
  }

  /** What is known of the effect on a job of the patch of an audit's action. */
  public Optional<RaceVerdict> ofPatch(JobSeries job, String action) {
    return racesOf(job)
        .filter(race -> race.newest().race().actions().contains(action))
        .flatMap(race -> verdict(job, race, UNCHANGED, PATCHED).stream())
        .findFirst();
  }

  private Stream<JobRace> racesOf(JobSeries job) {
    return byJob.getOrDefault(job.realName(), List.of()).stream()
        .filter(
            race ->
                job.workflow()
                    .wasRacedIn(
                        race.newest(),
                        race.runs().map(Measurement::fixture).findFirst().orElse("")));
  }

  /**
   * A race tells nothing if it has too few rounds for an interval, or if its rounds were not the
   * work that the job does in its history.
   */
  private static Optional<RaceVerdict> verdict(
      JobSeries job, JobRace race, @Nullable String baseline, @Nullable String arm) {
    if (baseline == null
        || arm == null
        || !Analysis.arms(race.batches()).containsAll(List.of(baseline, arm))) {
      return Optional.empty();
    }
    if (failsOften(race, arm) && !failsOften(race, baseline)) {
      return Optional.of(new RaceVerdict.Failed());
    }
    Measured running = compare(race, baseline, arm, Measure.TEST);
    Measured waiting = compare(race, baseline, arm, Measure.TOTAL);
    return running == null || waiting == null || !didRealWork(job, race, baseline)
        ? Optional.empty()
        : Optional.of(
            new RaceVerdict.Timed(
                running.ratio(), waiting.ratio(), running.rounds(), race.newest().date()));
  }

  /**
   * Holds the rounds on the job's own runner against the history at hand, which may be newer than
   * the one that the race had. A job that has not yet run on that runner has only the race's own
   * control.
   */
  private static boolean didRealWork(JobSeries job, JobRace race, String ownRunner) {
    JobSeries current = job.current();
    RaceFacts.Control control =
        race.newest()
            .race()
            .controlOf(race.job())
            .orElse(RaceFacts.Control.of(race.job(), List.of()));
    if (!job.today().runner().equals(current.tariff().runner())) {
      return RaceControl.trusts(
          race.runsOn(RaceControl.baselineOf(race.newest())).toList(), control);
    }
    return RaceControl.trusts(
        race.runsOn(ownRunner).toList(),
        control.withHistory(
            current.jobs().stream()
                .filter(PastJob::succeeded)
                .sorted(Comparator.comparingLong((PastJob past) -> past.run().created()).reversed())
                .limit(RECENT_SUCCESSES)
                .mapToLong(PastJob::seconds)));
  }

  /**
   * The arm on which the job ran on this runner. A job that kept a runner of its own in a race
   * carries that runner's price, and tells nothing of the arm's.
   */
  private @Nullable String armOn(Tariff runner, String otherName, JobRace race) {
    Price price = runner.price();
    return race.runs()
        .filter(run -> run.arm().equals(otherName) || isOn(run.arm(), runner))
        .filter(
            run ->
                price == null
                    || price.vcpus() == 0
                    || run.vcpus() == 0
                    || (run.provider().equals(price.provider())
                        && run.arch().equals(price.arch())
                        && run.vcpus() == price.vcpus()))
        .map(Measurement::arm)
        .findFirst()
        .orElse(null);
  }

  private boolean isOn(String arm, Tariff runner) {
    return billing.named(arm, null).runner().equals(runner.runner());
  }

  private static boolean failsOften(JobRace race, String arm) {
    return race.runsOn(arm).filter(run -> !run.succeeded()).count() * 10 > race.runsOn(arm).count();
  }

  private record Measured(RaceVerdict.Ratio ratio, int rounds) {}

  private static @Nullable Measured compare(
      JobRace race, String baseline, String arm, Measure measure) {
    return Analysis.of(
            race.batches(), new Question(baseline, Metric.named(measure.key()), null, false, null))
        .cells()
        .stream()
        .flatMap(cell -> cell.times().stream())
        .filter(found -> found.arm().equals(arm) && found.low() != null)
        .map(
            found ->
                new Measured(
                    new RaceVerdict.Ratio(
                        requireNonNull(found.low()),
                        requireNonNull(found.ratio()),
                        requireNonNull(found.high())),
                    found.rounds()))
        .findFirst()
        .orElse(null);
  }

  /**
   * A job's measurement with the time from its start to its end, which is what is billed. No
   * measure stands for that time, so it takes the place of the tests' time.
   */
  private static Measurement withRunningTime(Measurement run) {
    Duration total = run.time(Measure.TOTAL);
    Duration queue = run.time(Measure.QUEUE);
    return Measurement.builder(run.arm(), run.fixture(), run.scenario(), run.repeat())
        .provider(run.provider())
        .arch(run.arch())
        .vcpus(run.vcpus())
        .host(run.host())
        .outcome(run.outcome())
        .build()
        .withTime(Measure.TOTAL, total)
        .withTime(Measure.QUEUE, queue)
        .withTime(
            Measure.TEST,
            total == null || queue == null || queue.compareTo(total) > 0
                ? null
                : total.minus(queue));
  }
}
