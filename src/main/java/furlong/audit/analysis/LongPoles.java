package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;
import static furlong.output.Units.count;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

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
import furlong.workflow.JobRole;
import furlong.workflow.Step;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A job that decides the wait could be split. */
final class LongPoles implements ActionFinder {
  /** Only the jobs with the largest parts of the wait are tried. */
  private static final int MOST_TRIED = 4;

  /** A job's work must be this share of the mean wait. */
  private static final double LEAST_SHARE = 0.1;

  /** A part with less work than this, or than its set-up, is not worth a runner. */
  private static final double LEAST_WORK_SECONDS = 60;

  private static final int MOST_PARTS = 8;

  /**
   * Where no other job would come to decide the wait, each further part gains less, and this many
   * gain most of it.
   */
  private static final int USUAL_PARTS = 4;

  /** A step with this share of a job's work is what there is to share out. */
  private static final double MAIN_STEP = 0.7;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    List<CriticalJob> critical = scope.waits().criticalJobs();
    double wait = critical.stream().mapToDouble(CriticalJob::meanSeconds).sum();
    return critical.stream()
        .filter(
            job ->
                AuditScope.isCurrent(job.job())
                    && job.share() * job.workSeconds() >= LEAST_SHARE * wait
                    && !gathers(job.job()))
        .limit(MOST_TRIED)
        .flatMap(job -> find(pole(job, scope), wait, scope).stream());
  }

  /** A job that merges the others' reports has no part that could run sooner. */
  private static boolean gathers(JobFamily family) {
    return family
        .definition()
        .filter(
            leg ->
                leg.role() == JobRole.PLUMBING
                    || (leg.role() == JobRole.CHECKS
                        && leg.steps().stream().anyMatch(Step::downloadsArtifacts)))
        .isPresent();
  }

  /** One leg of a matrix may decide alone. Where shards take turns, it is all of them. */
  private static CriticalJob pole(CriticalJob job, AuditScope scope) {
    return scope.waits().criticalLegs().stream()
        .filter(
            leg ->
                job.job().series().contains(leg.series())
                    && leg.share() > job.share() / 2
                    && Shards.of(job.job()).isEmpty())
        .findFirst()
        .map(
            leg ->
                new CriticalJob(
                    new JobFamily(
                        leg.job().name(),
                        job.job().series().stream()
                            .filter(series -> series.current() == leg.series())
                            .toList()),
                    leg.share(),
                    leg.queueSeconds(),
                    leg.setUpSeconds(),
                    leg.workSeconds()))
        .orElse(job);
  }

  private static Optional<Proposal> find(CriticalJob pole, double wait, AuditScope scope) {
    JobFamily family = pole.job();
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
    double room = room(pole, wait, scope);
    double work = pole.workSeconds();
    int untilAnother = (int) Math.ceil(work / Math.max(1, work - room));
    int most =
        (int)
            Math.min(
                oneStep ? MOST_PARTS : steps.size(),
                work / Math.max(pole.setUpSeconds(), LEAST_WORK_SECONDS));
    int parts = Math.max(2, untilAnother <= most ? untilAnother : Math.min(most, USUAL_PARTS));
    if (most < 2 || room < LEAST_WORK_SECONDS) {
      return Optional.empty();
    }
    List<String> names = steps.stream().limit(oneStep ? 1 : parts).map(series::stepName).toList();
    Proposal proposal =
        Proposal.ofJob("long_pole", family.workflow(), family.name(), scope)
            .inSteps(names.stream())
            .restingOn(ActionBasis.NEEDS_RACE)
            .settledByItsPatch();
    String reason =
        "It decides the wait of "
            + Units.percent(pole.share())
            + " of pushes, with "
            + about(work)
            + " of work"
            + (names.isEmpty()
                ? ""
                : ", mostly in "
                    + names.stream().map(name -> "\"" + name + "\"").collect(joining(", ")))
            + ". ";
    if (oneStep && isIndivisible(series)) {
      return Optional.of(
          faster(proposal, family, series, scope)
              .saying(
                  "Speed up " + scope.show(family),
                  reason
                      + "The bound is half that time, as a runner of twice the size might give."));
    }
    Shards shards = Shards.of(family).orElse(null);
    int count = parts * (shards == null ? 1 : shards.count());
    List<Edit> edits =
        (shards != null
                ? shards.resized(count)
                : family.definition().stream().flatMap(leg -> Shards.introduced(leg, count)))
            .toList();
    return Optional.of(
        proposal
            .saying(
                shards != null
                    ? "Run "
                        + scope.show(family)
                        + " in "
                        + count
                        + " shards, and not "
                        + shards.count()
                    : "Split "
                        + scope.show(family)
                        + " into "
                        + count
                        + (oneStep ? " shards" : " jobs"),
                reason
                    + (untilAnother <= parts
                        ? "With " + count + " even parts, another job starts to decide. "
                        : "No other job would decide even then. ")
                    + (series.hasSteps()
                        ? "Each further part adds " + about(pole.setUpSeconds()) + " of set-up."
                        : "The history has no steps, so the added set-up is in no figure.")
                    + rebalancing(pole, scope))
            .editing(edits.stream())
            .assuming(
                edits.isEmpty() ? family.series().stream() : Stream.empty(),
                (job, end) -> job.split(parts, job.workSeconds()))
            .doubting(shards == null ? Optional.empty() : requiredOneByOne(family, scope))
            .detail("parts", count));
  }

  /** How much sooner the pushes that it decides would end if its work took no time. */
  private static double room(CriticalJob pole, double wait, AuditScope scope) {
    Assumption instant = (job, end) -> job.less(job.workSeconds());
    Wait without =
        requireNonNull(
            scope
                .replay()
                .of(
                    new Change(
                        scope.history().files(),
                        pole.job().series().stream()
                            .collect(Collectors.toMap(series -> series, series -> instant)),
                        false))
                .middle()
                .waitAfter());
    return wait
        * (1 - without.monthSeconds() / scope.usualWait().orElseThrow().monthSeconds())
        / pole.share();
  }

  /** A build or a deployment has no shards. */
  private static boolean isIndivisible(JobSeries series) {
    return series
        .definition()
        .filter(leg -> leg.role() == JobRole.BUILDS || leg.publishes().isPresent())
        .isPresent();
  }

  private static Proposal faster(
      Proposal proposal, JobFamily family, JobSeries series, AuditScope scope) {
    larger(series.today(), scope.billing())
        .ifPresent(
            runner ->
                proposal.settledBy(
                    List.of(
                        "--job",
                        series.definition().orElseThrow().job().top().id(),
                        "--arms",
                        runner)));
    return proposal
        .assuming(family.series().stream(), (job, end) -> job.less(job.workSeconds() / 2))
        .forTheWaitAlone();
  }

  /**
   * Where one leg decides and another is far shorter, moving tests between them costs no set-up.
   */
  private static String rebalancing(CriticalJob pole, AuditScope scope) {
    JobSeries leg = pole.series();
    return scope
        .jobsOf(leg.workflow())
        .filter(
            family ->
                family.series().contains(leg)
                    && pole.job().series().size() < family.series().size())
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
}
