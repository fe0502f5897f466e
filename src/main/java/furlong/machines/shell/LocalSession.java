package furlong.machines.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.plan.UserCommand;
import furlong.git.Checkout;
import furlong.git.Git;
import furlong.model.MeasurementBuilder;
import furlong.model.Price;
import furlong.suite.Tree;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.support.process.Exit;
import furlong.support.process.Job;
import furlong.support.process.Log;
import furlong.support.process.Program;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One attempt on this machine. */
final class LocalSession implements Session {
  private static final int CANNOT_RUN = 126;
  private static final int NOT_FOUND = 127;

  private final BatchContext context;
  private final Attempt attempt;
  private final @Nullable Integer cpus;
  private final LocalMachine machine;
  private final Timeline timeline;
  private final Deque<Job> jobs = new ArrayDeque<>();
  private @Nullable MachineLock machineLock;
  private @Nullable MachineFacts facts;
  private boolean processesLeft;

  LocalSession(BatchContext context, Attempt attempt, LocalMachine machine, Timeline timeline) {
    this.context = context;
    this.attempt = attempt;
    this.cpus = attempt.arm().cpus();
    this.machine = machine;
    this.timeline = timeline;
  }

  @Override
  public void open() throws IOException, InterruptedException {
    timeline.untimed(
        () -> {
          facts = machine.facts();
          // A single command at the user's terminal is compared with nothing, so it does not
          // wait for the machine.
          if (!context.work().task().withInput()) {
            machineLock = machine.awaitTurn(context.waiting());
            machine.clearAbandoned(machineLock);
            machineLock.sign(attempt.key());
          }
        });
  }

  /** A command that ends by itself keeps its daemons, as it would without Furlong. */
  @Override
  public Exit run(UserCommand command, SentCheckout checkout, Duration limit)
      throws IOException, InterruptedException {
    Path directory = Path.of(command.directory());
    Environment own = LocalHost.surroundings(context.environment(), attempt.arm(), directory);
    String name = command.words().get(0);
    if (own.find(name).isEmpty()) {
      boolean exists = name.contains("/") && Files.exists(directory.resolve(name));
      own.err().println("furlong: " + name + (exists ? ": not executable" : ": command not found"));
      return new Exit(exists ? CANNOT_RUN : NOT_FOUND, false, Duration.ZERO);
    }
    processesLeft = true;
    Program program = program(facts().limit(cpus, command.words()), directory, limit).trusted();
    Exit exit =
        command.withInput() ? program.passThrough(true) : program.unattended(own.out(), own.err());
    processesLeft = exit.timedOut();
    return exit;
  }

  @Override
  public String workDirectory() {
    return machine.workDirectory().toString();
  }

  @Override
  public String warmDirectory() {
    return machine.warmDirectory().toString();
  }

  @Override
  public void housekeep(String script) throws IOException, InterruptedException {
    // A script that is interrupted as it forks leaves a child that is still writing.
    processesLeft = true;
    machine.housekeep(script, marks());
    processesLeft = !jobs.isEmpty();
  }

  @Override
  public Duration place(Tree tree, String directory) throws IOException, InterruptedException {
    return timeline.time(Timeline.SYNC, () -> tree.writeTo(Path.of(directory)));
  }

  @Override
  public Exit step(String script, String directory, Log log, Duration limit)
      throws IOException, InterruptedException {
    processesLeft = true;
    Job job =
        program(facts().limit(cpus, Program.bash(script)), Path.of(directory), limit)
            .supervise(log);
    jobs.add(job);
    return job.await();
  }

  @Override
  public Exit shell(List<String> words, String directory, OutputStream output, Duration limit)
      throws IOException, InterruptedException {
    boolean inCopy = attempt.arm().variant().commit() != null;
    processesLeft = true;
    Exit exit =
        program(words, Path.of(directory), limit)
            .trusted()
            .without(name -> inCopy && Git.pointsAtRepository(name))
            .unattended(output, output);
    processesLeft = exit.timedOut();
    return exit;
  }

  @Override
  public String keep(Checkout copy) {
    return copy.root().toString();
  }

  @Override
  public String read(String file) throws IOException {
    return Files.exists(Path.of(file)) ? Files.readString(Path.of(file), ISO_8859_1) : "";
  }

  @Override
  public MachineFacts facts() {
    return requireNonNull(facts);
  }

  @Override
  public Map<String, ReadyArm> readyArms() {
    return machine.readyArms();
  }

  @Override
  public void quiesce() throws IOException, InterruptedException {
    while (!jobs.isEmpty()) {
      jobs.remove().close();
    }
    if (processesLeft) {
      machine.housekeep(Scripts.killAttempt(attempt.key()), Map.of());
      processesLeft = false;
    }
  }

  @Override
  public void close(boolean completed) throws IOException, InterruptedException {
    timeline.stop();
    try (MachineLock held = machineLock) {
      quiesce();
      if (held != null) {
        Disk.remove(machine.workDirectory());
        held.sign("");
      }
    }
  }

  @Override
  public void describe(MeasurementBuilder measurement) {
    Price price = attempt.arm().price();
    measurement.cost(price == null ? null : price.bill(timeline.now()));
    if (facts != null) {
      facts.describe(measurement, attempt.arm(), cpus, null, true);
    }
  }

  private Program program(List<String> words, Path directory, Duration limit) {
    return Program.of(context.environment(), words)
        .in(directory)
        .with(attempt.arm().variant().env())
        .with(marks())
        .timeout(limit);
  }

  private Map<String, String> marks() {
    return machine.marks(attempt.key(), machineLock != null);
  }
}
