package furlong.machines.github;

import furlong.batch.Attempt;
import furlong.batch.Status;
import furlong.github.JobTimes;
import furlong.github.Run;
import furlong.github.RunJob;
import furlong.model.Cost;
import furlong.model.Hardware;
import furlong.model.Measurement;
import furlong.model.MeasurementBuilder;
import furlong.model.Outcome;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a cell's finished run into its measurement. */
final class CellRunReader {
  /**
   * The workflow reports the machine's hardware in the name of its last step, which this matches.
   */
  private static final Pattern MACHINE =
      Pattern.compile("machine: (\\d{1,5}) vCPU, (\\d{1,12})? kB,(.*)");

  private CellRunReader() {}

  static Status.Finished of(Attempt attempt, EndedRun ended) {
    Run run = ended.run();
    MeasurementBuilder measurement =
        attempt.measurement().clock(Measurement.GITHUB_CLOCK).startedAt(run.createdAt());

    RunJob job =
        ended.jobs().stream()
            .filter(one -> !one.isCheckRun())
            .findFirst()
            .or(() -> ended.jobs().stream().findFirst())
            .orElse(null);
    Outcome outcome = ended.outcome();
    String note = ended.note();
    if (job != null) {
      JobTimes.measurement(measurement, run.createdAt(), job, attempt.arm().price());
      Optional<Hardware> hardware = machine(job);
      hardware.ifPresent(measurement::hardware);
      hardware.ifPresent(found -> qualifyCost(measurement, found));
      // A run can succeed although its job failed, and after a re-run by hand its conclusion is
      // no longer this job's.
      outcome = outcome == Outcome.SUCCESS || run.attempt() > 1 ? job.outcome() : outcome;
    }
    if (note == null && outcome == Outcome.FAILURE && (job == null || job.steps().isEmpty())) {
      outcome = Outcome.ERROR;
      note = "the job failed before its first step; the run's page says why, such as billing";
    } else if (note == null && outcome == Outcome.FAILURE && job != null) {
      note = job.failedStep().map(step -> "the step \"" + step + "\" failed").orElse(null);
    } else if (note == null && outcome == Outcome.ERROR) {
      note = "GitHub's conclusion is " + run.conclusion();
    }
    measurement.outcome(outcome).note(note).url(run.url()).headSha(run.headSha());
    return new Status.Finished(List.of(measurement.build()), Stream.ofNullable(run.url()).toList());
  }

  static Optional<Hardware> machine(RunJob job) {
    return job.steps().stream()
        .map(step -> MACHINE.matcher(step.name()))
        .filter(Matcher::matches)
        .findFirst()
        .map(
            facts ->
                new Hardware(
                    facts.group(3).isBlank() ? null : facts.group(3).strip(),
                    Integer.valueOf(facts.group(1)),
                    facts.group(2) == null ? null : Long.parseLong(facts.group(2)) * 1024,
                    null,
                    false));
  }

  /**
   * Adds a caveat to the cost if the job had another size than was priced. A public repository gets
   * 4 vCPUs under a label that is sold with 2.
   */
  private static void qualifyCost(MeasurementBuilder measurement, Hardware hardware) {
    Measurement priced = measurement.build();
    Cost cost = priced.cost();
    if (cost != null && !Objects.equals(hardware.cores(), priced.vcpus())) {
      String note =
          "Priced at "
              + priced.vcpus()
              + " vCPUs, but the job had "
              + hardware.cores()
              + ", so this cost shows no saving.";
      measurement.cost(cost.withNote(cost.note() == null ? note : note + " " + cost.note()));
    }
  }
}
