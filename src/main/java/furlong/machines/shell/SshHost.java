package furlong.machines.shell;

import static java.util.Objects.requireNonNull;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.Capacity;
import furlong.model.Arm;
import furlong.model.Cost;
import furlong.model.Machine;
import furlong.model.Price;
import furlong.support.input.BadInputException;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import furlong.support.process.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An arm on a host of the user's own. Its attempts share one connection. */
final class SshHost implements Host {
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127\\.[\\d.]+|::1");

  private final BatchContext context;
  private final Environment environment;
  private final Arm arm;
  private final Machine.Ssh ssh;

  private SshTarget target;
  private String hostName;
  private boolean isThisMachine;
  private boolean checked;
  private @Nullable RemoteMachine machine;
  private @Nullable SavedMirror saved;

  /**
   * What is known of the checkout's copy on the host, and the file that keeps it for the next
   * batch.
   */
  private record SavedMirror(Mirror mirror, Path file) {}

  SshHost(BatchContext context, Arm arm, Machine.Ssh ssh) {

    this.context = context;
    this.environment = context.environment();
    this.arm = arm;
    this.ssh = ssh;
    this.target = new SshTarget(ssh.host(), ssh.sshArgs());
    this.hostName = ssh.host();
  }

  @Override
  public void check(Problems problems) throws IOException, InterruptedException {
    checked = true;

    resolve();
    if (refusalOfRoot().isPresent()) {
      try {
        connect();
      } catch (IOException unreachable) {
        // The arm's attempts will report the host as unreachable, and the other arms go on.
      }
    }
  }

  @Override
  public List<Capacity> needs() {
    return List.of(isThisMachine ? LocalHost.CAPACITY : new Capacity("host " + hostName, 1));
  }

  @Override
  public Session session(Attempt attempt, Timeline timeline) {
    return new RemoteSession(context, attempt, new Visit(attempt.key()), timeline);
  }

  /**
   * Removes a dead attempt's files. The host itself killed the attempt's processes when the
   * connection ended.
   */
  @Override
  public void recover(String key) throws InterruptedException {
    try {
      resolve();
      try (MachineLock machineLock = Files.exists(lock()) ? MachineLock.tryTake(lock()) : null) {
        if (machineLock != null && machineLock.abandonedBy().isPresent()) {
          clearAbandoned(machineLock, connect());
        }
      }
    } catch (IOException e) {
      // One host that is down must not hold up the others; its next attempt clears up.
      warnOfFiles(e);
    }
  }

  @Override
  public void close() throws IOException, InterruptedException {
    if (!checked) {
      recover(context.id());
    }
    try {
      if (context.work().task().keepsSetUp() && (machine != null || !checked)) {
        removeCopies();
      }
      if (saved != null) {
        saved.mirror().save(saved.file());
      }
    } finally {
      if (machine != null) {
        machine.connection().close();
        machine = null;
      }
    }
  }

  /**
   * Removes the copies and the daemons that compared commands keep from one attempt to the next.
   */
  private void removeCopies() throws InterruptedException {
    try {
      RemoteMachine on = connect();
      on.connection()
          .run(
              Scripts.killBatch(context.id())
                  + Scripts.remove(on.copies(context.id()))
                  + ("rm -rf " + Words.quote(on.root() + "/run/" + context.id()) + "-*"));
    } catch (IOException e) {
      warnOfFiles(e);
    }
  }

  private void warnOfFiles(IOException cause) {
    context.say().accept("warning: " + ssh.host() + ": files may be left: " + cause.getMessage());
  }

  /** Learns which machine an alias stands for, and insists that a changed host key is refused. */
  private void resolve() throws IOException, InterruptedException {
    Map<String, String> settings = target.resolve(environment);
    hostName = settings.getOrDefault("hostname", ssh.host());
    isThisMachine =
        LOOPBACK.matcher(hostName).matches()
            && !settings.containsKey("proxyjump")
            && !settings.containsKey("proxycommand");
    if ("false".equals(settings.get("stricthostkeychecking"))) {
      List<String> options =
          new ArrayList<>(SshTarget.settings("StrictHostKeyChecking=accept-new"));
      options.addAll(ssh.sshArgs());
      target = new SshTarget(ssh.host(), options);
    }
  }

  private RemoteMachine connect() throws IOException, InterruptedException {
    if (machine == null || !machine.connection().isOpen()) {
      SshConnection connection = SshConnection.open(environment, target);
      machine = RemoteMachine.enter(connection, environment, arm, ssh.directory(), "");
      try {
        Optional<String> refusal = refusalOfRoot();
        if (refusal.isPresent() && connection.run("echo $EUID").text().strip().equals("0")) {
          throw new BadInputException(
              "arm "
                  + arm.name()
                  + ": "
                  + refusal.get()
                  + "; log in as another user, for example with host = \"bench@"
                  + ssh.host().replaceFirst(".*@", "")
                  + "\" in arms.toml");
        }
        machine.require(Map.of("rsync", "install it there, for example with: apt install rsync"));
      } catch (IOException | BadInputException e) {
        connection.close();
        throw e;
      }
    }
    return machine;
  }

  /**
   * Why root may not run the batch's fixtures. The refusal does not apply to {@code clean}, which
   * runs nothing of a fixture's.
   */
  private Optional<String> refusalOfRoot() {
    return context.work().task().cells().stream()
        .flatMap(cell -> cell.fixture().refusalOfRoot().stream())
        .filter(why -> checked)
        .findFirst();
  }

  private static void clearAbandoned(MachineLock machineLock, RemoteMachine on)
      throws IOException, InterruptedException {
    Optional<String> key = machineLock.abandonedBy();
    if (key.isPresent()) {
      on.connection()
          .run(
              Scripts.killAttempt(key.get())
                  + Scripts.remove(on.root() + "/run/" + key.get())
                  + Scripts.remove(on.root() + "/work"));
      machineLock.sign("");
    }
  }

  private Path lock() {
    String name =
        RemoteMachine.shortHash(hostName + environment.variable(LocalMachine.DEPTH).orElse(""));
    return environment.cacheDirectory().resolve("turns").resolve("ssh-" + name);
  }

  private Path mirrorFile(Path checkout) {
    String copy = String.join("\n", arm.name(), ssh.host(), checkout.toString());
    return environment.cacheDirectory().resolve("synced").resolve(RemoteMachine.shortHash(copy));
  }

  /** One attempt's turn on the host. */
  private final class Visit implements MachineAccess {
    private final String key;
    private @Nullable MachineLock machineLock;
    private @Nullable SshConnection connection;

    Visit(String key) {
      this.key = key;
    }

    @Override
    public RemoteMachine obtain(Timeline timeline) throws IOException, InterruptedException {

      timeline.untimed(() -> machineLock = MachineLock.take(lock(), hostName, context.waiting()));
      MachineLock held = requireNonNull(machineLock);
      RemoteMachine connected = timeline.measure(Timeline.CONNECT, SshHost.this::connect);
      timeline.untimed(() -> clearAbandoned(held, connected));
      held.sign(key);
      connection = connected.connection();
      return connected;
    }

    @Override
    public Mirror mirror(Path checkout) throws IOException {
      if (saved == null) {
        saved = new SavedMirror(new Mirror(), mirrorFile(checkout));
        saved.mirror().load(saved.file());
      }
      return saved.mirror();
    }

    @Override
    public boolean isSingleUse() {
      return false;
    }

    @Override
    public void giveBack(Timeline timeline) throws IOException {
      try (MachineLock held = machineLock) {
        if (held != null && connection != null && connection.isOpen()) {
          held.sign("");
        }
      }
    }

    @Override
    public @Nullable Cost cost(Timeline timeline) {
      Price price = arm.price();
      return price == null || connection == null ? null : price.bill(timeline.now());
    }
  }
}
