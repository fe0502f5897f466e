package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;
import static furlong.output.Units.count;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import furlong.history.analysis.Billing;
import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.Tariff;
import furlong.model.Price;
import furlong.output.Units;
import furlong.replay.Assumption;
import furlong.replay.Change;
import furlong.replay.CriticalJob;
import furlong.replay.Wait;
import furlong.workflow.Edit;
import furlong.workflow.Job;
import furlong.workflow.JobRole;
import furlong.workflow.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job that decides the wait could be split. */
final class LongPoles implements ActionFinder {
  /** Only the jobs with the largest parts of the wait are tried. */
  private static final int MOST_TRIED = 4;

  /**
   * A job's work must be this share of the mean wait, and splitting it must be able to take this
   * share of its work off the wait.
   */
  private static final double LEAST_SHARE = 0.1;

  /** A part with less work than this, or than its set-up, is not worth a runner. */
  private static final double LEAST_WORK_SECONDS = 120;

  private static final int MOST_PARTS = 8;

  /** A job that takes this share of another's time would soon decide in its place. */
  private static final double AS_LONG = 0.6;

  private static final int MOST_RIVALS = 3;

  /**
   * Where no other job would come to decide the wait, each further part gains less, and this many
   * gain most of it.
   */
  private static final int USUAL_PARTS = 4;

  /** A step with this share of a job's work is what there is to share out. */
  private static final double MAIN_STEP = 0.7;

  /** A step that waits for something else has no work to share out. */
  private static final Pattern ONLY_WAITS =
      Pattern.compile("(?i)^(wait|await|sleep|poll)\\b|^Run (sleep |\\S*wait-(for|on))");

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    List<CriticalJob> critical =
        scope.waits().criticalJobs().stream()
            .filter(job -> AuditScope.isCurrent(job.job()) && !gathers(job.job()))
            .toList();
    double wait = scope.waits().criticalJobs().stream().mapToDouble(CriticalJob::meanSeconds).sum();
    Set<JobSeries> split = new HashSet<>();
    List<Proposal> proposals = new ArrayList<>();
    for (CriticalJob job :
        critical.stream()
            .filter(each -> each.share() * each.workSeconds() >= LEAST_SHARE * wait)
            .filter(each -> !wasSpedUp(each, scope))
            .limit(MOST_TRIED)
            .toList()) {
      for (List<JobFamily> pole :
          split.containsAll(job.job().series()) ? List.<List<JobFamily>>of() : poles(job, scope)) {
        double room =
            room(pole, wait, scope)
                / Math.min(
                    1,
                    scope.waits().criticalLegs().stream()
                        .filter(
                            leg ->
                                pole.stream()
                                    .anyMatch(family -> family.series().contains(leg.series())))
                        .mapToDouble(CriticalJob::share)
                        .sum());
        if (room >= Math.max(LEAST_WORK_SECONDS / 2, LEAST_SHARE * job.workSeconds())) {
          propose(pole, job, room, scope).ifPresent(proposals::add);
          pole.forEach(family -> split.addAll(family.series()));
          break;
        }
      }
    }
    return proposals.stream();
  }

  /**
   * Whether the leg that decided most of the month is now much shorter, so that the advice is late.
   */
  private static boolean wasSpedUp(CriticalJob job, AuditScope scope) {
    return scope.waits().criticalLegs().stream()
        .filter(leg -> job.job().series().contains(leg.series()) && leg.share() > job.share() / 2)
        .anyMatch(leg -> Slowdowns.hasSpedUp(leg.series(), scope));
  }

  /**
   * What might have to be split, the least first: the leg that decides, all the job's long legs,
   * and those with the other jobs that take about as long.
   */
  private static List<List<JobFamily>> poles(CriticalJob job, AuditScope scope) {
    JobFamily family = job.job();
    double seconds = job.setUpSeconds() + job.workSeconds();
    UnaryOperator<JobFamily> longLegs =
        whole -> {
          List<JobSeries> legs =
              whole.series().stream()
                  .filter(
                      leg ->
                          Shards.of(whole).isPresent()
                              || leg.meanSuccessSeconds() >= AS_LONG * seconds)
                  .toList();
          return new JobFamily(legs.size() == 1 ? legs.get(0).name() : whole.name(), legs);
        };
    Stream<JobFamily> leg =
        scope.waits().criticalLegs().stream()
            .filter(
                each ->
                    family.series().contains(each.series())
                        && each.share() > job.share() / 2
                        && Shards.of(family).isEmpty())
            .limit(1)
            .map(CriticalJob::job);
    Job own = family.entries().get(0);
    Stream<JobFamily> rivals =
        scope
            .jobsOf(family.workflow())
            .filter(
                other ->
                    !other.equals(family)
                        && !gathers(other)
                        && other.meanSuccessSeconds() > 0
                        && other.entries().stream()
                            .noneMatch(entry -> entry.waitsFor(own) || own.waitsFor(entry)))
            .map(longLegs)
            .filter(
                other ->
                    other.series().stream()
                        .anyMatch(each -> each.meanSuccessSeconds() >= AS_LONG * seconds))
            .limit(MOST_RIVALS);
    return Stream.of(
            leg.toList(),
            List.of(longLegs.apply(family)),
            Stream.concat(Stream.of(longLegs.apply(family)), rivals).toList())
        .filter(pole -> !pole.isEmpty() && !pole.get(0).series().isEmpty())
        .distinct()
        .toList();
  }

  /**
   * A job that merges the others' reports has no part that could run sooner. It downloads several
   * artifacts, where one that tests a build downloads one.
   */
  private static boolean gathers(JobFamily family) {
    return family
        .definition()
        .filter(
            leg ->
                leg.role() == JobRole.PLUMBING
                    || (leg.role() == JobRole.CHECKS
                        && leg.steps().stream()
                                .filter(Step::downloadsArtifacts)
                                .mapToInt(step -> step.yaml().get("with").has("name") ? 1 : 2)
                                .sum()
                            > 1))
        .isPresent();
  }

  private static Optional<Proposal> propose(
      List<JobFamily> jobs, CriticalJob pole, double room, AuditScope scope) {
    JobFamily family = jobs.get(0);
    JobSeries series =
        Collections.max(family.series(), Comparator.comparingInt(each -> each.jobs().size()));
    List<Integer> steps =
        series.workSteps().stream()
            .filter(
                step ->
                    series.meanSeconds(new int[] {step})
                        >= LEAST_SHARE * (series.meanSuccessSeconds() - series.meanSetUpSeconds()))
            .toList();
    boolean oneStep =
        steps.isEmpty()
            || series.meanSeconds(new int[] {steps.get(0)})
                >= MAIN_STEP * (series.meanSuccessSeconds() - series.meanSetUpSeconds());
    double work = pole.workSeconds();
    int untilAnother = (int) Math.ceil(work / Math.max(1, work - room));
    int most =
        (int)
            Math.min(
                oneStep ? MOST_PARTS : steps.size(),
                work / Math.max(pole.setUpSeconds(), LEAST_WORK_SECONDS));
    int parts = Math.max(2, untilAnother <= most ? untilAnother : Math.min(most, USUAL_PARTS));
    if (most < 2) {
      return Optional.empty();
    }
    List<String> names = steps.stream().limit(oneStep ? 1 : parts).map(series::stepName).toList();
    if (oneStep && names.stream().anyMatch(ONLY_WAITS.asPredicate())) {
      return Optional.empty();
    }
    Proposal proposal =
        Proposal.ofJob("long_pole", family.workflow(), family.name(), scope)
            .inSteps(names.stream())
            .restingOn(ActionBasis.NEEDS_RACE)
            .settledByItsPatch();
    String reason =
        pole.job().name()
            + " decides the wait of "
            + Units.percent(pole.share())
            + " of pushes, with "
            + about(work)
            + " of work"
            + (names.isEmpty()
                ? ""
                : ", mostly in "
                    + names.stream().map(name -> "\"" + name + "\"").collect(joining(", ")))
            + ". ";
    if (oneStep && jobs.size() == 1 && isIndivisible(series)) {
      return Optional.of(
          faster(proposal, family, series, scope)
              .saying(
                  "Speed up " + scope.show(family),
                  reason
                      + "The bound is half that time, as a runner of twice the size might give."));
    }
    Shards shards = Shards.of(family).filter(found -> jobs.size() == 1).orElse(null);
    int count = parts * (shards == null ? 1 : shards.count());
    List<JobSeries> all = jobs.stream().flatMap(each -> each.series().stream()).toList();
    List<JobFamily> legs = currentLegs(all);
    List<Edit> edits =
        (shards != null
                ? shards.resized(count)
                : family.definition().filter(leg -> jobs.size() == 1).stream()
                    .flatMap(leg -> Shards.introduced(leg, count)))
            .toList();
    return Optional.of(
        proposal
            .saying(
                title(jobs, legs.size(), shards, count, oneStep, scope),
                reason
                    + (untilAnother <= parts
                        ? "With " + count + " even parts, another job starts to decide. "
                        : "No other job would decide even then. ")
                    + (series.hasSteps()
                        ? "Each further part adds " + about(pole.setUpSeconds()) + " of set-up."
                        : "The history has no steps, so the added set-up is in no figure.")
                    + (legs.size() == 1 ? rebalancing(series, scope) : ""))
            .naming(shards == null ? legs : jobs)
            .editing(edits.stream())
            .assuming(
                edits.isEmpty() ? all.stream() : Stream.empty(),
                (job, end) -> job.split(parts, job.workSeconds()))
            .doubting(shards == null ? Optional.empty() : requiredOneByOne(family, scope))
            .detail("parts", count));
  }

  /** How much sooner a push would end on average, if the work of these jobs took no time. */
  private static double room(List<JobFamily> pole, double wait, AuditScope scope) {
    Assumption instant = (job, end) -> job.less(job.workSeconds());
    Wait without =
        requireNonNull(
            scope
                .replay()
                .middleOf(
                    new Change(
                        scope.history().files(),
                        pole.stream()
                            .flatMap(family -> family.series().stream())
                            .collect(Collectors.toMap(series -> series, series -> instant)),
                        false))
                .middle()
                .waitAfter());
    return wait * (1 - without.monthSeconds() / scope.usualWait().orElseThrow().monthSeconds());
  }

  /** A build or a deployment has no shards. */
  private static boolean isIndivisible(JobSeries series) {
    return series
        .leg()
        .filter(leg -> leg.role() == JobRole.BUILDS || leg.publishes().isPresent())
        .isPresent();
  }

  private static Proposal faster(
      Proposal proposal, JobFamily family, JobSeries series, AuditScope scope) {
    larger(series.today(), scope.billing())
        .ifPresent(
            runner ->
                proposal.settledBy(
                    Stream.concat(
                            series.definition().stream()
                                .flatMap(leg -> Stream.of("--job", leg.job().path())),
                            Stream.of("--arms", runner))
                        .toList()));
    return proposal
        .assuming(family.series().stream(), (job, end) -> job.less(job.workSeconds() / 2))
        .forTheWaitAlone();
  }

  /**
   * Where one leg decides and another is far shorter, moving tests between them costs no set-up.
   */
  private static String rebalancing(JobSeries leg, AuditScope scope) {
    return scope
        .jobsOf(leg.workflow())
        .filter(family -> family.series().contains(leg))
        .flatMap(family -> family.series().stream())
        .filter(
            other ->
                other.meanSuccessSeconds() > 0
                    && 2 * other.jobs().size() > leg.jobs().size()
                    && 2 * other.meanSuccessSeconds() < leg.meanSuccessSeconds()
                    && other.labels().equals(leg.labels()))
        .min(Comparator.comparingDouble(JobSeries::meanSuccessSeconds))
        .map(
            other ->
                " If its legs share a suite, tests could also move to "
                    + other.name()
                    + ", which takes "
                    + about(other.meanSuccessSeconds())
                    + ".")
        .orElse("");
  }

  private static Optional<String> requiredOneByOne(JobFamily family, AuditScope scope) {
    return Optional.ofNullable(scope.history().rules())
        .filter(
            rules ->
                family.series().stream().anyMatch(series -> series.isAmong(rules.requiredChecks())))
        .map(
            rules ->
                family.entries().get(0).where()
                    + ": merges require its shards one by one, and would not require the new ones");
  }

  /** The same seller's next size up. */
  private static Optional<String> larger(Tariff runner, Billing billing) {
    Price own = runner.price();
    return billing.runners().stream()
        .map(name -> billing.named(name, null))
        .filter(other -> other.system() == runner.system())
        .flatMap(other -> Stream.ofNullable(other.price()))
        .filter(
            price ->
                own != null
                    && price.provider().equals(own.provider())
                    && price.arch().equals(own.arch())
                    && price.vcpus() > runner.vcpus())
        .min(Comparator.comparingInt(Price::vcpus))
        .map(Price::label);
  }

  /** One history for each leg: of legs whose values were replaced, the newest stands for all. */
  private static List<JobFamily> currentLegs(List<JobSeries> all) {
    return all.stream()
        .collect(
            groupingBy(
                each -> each.leg().<Object>map(leg -> leg).orElse(each),
                LinkedHashMap::new,
                toList()))
        .values()
        .stream()
        .map(
            same ->
                JobFamily.of(
                    Collections.max(
                        same,
                        Comparator.comparingLong(
                            each -> each.jobs().get(each.jobs().size() - 1).created()))))
        .toList();
  }

  private static String title(
      List<JobFamily> jobs,
      int legs,
      @Nullable Shards shards,
      int count,
      boolean oneStep,
      AuditScope scope) {
    JobFamily family = jobs.get(0);
    if (shards != null) {
      return "Run " + scope.show(family) + " in " + count + " shards, and not " + shards.count();
    }
    String owner = jobs.size() == 1 ? scope.show(family) : scope.show(family.workflow());
    return "Split "
        + (legs == 1 ? scope.show(family) : "each of " + count(legs, "long job") + " of " + owner)
        + " into "
        + count
        + (oneStep ? " shards" : " jobs");
  }
}
