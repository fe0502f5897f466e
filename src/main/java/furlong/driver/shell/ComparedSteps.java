package furlong.driver.shell;

import static java.util.Objects.requireNonNull;

import furlong.engine.Attempt;
import furlong.engine.ComparedCommands;
import furlong.model.Arm;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Quantity;
import furlong.support.process.Exit;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;

/** One attempt of an arm's own command, the same on every machine. Only the command is timed. */
final class ComparedSteps {
  private static final Exit NOTHING_RAN = new Exit(0, false, Duration.ZERO);

  private final ComparedCommands commands;
  private final Attempt attempt;
  private final Session session;
  private final Timeline timeline;
  private final Measurement.Builder measurement;
  private final OutputStream output;
  private final Duration limit;
  private Exit last = NOTHING_RAN;

  /** Whatever ran after it would measure something else than was meant, so it ends the batch. */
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

  ComparedSteps(
      ComparedCommands commands,
      Attempt attempt,
      Session session,
      Timeline timeline,
      Measurement.Builder measurement,
      OutputStream output,
      Duration limit) {
    this.commands = commands;
    this.attempt = attempt;
    this.session = session;
    this.timeline = timeline;
    this.measurement = measurement;
    this.output = output;
    this.limit = limit;
  }

  /** An arm is set up and warmed in round 0, and again on a machine that replaces a lost one. */
  Exit run(ArmCopies copies) throws IOException, InterruptedException {
    if (!session.setUpArms().containsKey(attempt.arm().name())) {
      timeline.untimed(() -> setUp(copies.place(attempt.arm(), session)));
    }
    if (attempt.isWarmUp()) {
      return last;
    }
    String directory = requireNonNull(session.setUpArms().get(attempt.arm().name()));
    timeline.untimed(() -> prepare(directory));
    return last.succeeded() ? measure(directory) : last;
  }

  private void setUp(String directory) throws IOException, InterruptedException {
    if (commands.setup() != null) {
      Exit exit = session.shell(bash(commands.setup()), directory, output, AttemptThread.NO_LIMIT);
      if (!exit.succeeded()) {
        throw new SetupFailedException(attempt.arm(), exit);
      }
    }
    for (int run = 0; run < commands.warmUps() && last.succeeded(); run++) {
      prepare(directory);
      if (last.succeeded()) {
        last = session.shell(limited(bash(line())), directory, output, limit);
      }
    }
    session.setUpArms().put(attempt.arm().name(), directory);
  }

  private void prepare(String directory) throws IOException, InterruptedException {
    String line = commands.prepare().get(attempt.arm().name());
    last = line == null ? NOTHING_RAN : session.shell(bash(line), directory, output, limit);
    measurement.note(last.succeeded() ? null : "--prepare failed");
  }

  private Exit measure(String directory) throws IOException, InterruptedException {
    String file = session.workDirectory() + "/usage";
    Exit exit =
        session.shell(UsageProbe.around(line(), file, this::limited), directory, output, limit);
    UsageProbe usage = new UsageProbe(session.read(file));
    Duration wall = usage.wallTime(exit.elapsed());
    timeline.add(Timeline.COMMAND, wall);
    measurement
        .time(Measure.TEST, wall)
        .time(Measure.VERDICT, exit.timedOut() ? null : wall)
        .time(Measure.CPU, usage.cpuTime())
        .quantity(Quantity.PEAK_MEMORY, usage.peakMemory());
    return exit;
  }

  private String line() {
    return requireNonNull(attempt.arm().variant().command());
  }

  private List<String> limited(List<String> words) {
    return session.facts().limit(attempt.arm().cpus(), words);
  }

  private static List<String> bash(String line) {
    return List.of("bash", "-c", "--", line);
  }
}
