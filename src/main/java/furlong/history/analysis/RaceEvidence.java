package furlong.history.analysis;

import static java.util.Objects.requireNonNull;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.Metric;
import furlong.compare.analysis.Question;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Price;
import furlong.model.Results;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What races measured for each job, by the same statistics as {@code compare}. */
public final class RaceEvidence {
  /** The arms of a race of a patch. */
  public static final String UNCHANGED = "unchanged";

  public static final String PATCHED = "patched";

  /** The arm on which each job keeps its runner. */
  private static final String TODAY = "today";

  private static final Set<String> NO_RUNNERS = Set.of(TODAY, UNCHANGED, PATCHED, "edited");

  private final Billing billing;
  private final Map<List<Object>, Optional<RaceVerdict>> moves = new ConcurrentHashMap<>();
  private final Map<List<String>, List<List<Results>>> byJob = new HashMap<>();

  /**
   * The races come oldest first, each as the batches that are pooled, of which the newest leads.
   */
  public RaceEvidence(List<List<Results>> races, Billing billing) {
    this.billing = billing;
    for (List<Results> race : races) {
      Map<List<String>, List<Results>> jobs = new HashMap<>();
      for (Results batch : race) {
        batch.runs().stream()
            .map(RaceEvidence::withRunningTime)
            .collect(
                Collectors.groupingBy(
                    run -> key(batch.source().repo(), run.fixture(), run.scenario())))
            .forEach(
                (job, runs) ->
                    jobs.computeIfAbsent(job, unseen -> new ArrayList<>())
                        .add(
                            new Results(
                                batch.date(),
                                batch.label(),
                                batch.source(),
                                batch.design(),
                                batch.notes(),
                                runs)));
      }
      jobs.forEach(
          (job, batches) ->
              byJob.computeIfAbsent(job, unseen -> new ArrayList<>()).add(0, batches));
    }
  }

  /** The note by which a race's results name an action of an audit whose patch was raced. */
  public static String note(String action) {
    return "Raced the audit action " + action + ".";
  }

  /** The names of the runners on which a job has been raced. */
  public Set<String> arms(JobSeries job) {
    Set<String> arms = new LinkedHashSet<>();
    racesOf(job).forEach(race -> runs(race).forEach(run -> arms.add(run.arm())));
    arms.removeAll(NO_RUNNERS);
    return arms;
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
            racesOf(job).stream()
                .flatMap(
                    race ->
                        verdict(race, armOn(job.today(), today, race), armOn(to, "", race))
                            .stream())
                .findFirst());
  }

  /** What is known of the effect on a job of the patch of an audit's action. */
  public Optional<RaceVerdict> ofPatch(JobSeries job, String action) {
    return racesOf(job).stream()
        .filter(race -> race.get(0).notes().contains(note(action)))
        .flatMap(race -> verdict(race, UNCHANGED, PATCHED).stream())
        .findFirst();
  }

  private List<List<Results>> racesOf(JobSeries job) {
    List<String> names = job.workflow().realNames();
    return byJob.getOrDefault(key(names.get(0), names.get(1), job.realName()), List.of());
  }

  /** A race with too few rounds for an interval tells nothing. */
  private static Optional<RaceVerdict> verdict(
      List<Results> race, @Nullable String baseline, @Nullable String arm) {
    if (baseline == null
        || arm == null
        || !Analysis.arms(race).containsAll(List.of(baseline, arm))) {
      return Optional.empty();
    }
    if (failsOften(race, arm) && !failsOften(race, baseline)) {
      return Optional.of(new RaceVerdict.Failed());
    }
    Measured running = compare(race, baseline, arm, Measure.TEST);
    Measured waiting = compare(race, baseline, arm, Measure.TOTAL);
    return running == null || waiting == null
        ? Optional.empty()
        : Optional.of(
            new RaceVerdict.Timed(
                running.ratio(), waiting.ratio(), running.rounds(), race.get(0).date()));
  }

  /**
   * A job that kept a runner of its own in a race carries that one's price, and tells nothing of
   * the arm.
   */
  private @Nullable String armOn(Tariff runner, String otherName, List<Results> race) {
    Price price = runner.price();
    return runs(race)
        .filter(
            run ->
                run.arm().equals(otherName)
                    || billing.named(run.arm(), null).runner().equals(runner.runner()))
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

  private static Stream<Measurement> runs(List<Results> race) {
    return race.stream().flatMap(batch -> batch.runs().stream());
  }

  private static boolean failsOften(List<Results> race, String arm) {
    List<Measurement> runs = runs(race).filter(run -> run.arm().equals(arm)).toList();
    return runs.stream().filter(run -> !run.succeeded()).count() * 10 > runs.size();
  }

  private record Measured(RaceVerdict.Ratio ratio, int rounds) {}

  private static @Nullable Measured compare(
      List<Results> race, String baseline, String arm, Measure measure) {
    return Analysis.of(race, new Question(baseline, Metric.named(measure.key()), null, false, null))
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
   * The analysis knows no measure for the billed time, so that takes the place of the tests' time.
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
        .withTime(
            Measure.TEST,
            total == null || queue == null || queue.compareTo(total) > 0
                ? null
                : total.minus(queue));
  }

  private static List<String> key(String repository, String workflow, String job) {
    return List.of(repository.toLowerCase(Locale.ROOT), workflow, job);
  }
}
