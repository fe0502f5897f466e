package furlong.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finished GitHub Actions job. Its outcome, times and steps are its {@link Measurement}'s.
 *
 * @param neverStarted whether it ended before it got a runner, and so cost nothing
 * @param failedStep the name of its first step that failed
 * @param rules those of its repository, which the first job of each import carries
 */
@RecordBuilder
public record ImportedJob(
    long id,
    String name,
    List<String> labels,
    boolean neverStarted,
    @Nullable String failedStep,
    WorkflowRun run,
    @Nullable RepositoryRules rules)
    implements ImportedJobBuilder.With {

  public ImportedJob(
      long id,
      String name,
      List<String> labels,
      boolean neverStarted,
      @Nullable String failedStep,
      WorkflowRun run) {
    this(id, name, labels, neverStarted, failedStep, run, null);
  }

  /** The workflow and the job, as a ledger knows them. */
  public CommandId command() {
    return new CommandId(
        CommandId.ofWords(List.of(run.workflow(), name)).fingerprint(),
        run.workflow() + " / " + name);
  }

  /** The job's runner, as a ledger names it: the labels with commas between them. */
  public String provider() {
    String joined = String.join(",", labels);
    return joined.isBlank() ? Measurement.UNKNOWN : joined;
  }

  /** Begins the job's measurement, which still needs an outcome and steps. */
  public MeasurementBuilder measurement(
      @Nullable Instant created, Instant started, Instant completed) {
    Duration work = Duration.between(started, completed);
    MeasurementBuilder measurement =
        Subject.of(
                Subject.GITHUB_IMPORT,
                provider(),
                command(),
                RepositoryId.of(run.repository(), "", run.commit()))
            .measurement(0)
            .job(this)
            .clock(Measurement.GITHUB_CLOCK)
            .url(run.url().isEmpty() ? null : run.url())
            .endedAt(completed)
            .addTimes(Measure.TEST, work)
            .breakdown(Breakdown.ofCommand(work));
    if (created != null && !completed.isBefore(created)) {
      measurement.addTimes(Measure.TOTAL, Duration.between(created, completed));
    }
    if (created != null && !started.isBefore(created)) {
      Duration queue = Duration.between(created, started);
      List<Span> phases =
          List.of(new Span(Breakdown.ACQUIRE, queue), new Span(Breakdown.COMMAND, work));
      measurement
          .addTimes(Measure.QUEUE, queue)
          .breakdown(new Breakdown(phases, List.of(), false, null));
    }
    return measurement;
  }
}
