package furlong.replay;

import static java.util.stream.Collectors.toSet;

import furlong.workflow.Certainty;
import furlong.workflow.Job;
import furlong.workflow.JobRole;
import furlong.workflow.Leg;
import furlong.workflow.Requirements;
import furlong.workflow.Step;
import furlong.workflow.StepKind;
import furlong.workflow.Validity;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds one edited leg against the old one that it comes from, by the files alone. */
record LegChecks(Leg leg, Mapping mapping, PastLosses losses, Notes notes) {
  private static final Pattern PREPARES =
      Pattern.compile(
          "(?i)^\\S*(checkout|setup|toolchain|login|auth|credentials|download-artifact)|\\b(ci|install|sync)\\b");
  private static final Pattern SHARD =
      Pattern.compile("(?i)(?:shard|partition)\\S*?[ =:]\"?(\\d{1,3})/(\\d{1,3})\\b");

  void check() {
    Leg old = mapping.modelOf(leg).orElse(null);
    Set<String> known =
        old == null
            ? Set.of()
            : Requirements.unmetBy(old).stream().map(Requirements.Unmet::what).collect(toSet());
    Requirements.unmetBy(leg).stream()
        .filter(unmet -> !known.contains(unmet.what()))
        .forEach(
            unmet ->
                losses.note(
                    Loss.Kind.CANNOT_RUN,
                    unmet,
                    null,
                    () -> unmet.where() + ": " + leg.job().id() + " " + unmet.what()));
    if (old != null) {
      conditions(old);
      preparation(old);
      guards(old);
      tolerance(old);
      limits(old);
      missingShard(leg)
          .filter(gap -> missingShard(old).isEmpty())
          .ifPresent(
              gap ->
                  losses.note(
                      Loss.Kind.UNTESTED,
                      leg.job().where(),
                      null,
                      () ->
                          leg.job().where()
                              + ": no leg of "
                              + leg.job().id()
                              + " runs shard "
                              + gap));
    }
  }

  private void conditions(Leg old) {
    leg.withCallers()
        .map(Leg::job)
        .forEach(
            job -> {
              String condition = job.yaml().get("if").text();
              if (job.runsAfter(Job.After.SUCCESS) == Certainty.MAYBE
                  && mapping
                      .sourceOf(job)
                      .filter(was -> was.yaml().get("if").text().equals(condition))
                      .isEmpty()
                  && old.job().runs() != Certainty.NO) {
                notes.unknown(
                    job.where(),
                    () ->
                        job.file().where(job.yaml().get("if"))
                            + ": only the run can tell the new condition of "
                            + job.id()
                            + ", which is taken to run when it did");
              }
            });
  }

  /**
   * Whether the work needs a tool, a service or a permission that is taken away is more than the
   * files tell.
   */
  private void preparation(Leg old) {
    StepDiff diff = mapping.diff(old, leg);
    Stream<String> steps =
        diff.removed().stream()
            .flatMap(Step::leaves)
            .filter(
                step ->
                    !step.isWork()
                        && PREPARES.matcher(step.content()).find()
                        && !step.content().contains("cache"))
            .map(step -> "the step " + Notes.of(step));
    Stream<String> services =
        old.job().yaml().get("services").entries().keySet().stream()
            .filter(name -> !leg.job().yaml().get("services").has(name))
            .map(name -> "the service " + name);
    Stream<String> permissions =
        Validity.writes(old.job()).stream()
            .filter(
                scope ->
                    Validity.statesPermissions(leg.job())
                        && !Validity.writes(leg.job()).contains(scope))
            .map(scope -> "the permission to write " + scope);
    Set<String> handed = Requirements.unnamedArtifacts(leg);
    Stream<String> artifacts =
        Requirements.unnamedArtifacts(old).stream()
            .filter(name -> !handed.contains(name))
            .map(name -> "the artifact " + name);
    if (leg.steps().stream()
        .anyMatch(step -> step.isWork() || step.kinds().contains(StepKind.PUBLISH))) {
      Stream.of(steps, services, permissions, artifacts)
          .flatMap(each -> each)
          .forEach(
              what ->
                  notes.unknown(
                      List.of(leg.job().where(), what),
                      () ->
                          leg.job().where()
                              + ": "
                              + leg.job().id()
                              + " loses "
                              + what
                              + ", which its work may need"));
    }
  }

  /**
   * A job that publishes, or that reports for the others, must depend on the same results as
   * before.
   */
  private void guards(Leg old) {
    Job job = leg.job();
    boolean publishes = leg.publishes().isPresent();
    if (!publishes && !JobRole.gathers(job.id(), job.yaml())) {
      return;
    }
    String outcome = publishes ? " would publish" : " would pass";
    boolean runsAfterFailure = job.runsAfter(Job.After.FAILURE) != Certainty.NO;
    boolean ranAfterFailure = old.job().runsAfter(Job.After.FAILURE) != Certainty.NO;
    if (!job.needs().isEmpty()
        && (publishes
            ? job.runsAfter(Job.After.FAILURE) == Certainty.YES && !ranAfterFailure
            : ranAfterFailure && !runsAfterFailure)) {
      losses.note(
          Loss.Kind.MISSED_FAILURE,
          job.where(),
          null,
          () ->
              job.where() + ": " + job.id() + outcome + " although a job that it needs has failed");
    }
    old.job()
        .graph()
        .legs()
        .filter(guard -> old.job().waitsFor(guard.job()) && guard.role() != JobRole.PLUMBING)
        .flatMap(guard -> mapping.successorsOf(guard).stream())
        .map(Leg::job)
        .filter(guard -> guard != job && guard.runs() != Certainty.NO && !job.waitsFor(guard))
        .findFirst()
        .ifPresent(
            guard ->
                losses.note(
                    Loss.Kind.MISSED_FAILURE,
                    job.where(),
                    null,
                    () ->
                        job.where()
                            + ": "
                            + job.id()
                            + outcome
                            + " although "
                            + guard.id()
                            + " has failed"));
  }

  /** Work that can no longer fail is a loss even where the history has no failure of it. */
  private void tolerance(Leg old) {
    boolean whole =
        leg.continuesOnError() && !old.continuesOnError() && mapping.sourceOf(leg) != null;
    (whole ? old.steps() : mapping.diff(old, leg).tolerated())
        .stream()
            .filter(Step::isWork)
            .findFirst()
            .ifPresent(
                step ->
                    losses.note(
                        Loss.Kind.MISSED_FAILURE,
                        old.key(),
                        null,
                        () ->
                            Notes.of(leg)
                                + " would let its run pass although the step "
                                + Notes.of(step)
                                + " has failed"));
  }

  private void limits(Leg old) {
    Duration limit = leg.limit();
    if (limit != null && !limit.equals(old.limit())) {
      leg.steps().stream()
          .filter(step -> step.limit().filter(own -> own.compareTo(limit) > 0).isPresent())
          .findFirst()
          .ifPresent(
              step ->
                  losses.note(
                      Loss.Kind.KILLED,
                      step.where(),
                      null,
                      () ->
                          step.where()
                              + ": the step "
                              + Notes.of(step)
                              + " is allowed more time than its job would have"));
    }
  }

  /** One of the shards that a job's commands count, and that none of its legs runs. */
  private static Optional<String> missingShard(Leg one) {
    if (one.steps().stream().noneMatch(step -> SHARD.matcher(step.content()).find())) {
      return Optional.empty();
    }
    List<MatchResult> shards =
        one.job()
            .graph()
            .legs()
            .flatMap(each -> each.steps().stream())
            .flatMap(step -> SHARD.matcher(step.content()).results())
            .toList();
    Set<String> run =
        shards.stream().map(shard -> shard.group(1) + "/" + shard.group(2)).collect(toSet());
    return one.steps().stream()
        .flatMap(step -> SHARD.matcher(step.content()).results())
        .map(shard -> Integer.parseInt(shard.group(2)))
        .flatMap(
            total ->
                IntStream.range(0, total)
                    .mapToObj(i -> (run.contains("0/" + total) ? i : i + 1) + "/" + total))
        .filter(shard -> !run.contains(shard))
        .findFirst();
  }
}
