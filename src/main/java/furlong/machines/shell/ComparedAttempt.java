package furlong.machines.shell;

import static java.util.Objects.requireNonNull;

import furlong.batch.Attempt;
import furlong.batch.plan.ComparedCommands;
import furlong.model.Arm;
import furlong.model.Measure;
import furlong.model.MeasurementBuilder;
import furlong.model.Quantity;
import furlong.support.process.Exit;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.output.CountingOutputStream;

/** One attempt of an arm's own command, the same on every machine. Only the command is timed. */
final class ComparedAttempt {
  private static final Exit NOTHING_RAN = new Exit(0, false, Duration.ZERO);

  /** Output up to this size fits in a pipe, and so never makes the command wait. */
  private static final long PIPE_BYTES = 64 << 10;

  /**
   * A command that writes faster than this is loud. The rate is about a hundredth of what a log can
   * take.
   */
  private static final long QUIET_BYTES_A_MILLISECOND = 300;

  /**
   * A loud command's output goes to /dev/zero and not to /dev/null, because grep notices /dev/null
   * and stops at its first match.
   */
  private static final String DISCARD = "exec >/dev/zero 2>&1; ";

  private final ComparedCommands commands;
  private final Attempt attempt;
  private final Session session;
  private final Timeline timeline;
  private final MeasurementBuilder measurement;
  private final CountingOutputStream output;
  private final Duration limit;
  private Exit last = NOTHING_RAN;
  private boolean loud;

  /**
   * A failed {@code --setup} ends the batch, because whatever ran after it would measure something
   * other than was meant.
   */
  static final class SetupFailedException extends IOException {
    private static final long serialVersionUID = 1L;

    SetupFailedException(Arm arm, Exit exit) {
      super(
          "--setup exited with "
              + exit.code()
              + " for "
              + arm.name()
              + (arm.variant().commit() == null
                  ? ""
                  : ", in a fresh copy without the files that git ignores"));
    }
  }

  ComparedAttempt(ComparedCommands commands, Steps.Context running, OutputStream output) {
    this.commands = commands;
    this.attempt = running.attempt();
    this.session = running.session();
    this.timeline = running.timeline();
    this.measurement = running.measurement();
    this.output = new CountingOutputStream(output);
    this.limit = running.limit();
  }

  /** An arm is set up and warmed in round 0, and again on a machine that replaces a lost one. */
  Exit run(ComparedSteps steps) throws IOException, InterruptedException {
    String arm = attempt.arm().name();
    if (!session.readyArms().containsKey(arm)) {
      timeline.untimed(
          () -> session.readyArms().put(arm, setUp(steps.place(attempt.arm(), session))));
    }
    if (attempt.isWarmUp()) {
      measurement.addTimes(Measure.VERDICT, last.elapsed());
      return last;
    }
    ReadyArm ready = requireNonNull(session.readyArms().get(arm));
    loud = ready.loud();
    timeline.untimed(() -> prepare(ready.directory()));
    if (last.succeeded()) {
      measure(ready.directory());
      session.readyArms().put(arm, new ReadyArm(ready.directory(), loud));
    }
    return last;
  }

  private ReadyArm setUp(String directory) throws IOException, InterruptedException {
    if (commands.setup() != null) {
      Exit exit = session.shell(bash(commands.setup()), directory, output, AttemptThread.NO_LIMIT);
      if (!exit.succeeded()) {
        throw new SetupFailedException(attempt.arm(), exit);
      }
    }
    for (int run = 0; run < commands.warmUps() && last.succeeded(); run++) {
      prepare(directory);
      if (last.succeeded()) {
        runCommand(limited(bash(line())), directory);
      }
    }
    return new ReadyArm(directory, loud);
  }

  private void prepare(String directory) throws IOException, InterruptedException {
    String line = commands.prepare().get(attempt.arm().name());
    last = line == null ? NOTHING_RAN : session.shell(bash(line), directory, output, limit);
    measurement.note(last.succeeded() ? null : "--prepare failed");
  }

  private void measure(String directory) throws IOException, InterruptedException {
    String file = session.workDirectory() + "/usage";
    runCommand(UsageProbe.around(line(), file, this::limited), directory);
    UsageProbe usage = new UsageProbe(session.read(file));
    Duration wall = usage.wallTime(last.elapsed());
    timeline.add(Timeline.COMMAND, wall);
    measurement.addTimes(Measure.TEST, wall);
    if (!last.timedOut()) {
      measurement.addTimes(Measure.VERDICT, wall);
    }
    usage.cpuTime().ifPresent(time -> measurement.addTimes(Measure.CPU, time));
    usage.peakMemory().ifPresent(bytes -> measurement.addQuantities(Quantity.PEAK_MEMORY, bytes));
  }

  private void runCommand(List<String> words, String directory)
      throws IOException, InterruptedException {
    long before = output.getByteCount();
    last = session.shell(words, directory, output, limit);
    if (loud && !last.succeeded()) {
      measurement.note(
          "its output is too large to keep without slowing it; see it with --show-output");
    }
    long quiet = Math.max(PIPE_BYTES, QUIET_BYTES_A_MILLISECOND * last.elapsed().toMillis());
    loud |= !commands.showsOutput() && output.getByteCount() - before > quiet;
  }

  private String line() {
    return (loud ? DISCARD : "") + requireNonNull(attempt.arm().variant().command());
  }

  private List<String> limited(List<String> words) {
    return session.facts().limit(attempt.arm().cpus(), words);
  }

  private static List<String> bash(String line) {
    return List.of("bash", "-c", "--", line);
  }
}
