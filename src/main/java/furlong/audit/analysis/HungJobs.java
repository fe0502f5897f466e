package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;
import static furlong.output.Units.count;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.workflow.Edit;
import furlong.workflow.Job;
import furlong.workflow.Leg;
import furlong.workflow.StepKind;
import java.time.Duration;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A leg ran far beyond its own normal time, and did not succeed. */
final class HungJobs implements ActionFinder {
  /** A leg needs this many successes before its usual time is trusted. */
  private static final int FEWEST_SUCCESSES = 5;

  private static final int STEP_MINUTES = 5;

  /** A job that is stopped at its timeout takes this long to end. */
  private static final int STOPPING_MINUTES = 6;

  /**
   * One leg's hangs.
   *
   * @param minutes a limit that leaves its longest success room
   */
  private record Hangs(
      JobSeries leg, IntSummaryStatistics successes, long minutes, List<PastJob> hung) {
    static Hangs of(JobSeries leg) {
      IntSummaryStatistics successes =
          leg.jobs().stream()
              .filter(PastJob::succeeded)
              .mapToInt(PastJob::seconds)
              .summaryStatistics();
      double longest = Math.max(0, successes.getMax()) / 60.0;
      long minutes =
          (long) Math.ceil(Math.max(longest * 1.5, longest + STEP_MINUTES) / STEP_MINUTES)
              * STEP_MINUTES;
      return new Hangs(
          leg,
          successes,
          minutes,
          leg.jobs().stream().filter(job -> job.seconds() > minutes * 60).toList());
    }

    int worst() {
      return hung.stream().mapToInt(PastJob::seconds).max().orElse(0);
    }

    /**
     * Whether it hung, and its limit is neither close enough nor one that was set after the hangs.
     */
    boolean needsALimit() {
      long has = leg.leg().map(Leg::limit).map(Duration::toMinutes).orElse(Long.MAX_VALUE / 100);
      return successes.getCount() >= FEWEST_SUCCESSES
          && worst() > 2L * successes.getMax()
          && has > 2 * minutes
          && (worst() <= (has + STOPPING_MINUTES) * 60
              || leg.leg().filter(own -> own.job().yaml().has("timeout-minutes")).isEmpty());
    }
  }

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope.jobs().flatMap(family -> find(family, scope).stream());
  }

  private static Optional<Proposal> find(JobFamily family, AuditScope scope) {
    List<Hangs> legs = family.series().stream().map(Hangs::of).toList();
    List<Hangs> hanging = legs.stream().filter(Hangs::needsALimit).toList();
    if (hanging.isEmpty()) {
      return Optional.empty();
    }
    long own = hanging.stream().mapToLong(Hangs::minutes).max().orElseThrow();
    long common = legs.stream().mapToLong(Hangs::minutes).max().orElseThrow();
    int worst = hanging.stream().mapToInt(Hangs::worst).max().orElseThrow();
    // One limit for the whole job is the plainer edit, if the slowest leg leaves it any use.
    boolean whole = common == own || worst > 4 * 60 * common;
    long minutes = whole ? common : own;
    List<JobSeries> limited = whole ? family.series() : hanging.stream().map(Hangs::leg).toList();
    List<Edit> edits =
        family.entries().stream()
            .filter(
                job ->
                    !job.yaml().has("uses")
                        && !job.yaml().get("timeout-minutes").text().contains("${{"))
            .flatMap(
                job ->
                    (whole ? Optional.of(Long.toString(minutes)) : limitOf(job, limited, minutes))
                        .map(limit -> Edit.set(job, "timeout-minutes", limit, "runs-on")).stream())
            .toList();
    String name = whole || limited.size() > 1 ? family.name() : limited.get(0).name();
    return Optional.of(
        Proposal.ofJob("hung", family.workflow(), family.name(), scope)
            .saying(
                "Stop " + scope.show(family.workflow(), name) + " after " + minutes + " minutes",
                count(hanging.stream().mapToLong(leg -> leg.hung().size()).sum(), "run")
                    + " went on for up to "
                    + about(worst)
                    + " without succeeding. The longest of "
                    + count(
                        legs.stream()
                            .filter(leg -> limited.contains(leg.leg()))
                            .mapToLong(leg -> leg.successes().getCount())
                            .sum(),
                        "successful run")
                    + " took "
                    + about(
                        legs.stream()
                            .filter(leg -> limited.contains(leg.leg()))
                            .mapToInt(leg -> leg.successes().getMax())
                            .max()
                            .orElseThrow())
                    + ".")
            .about(whole ? Stream.of(name) : limited.stream().map(JobSeries::name))
            .editing(edits.stream())
            // A limit that is computed, or is in another repository's workflow, can only be
            // assumed.
            .assuming(
                edits.isEmpty() ? limited.stream() : Stream.empty(),
                (job, end) -> job.less(Math.max(0, job.seconds() - 60.0 * minutes)))
            .doubting(untimedStep(limited))
            .detail("timeoutMinutes", minutes));
  }

  /**
   * A step that runs only now and then, as on a tag, may take far longer than any that the history
   * has.
   */
  private static Optional<String> untimedStep(List<JobSeries> legs) {
    return legs.stream()
        .flatMap(
            series ->
                series.definition().stream()
                    .flatMap(leg -> leg.steps().stream())
                    .filter(
                        step ->
                            step.yaml().has("if")
                                && !step.yaml()
                                    .get("if")
                                    .text()
                                    .matches(".*(failure|cancelled|always)\\(.*")
                                && (step.isWork() || step.kinds().contains(StepKind.PUBLISH)))
                    .filter(
                        step ->
                            series.hasSteps()
                                && legs.stream()
                                    .allMatch(
                                        leg -> leg.meanSeconds(leg.stepsNamed(step.name())) == 0)))
        .findFirst()
        .map(
            step ->
                step.where() + ": this step has not run in the history, and may need more time");
  }

  /**
   * A limit for some legs of a job, which leaves the others as they are; empty if its matrix cannot
   * tell them apart.
   */
  private static Optional<String> limitOf(Job job, List<JobSeries> limited, long minutes) {
    List<Leg> legs =
        limited.stream()
            .flatMap(series -> series.leg().stream())
            .filter(leg -> leg.job() == job)
            .toList();
    if (legs.isEmpty() || legs.size() >= job.legs().size()) {
      return Optional.of(Long.toString(minutes))
          .filter(limit -> !legs.isEmpty() && limited.get(0).workflow().isInferred());
    }
    List<String> conditions =
        legs.stream()
            .map(
                leg ->
                    leg.values()
                        .propertyStream()
                        .filter(
                            value ->
                                value.getValue().isValueNode()
                                    && !value.getValue().isPojo()
                                    && value.getKey().matches("[A-Za-z_][\\w-]*"))
                        .map(
                            value ->
                                "matrix."
                                    + value.getKey()
                                    + " == "
                                    + (value.getValue().isTextual()
                                        ? "'" + value.getValue().asText().replace("'", "''") + "'"
                                        : value.getValue()))
                        .collect(joining(" && ")))
            .distinct()
            .toList();
    return Optional.of(
            "${{ ("
                + String.join(" || ", conditions)
                + ") && "
                + minutes
                + " || "
                + requireNonNull(legs.get(0).limit()).toMinutes()
                + " }}")
        .filter(limit -> !conditions.contains(""));
  }
}
