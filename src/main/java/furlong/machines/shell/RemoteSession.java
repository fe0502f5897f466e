package furlong.machines.shell;

import static furlong.support.process.Words.quote;
import static java.util.Objects.requireNonNull;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.plan.UserCommand;
import furlong.git.Checkout;
import furlong.git.CheckoutCopy;
import furlong.model.Hardware;
import furlong.model.Machine;
import furlong.model.MeasurementBuilder;
import furlong.suite.Tree;
import furlong.support.process.Disk;
import furlong.support.process.Exit;
import furlong.support.process.Log;
import furlong.support.process.Program;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt on a machine that is reached by SSH. */
final class RemoteSession implements Session {
  private final BatchContext context;
  private final Attempt attempt;
  private final MachineAccess access;
  private final Timeline timeline;
  private final @Nullable Integer cpus;

  private @Nullable RemoteMachine machine;
  private @Nullable RemoteJobs jobs;
  private boolean filledWorkDirectory;

  RemoteSession(BatchContext context, Attempt attempt, MachineAccess access, Timeline timeline) {
    this.context = context;
    this.attempt = attempt;
    this.access = access;
    this.timeline = timeline;

    this.cpus = attempt.arm().cpus();
  }

  @Override
  public void open() throws IOException, InterruptedException {
    RemoteMachine obtained = access.obtain(timeline);
    machine = obtained;
    jobs = new RemoteJobs(obtained, attempt.key());
    Optional<String> refusal = obtained.facts().refusal(cpus);
    if (refusal.isPresent()) {
      throw new IOException(refusal.get());
    }
    Map<String, String> programs = attempt.workload().programs();
    if (!programs.isEmpty()) {
      timeline.untimed(() -> obtained.require(programs));
    }
  }

  @Override
  public Exit run(UserCommand command, SentCheckout checkout, Duration limit)
      throws IOException, InterruptedException {
    boolean cold = Boolean.TRUE.equals(command.cold()) && !access.isSingleUse();
    String kept =
        machine().root()
            + "/trees/"
            + attempt.arm().name()
            + "-"
            + RemoteMachine.shortHash(checkout.root().toString());
    String directory = cold ? workDirectory() + "/" + attempt.key() : kept;
    Caches empty = Caches.ofAnyCommand(directory + "/caches");
    if (cold) {
      timeline.untimed(() -> housekeep(empty.create()));
    }
    Mirror mirror = cold ? new Mirror() : access.mirror(checkout.root());
    timeline.time(
        Timeline.SYNC,
        () ->
            mirror.sync(
                timeline.measureSync("manifest", checkout::copy),
                machine().connection(),
                directory,
                timeline));
    return jobs()
        .run(
            machine().facts().limit(cpus, command.words()),
            directory + "/files/" + checkout.subdirectory(),
            Scripts.confineGit(directory) + (cold ? empty.exports() : ""),
            limit,
            ssh -> ssh.passThrough(command.withInput()));
  }

  @Override
  public String workDirectory() {
    filledWorkDirectory = true;
    return machine().root() + "/work";
  }

  @Override
  public String warmDirectory() {
    return machine().root() + "/warm";
  }

  @Override
  public void housekeep(String script) throws IOException, InterruptedException {
    machine().connection().run("set +e\n" + machine().preamble() + "set -e\n" + script);
  }

  @Override
  public Duration place(Tree tree, String directory) throws IOException, InterruptedException {
    Path staged = Disk.privateDirectory(context.scratch()).resolve("tree-" + attempt.key());
    SshConnection connection = machine().connection();
    try {
      timeline.untimed(() -> tree.writeTo(staged));
      connection.run("mkdir " + quote(directory));
      // The remote clock dates the files, so that they are newer than any cache made there.
      List<String> options = List.of("--recursive", "--no-times");
      return timeline.time(
          Timeline.SYNC,
          () -> timeline.timeSync("rsync", () -> connection.rsync(staged, directory, options, "")));
    } finally {
      timeline.untimed(() -> Disk.remove(staged));
    }
  }

  @Override
  public Exit step(String script, String directory, Log log, Duration limit)
      throws IOException, InterruptedException {
    return jobs().run(machine().facts().limit(cpus, Program.bash(script)), directory, log, limit);
  }

  @Override
  public Exit shell(List<String> words, String directory, OutputStream output, Duration limit)
      throws IOException, InterruptedException {
    return jobs()
        .run(
            words,
            directory,
            Scripts.confineGit(machine().copies(context.id())),
            limit,
            ssh -> ssh.stream(InputStream.nullInputStream(), output, output));
  }

  @Override
  public String keep(Checkout copy) throws IOException, InterruptedException {
    String directory =
        machine().copies(context.id()) + "/" + RemoteMachine.shortHash(copy.root().toString());
    machine().connection().run(Scripts.remove(directory));
    CheckoutCopy sent = CheckoutCopy.take(copy, context.scratch().resolve("sent"), false);
    new Mirror().sync(sent, machine().connection(), directory, new Timeline());
    return directory + "/files";
  }

  @Override
  public String read(String file) throws IOException, InterruptedException {
    return machine().connection().run("[ ! -f @ ] || cat @".replace("@", quote(file))).text();
  }

  @Override
  public MachineFacts facts() {
    return machine().facts();
  }

  @Override
  public Map<String, ReadyArm> readyArms() {
    return machine().readyArms();
  }

  @Override
  public void quiesce() throws IOException, InterruptedException {
    jobs().end();
  }

  @Override
  public void close(boolean completed) throws IOException, InterruptedException {
    try {
      if (machine != null) {
        timeline.time(Timeline.CLEANUP, () -> endJobs(completed));
        if (filledWorkDirectory && !access.isSingleUse() && machine.connection().isOpen()) {
          timeline.untimed(() -> housekeep(Scripts.remove(workDirectory())));
        }
      }
    } finally {
      access.giveBack(timeline);
    }
  }

  @Override
  public void describe(MeasurementBuilder measurement) {
    String type = attempt.arm().machine().lease().map(Machine.Cloud::type).orElse(null);
    boolean reused = !access.isSingleUse();
    measurement.cost(access.cost(timeline)).hardware(new Hardware(null, null, null, type, reused));
    if (machine != null) {
      machine.facts().describe(measurement, attempt.arm(), cpus, type, reused);
    }
  }

  private void endJobs(boolean completed) throws IOException, InterruptedException {
    if (completed && context.work().task().keepsSetUp()) {
      jobs().detach();
    } else if (completed && context.work().task().showsOutput()) {
      // Whoever reads a command's output may be slow, and must get all of it.
      jobs().end(Duration.ofHours(1));
    } else {
      quiesce();
    }
  }

  private RemoteMachine machine() {
    return requireNonNull(machine);
  }

  private RemoteJobs jobs() {
    return requireNonNull(jobs);
  }
}
