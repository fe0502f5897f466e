package furlong.machines.shell;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.batch.Attempt;
import furlong.batch.plan.ComparedCommands;
import furlong.batch.plan.FigureSearch;
import furlong.model.Arm;
import furlong.model.Figure;
import furlong.model.Measure;
import furlong.model.MeasurementBuilder;
import furlong.model.Quantity;
import furlong.suite.ResultCaches;
import furlong.support.process.Exit;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.commons.io.output.TeeOutputStream;
import org.jspecify.annotations.Nullable;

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
  private final ComparedSteps steps;
  private Exit last = NOTHING_RAN;
  private @Nullable Duration firstRun;
  private List<Figure> figures = List.of();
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

  ComparedAttempt(
      ComparedCommands commands, ComparedSteps steps, Steps.Context running, OutputStream output) {
    this.steps = steps;
    this.commands = commands;
    this.attempt = running.attempt();
    this.session = running.session();
    this.timeline = running.timeline();
    this.measurement = running.measurement();
    this.output = new CountingOutputStream(output);
    this.limit = running.limit();
  }

  /** An arm is set up and warmed in round 0, and again on a machine that replaces a lost one. */
  Exit run() throws IOException, InterruptedException {
    String arm = attempt.arm().name();
    if (!session.readyArms().containsKey(arm)) {
      timeline.untimed(
          () -> session.readyArms().put(arm, setUp(steps.place(attempt.arm(), session))));
    }
    if (attempt.isWarmUp()) {
      measurement.addTimes(Measure.VERDICT, requireNonNullElse(firstRun, last.elapsed()));
      return last;
    }
    ReadyArm ready = requireNonNull(session.readyArms().get(arm));
    loud = ready.loud();
    timeline.untimed(() -> prepare(ready.directory()));
    if (last.succeeded()) {
      measure(ready);
      session.readyArms().put(arm, new ReadyArm(ready.directory(), ready.exports(), loud));
    }
    return last;
  }

  private ReadyArm setUp(String directory) throws IOException, InterruptedException {
    if (commands.setup() != null) {
      Exit exit =
          session.shell(bash("", commands.setup()), directory, output, AttemptThread.NO_LIMIT);
      if (!exit.succeeded()) {
        throw new SetupFailedException(attempt.arm(), exit);
      }
    }
    String exports = ToolSettings.exports(commands, line(), session);
    for (int run = 0; run < commands.warmUps() && last.succeeded(); run++) {
      prepare(directory);
      if (last.succeeded()) {
        runCommand(limited(bash(exports, line())), directory);
        firstRun = requireNonNullElse(firstRun, last.elapsed());
      }
    }
    return new ReadyArm(directory, exports, loud);
  }

  private void prepare(String directory) throws IOException, InterruptedException {
    String line = commands.prepare().get(attempt.arm().name());
    last = line == null ? NOTHING_RAN : session.shell(bash("", line), directory, output, limit);
    measurement.note(last.succeeded() ? null : "--prepare failed");
  }

  private void measure(ReadyArm ready) throws IOException, InterruptedException {
    String file = session.workDirectory() + "/usage";
    String preamble = preamble(ready.exports(), line());
    runCommand(
        UsageProbe.around(preamble, line(), file, commands.samplesMemory(), this::limited),
        ready.directory());
    UsageProbe usage = new UsageProbe(session.read(file));
    Duration wall = usage.wallTime(last.elapsed());
    timeline.add(Timeline.COMMAND, wall);
    measurement.addTimes(Measure.TEST, wall);
    if (!last.timedOut()) {
      measurement.addTimes(Measure.VERDICT, wall);
    }
    usage.cpuTime().ifPresent(time -> measurement.addTimes(Measure.CPU, time));
    usage.peakMemory().ifPresent(bytes -> measurement.addQuantities(Quantity.PEAK_MEMORY, bytes));
    usage
        .peakTreeMemory()
        .ifPresent(bytes -> measurement.addQuantities(Quantity.PEAK_TREE_MEMORY, bytes));
    measurement.figures(figures);
  }

  private void runCommand(List<String> words, String directory)
      throws IOException, InterruptedException {
    FigureSearch search = commands.figures();
    FigureReader reader = search == null ? null : new FigureReader(search);
    long before = output.getByteCount();
    last =
        session.shell(
            words, directory, reader == null ? output : new TeeOutputStream(output, reader), limit);
    figures = reader == null ? List.of() : reader.figures();
    boolean needsFigure = search != null && search.regex() != null;

    if (!last.timedOut() && commands.acceptedCodes().contains(last.code())) {
      measurement.note("exited with " + last.code() + ", which is accepted");
      last = new Exit(0, false, last.elapsed(), last.groupSignalled());
    }
    if (last.succeeded() && needsFigure && figures.isEmpty()) {
      measurement.note("--figure found no number of 0 or more in its output");
      last = new Exit(1, false, last.elapsed(), last.groupSignalled());
    } else if (loud && !last.succeeded()) {
      measurement.note(
          "its output is too large to keep without slowing it; see it with --show-output");
    }
    long quiet = Math.max(PIPE_BYTES, QUIET_BYTES_A_MILLISECOND * last.elapsed().toMillis());
    loud |=
        !commands.showsOutput()
            && !needsFigure
            && figures.isEmpty()
            && output.getByteCount() - before > quiet;
  }

  private String line() {
    String typed = requireNonNull(attempt.arm().variant().command());
    return (loud ? DISCARD : "") + (commands.resultCachesOff() ? ResultCaches.offIn(typed) : typed);
  }

  private List<String> limited(List<String> words) {
    return session.facts().limit(attempt.arm().cpus(), words);
  }

  private List<String> bash(String exports, String line) {
    return List.of("bash", "-c", "--", preamble(exports, line) + line);
  }

  private String preamble(String exports, String line) {
    return steps.pathsIntoCopy(attempt.arm()) + exports + Pipelines.watch(line);
  }
}
