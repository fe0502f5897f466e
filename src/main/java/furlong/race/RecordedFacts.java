package furlong.race;

import furlong.batch.Notes;
import furlong.batch.plan.UserWorkflow;
import furlong.github.RunJob;
import furlong.model.Arm;
import furlong.model.Outcome;
import furlong.model.RaceFacts;
import furlong.support.input.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps a race's {@link RaceFacts} in the batch's notes, from where they go into its results. */
record RecordedFacts(Notes notes, UserWorkflow workflow) {
  /** Records the raced file and the patch's actions, unless they are recorded already. */
  void begin() throws IOException {
    save(notes.raceFacts().withWorkflow(workflow.path()).withActions(workflow.actions()));
  }

  /**
   * Gives each job of the baseline's first run its control, with its history on the same runner.
   */
  void baselineRanFirst(RacedRun run) throws IOException {
    save(
        notes
            .raceFacts()
            .withControls(
                run.jobs().stream()
                    .filter(job -> !run.ambiguous().contains(job.name()))
                    .map(this::control)
                    .toList()));
  }

  void kept(Arm arm, Stream<String> jobs) throws IOException {
    RaceFacts facts = notes.raceFacts();
    save(
        facts.withKept(
            Stream.concat(
                    facts.kept().stream(), jobs.map(job -> new RaceFacts.Kept(arm.name(), job)))
                .distinct()
                .toList()));
  }

  /** The jobs of a run that had the same runner as in the baseline's first run. */
  List<RunJob> onBaselinesRunner(RacedRun run) {
    RaceFacts facts = notes.raceFacts();
    return run.jobs().stream()
        .filter(
            job ->
                facts
                    .controlOf(job.name())
                    .filter(control -> control.labels().equals(job.labels()))
                    .isPresent())
        .toList();
  }

  private RaceFacts.Control control(RunJob job) {
    Duration time = job.outcome() == Outcome.SUCCESS ? job.time() : null;
    return workflow.history().stream()
        .filter(
            past ->
                past.job().equals(job.name())
                    && Set.copyOf(past.labels()).equals(Set.copyOf(job.labels())))
        .findFirst()
        .orElse(RaceFacts.Control.of(job.name(), job.labels()))
        .withLabels(job.labels())
        .withFirstRunSeconds(time == null ? null : Long.valueOf(time.toSeconds()));
  }

  private void save(RaceFacts facts) throws IOException {
    if (!facts.equals(notes.raceFacts())) {
      notes.put(Notes.RACE, Json.MAPPER.writeValueAsString(facts));
    }
  }
}
