package furlong.race;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.plan.UserWorkflow;
import furlong.github.RunJob;
import furlong.model.Arm;
import furlong.output.Units;
import furlong.race.copy.KeptLegs;
import furlong.race.copy.Pruner;
import furlong.workflow.RacedJob;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Deals with the jobs that fail an arm's first run although they pass on the baseline. They go back
 * to the baseline's runner, so that the race can still say which of the other jobs to move. The arm
 * then makes its first run again, to fill those jobs' caches and to reach the jobs behind them.
 */
final class KeptJobs {
  /** Followed by the arm's name and an attempt's key. Its value is the legs' names, one a line. */
  private static final String NOTE = "race/kept/";

  /** An arm's first run is repeated at most this often, since each one is paid for. */
  private static final int MOST_REPEATS = 3;

  private static final int MOST_NAMED = 5;

  private final BatchContext context;
  private final UserWorkflow workflow;
  private final RecordedFacts facts;

  KeptJobs(BatchContext context, UserWorkflow workflow, RecordedFacts facts) {
    this.context = context;
    this.workflow = workflow;
    this.facts = facts;
  }

  /** The names of the legs that went back to the baseline's runner on an arm. */
  Set<String> on(Arm arm) {
    return notesOf(arm).values().stream()
        .flatMap(String::lines)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /**
   * Keeps what a failed first run shows must be kept, and tells whether there is any such leg.
   *
   * @param copies the workflows that ran
   */
  boolean keepFailed(Attempt attempt, RacedRun run, Map<String, String> copies) throws IOException {
    Arm arm = attempt.arm();
    String note = prefix(arm) + attempt.key();
    if (context.notes().get(note).isPresent()) {
      return true;
    } else if (workflow.edit() || notesOf(arm).size() == MOST_REPEATS) {
      return false;
    }
    // A job that gathers results fails whenever another does, and says nothing of its runner.
    Set<String> following =
        Pruner.after(
            copies,
            run.failed().stream()
                .flatMap(leg -> planned(leg.name()).stream())
                .map(RacedJob::id)
                .collect(Collectors.toSet()));
    List<RunJob> failed =
        run.failed().stream()
            .filter(
                leg ->
                    leg.startedAt() != null
                        && planned(leg.name())
                            .filter(job -> !following.contains(job.id()))
                            .isPresent())
            .toList();
    List<RunJob> atHome = facts.onBaselinesRunner(run);
    List<RunJob> away = failed.stream().filter(leg -> !atHome.contains(leg)).toList();
    // A leg that fails on the baseline's own runner may have been handed a build from the arm's.
    List<String> suppliers =
        KeptLegs.suppliers(
            copies,
            names(failed.stream().filter(atHome::contains)),
            names(run.passed().stream().filter(leg -> !atHome.contains(leg))));
    Set<String> kept = new LinkedHashSet<>(names(away.stream()));
    kept.addAll(suppliers);
    if (on(arm).containsAll(kept)) {
      return false;
    }
    for (RunJob leg : away) {
      context.caveat(
          "kept/" + arm.name() + "/" + leg.name(),
          "Job "
              + leg.name()
              + " keeps the baseline's runner: it failed in the unmeasured first run on "
              + arm.name()
              + FirstRun.whereItFailed(leg)
              + ".");
    }
    if (!suppliers.isEmpty()) {
      context.caveat(
          "kept/" + attempt.key(),
          "On arm "
              + arm.name()
              + ", these keep the baseline's runner too, since a job that stays there failed with their artifacts: "
              + Units.firstFew(suppliers, MOST_NAMED)
              + ".");
    }
    facts.kept(arm, kept.stream());
    context.notes().put(note, String.join("\n", kept));
    return true;
  }

  /**
   * Whether legs were kept after an arm's first runs, and no job that does any work is left to
   * move.
   */
  boolean leaveNothing(Arm arm, RacedRun run) {
    Set<String> kept = on(arm);
    List<RunJob> atHome = facts.onBaselinesRunner(run);
    return !kept.isEmpty()
        && Stream.concat(
                run.jobs().stream().filter(leg -> !atHome.contains(leg)).map(RunJob::name),
                run.failed().isEmpty() ? Stream.of() : run.notRun().stream())
            .allMatch(
                name ->
                    kept.contains(name) || planned(name).filter(RacedJob::plumbing).isPresent());
  }

  /**
   * The jobs of a measured run that had the baseline's runner, and so would be compared with
   * themselves. Where every job had it, the arms differ in something else or are meant to be equal.
   */
  List<RunJob> uncompared(Arm arm, RacedRun run, RaceBill bill) throws IOException {
    List<RunJob> atHome = facts.onBaselinesRunner(run);
    if (workflow.edit() || arm.equals(bill.baseline()) || atHome.size() == run.jobs().size()) {
      return List.of();
    }
    facts.kept(arm, atHome.stream().filter(leg -> !bill.isOn(arm, leg)).map(RunJob::name));
    return atHome;
  }

  private SortedMap<String, String> notesOf(Arm arm) {
    return context.notes().startingWith(prefix(arm));
  }

  private static String prefix(Arm arm) {
    return NOTE + arm.name() + "\n";
  }

  private Optional<RacedJob> planned(String shown) {
    return RacedJob.named(workflow.racedJobs(), shown);
  }

  private static List<String> names(Stream<RunJob> legs) {
    return legs.map(RunJob::name).toList();
  }
}
