package furlong.race;

import static java.util.Objects.requireNonNullElse;

import furlong.batch.BatchContext;
import furlong.batch.Notes;
import furlong.batch.plan.UserWorkflow;
import furlong.github.RunJob;
import furlong.model.Arm;
import furlong.model.Measurement;
import furlong.race.copy.FailedLegs;
import furlong.race.copy.Pruner;
import furlong.workflow.RacedJob;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Lets the baseline's unmeasured first run find the jobs that cannot work in a copy, such as those
 * that lack a secret. They are dropped from every arm, or the race stops if they are its main work.
 */
final class FirstRun {
  /**
   * Marks the first run as judged. It is written last, and a resumed race that finds it drops
   * nothing more.
   */
  private static final String JUDGED_NOTE = "race/first-run";

  private static final String JOB_NOTE = "race/dropped-job/";

  /** Marks a job that stays although it failed, since it failed only because a dropped job did. */
  private static final String EXCUSED_NOTE = "race/excused-job/";

  /** Its value is the names of the job's dropped legs, one a line. */
  private static final String LEGS_NOTE = "race/dropped-legs/";

  private final BatchContext context;
  private final Notes notes;
  private final UserWorkflow workflow;

  FirstRun(BatchContext context, UserWorkflow workflow) {
    this.context = context;
    this.notes = context.notes();
    this.workflow = workflow;
  }

  boolean isJudged() {
    return workflow.racedJobs().isEmpty() || notes.get(JUDGED_NOTE).isPresent();
  }

  boolean hasDropped() {
    return isJudged() && !(noted(JOB_NOTE).isEmpty() && noted(LEGS_NOTE).isEmpty());
  }

  /** Whether the failure of a job that a first run lists under this name counts against no arm. */
  boolean excuses(String shown) {
    return planned(shown)
        .filter(
            job ->
                noted(JOB_NOTE).containsKey(job.id())
                    || noted(EXCUSED_NOTE).containsKey(job.id())
                    || noted(LEGS_NOTE).getOrDefault(job.id(), "").lines().anyMatch(shown::equals))
        .isPresent();
  }

  /** An arm's workflows, by path, without what was dropped. */
  Map<String, String> pruned(Map<String, String> copies) {
    Map<String, String> rest = copies;
    for (Map.Entry<String, String> legs : noted(LEGS_NOTE).entrySet()) {
      rest =
          FailedLegs.without(
                  rest, legs.getKey(), legs.getValue().lines().collect(Collectors.toSet()))
              .orElse(rest);
    }
    return Pruner.withoutFailed(rest, noted(JOB_NOTE).keySet()).copies();
  }

  /** Decides from the baseline's first run, whose workflows were these. */
  void judge(Arm baseline, RacedRun run, Map<String, String> copies) throws IOException {
    Measurement whole = run.whole();
    Map<RacedJob, List<RunJob>> failed = new LinkedHashMap<>();
    for (RunJob leg : run.failed()) {
      planned(leg.name())
          .ifPresent(job -> failed.computeIfAbsent(job, none -> new ArrayList<>()).add(leg));
    }
    Set<String> passed =
        run.passed().stream()
            .flatMap(leg -> planned(leg.name()).stream())
            .map(RacedJob::id)
            .collect(Collectors.toSet());
    // A job that gathers results fails whenever another does, and will pass once that one is gone.
    Set<String> following = Pruner.after(copies, ids(failed));
    failed.keySet().removeIf(job -> following.contains(job.id()));
    Set<String> failedIds = ids(failed);
    Map<String, String> dependents =
        new LinkedHashMap<>(Pruner.withoutFailed(copies, failedIds).dependents());
    // A leg with continue-on-error holds nothing up, so the jobs that passed after it can stay.
    dependents.keySet().removeAll(passed);
    Map<String, Set<String>> legs = new HashMap<>();
    failed.forEach(
        (job, runs) -> {
          Set<String> names =
              runs.stream().map(RunJob::name).collect(Collectors.toCollection(TreeSet::new));
          if (passed.contains(job.id())
              && FailedLegs.without(copies, job.id(), names).isPresent()) {
            legs.put(job.id(), names);
          }
        });
    Set<String> jobs = new TreeSet<>(failedIds);
    jobs.removeAll(legs.keySet());
    dependents.putAll(Pruner.withoutFailed(copies, jobs).dependents());
    jobs.addAll(dependents.keySet());

    boolean explained =
        !failed.isEmpty() && run.failed().stream().allMatch(leg -> planned(leg.name()).isPresent());
    if (!whole.succeeded()
        && (!explained
            || workflow.racedJobs().stream()
                .filter(RacedJob::main)
                .allMatch(job -> jobs.contains(job.id())))) {
      stop(baseline, whole, failed);
      return;
    }
    explain(baseline, failed, legs, dependents);
    for (Map.Entry<String, Set<String>> job : legs.entrySet()) {
      notes.put(LEGS_NOTE + job.getKey(), String.join("\n", job.getValue()));
    }
    for (String id : jobs) {
      notes.put(JOB_NOTE + id, "");
    }
    for (String id : following) {
      notes.put(EXCUSED_NOTE + id, "");
    }
    notes.put(JUDGED_NOTE, "");
  }

  private void explain(
      Arm baseline,
      Map<RacedJob, List<RunJob>> failed,
      Map<String, Set<String>> legs,
      Map<String, String> dependents)
      throws IOException {
    for (Map.Entry<RacedJob, List<RunJob>> job : failed.entrySet()) {
      String id = job.getKey().id();
      Set<String> names = legs.get(id);
      context.caveat(
          "dropped/" + id,
          "Job "
              + (names == null ? id : String.join(" and ", names))
              + " is left out: it failed in the unmeasured first run on "
              + baseline.name()
              + why(job.getKey(), job.getValue().get(0)));
    }
    for (Map.Entry<String, String> job : dependents.entrySet()) {
      context.caveat(
          "dropped/" + job.getKey(),
          "Job " + job.getKey() + " is left out: it " + job.getValue() + ".");
    }
  }

  private void stop(Arm baseline, Measurement whole, Map<RacedJob, List<RunJob>> failed)
      throws IOException {
    List<String> lines = new ArrayList<>();
    lines.add(
        "The race is stopped, with nothing measured: its main work failed in the first run on "
            + baseline.name()
            + ".");
    failed.forEach(
        (job, legs) -> lines.add("Job " + legs.get(0).name() + " failed" + why(job, legs.get(0))));
    if (failed.isEmpty()) {
      lines.add(
          "GitHub says: "
              + requireNonNullElse(whole.note(), whole.outcome().key())
              + ". See "
              + whole.url());
    }
    lines.add("Race a commit that passes with --ref, or other jobs with --job.");
    context.caveat("stopped", String.join("\n", lines));
    for (Arm arm : context.work().arms()) {
      context.giveUp(arm);
    }
  }

  /** Completes "the job failed". */
  private static String why(RacedJob job, RunJob leg) {
    List<String> secrets = job.withheldSecrets();
    return whereItFailed(leg)
        + "."
        + (secrets.isEmpty()
            ? ""
            : " It reads a secret that the copies leave empty; if it needs that, add --secret "
                + String.join(" --secret ", secrets)
                + ".");
  }

  /** A leg's failed step and its address, to follow "the job failed". */
  static String whereItFailed(RunJob leg) {
    return leg.failedStep().map(step -> ", at the step \"" + step + "\"").orElse("")
        + (leg.url() == null ? "" : " (" + leg.url() + ")");
  }

  private static Set<String> ids(Map<RacedJob, ?> jobs) {
    return jobs.keySet().stream().map(RacedJob::id).collect(Collectors.toSet());
  }

  private Optional<RacedJob> planned(String shown) {
    return RacedJob.named(workflow.racedJobs(), shown);
  }

  private Map<String, String> noted(String prefix) {
    return notes.startingWith(prefix).entrySet().stream()
        .collect(
            Collectors.toMap(
                note -> note.getKey().substring(prefix.length()), Map.Entry::getValue));
  }
}
