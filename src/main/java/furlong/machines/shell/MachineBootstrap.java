package furlong.machines.shell;

import furlong.batch.BatchContext;
import furlong.machines.cloud.Lease;
import furlong.model.Arm;
import furlong.model.Machine;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.support.process.Exit;
import furlong.support.process.Log;
import furlong.support.process.Program;
import furlong.support.time.Pacer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Takes a machine that has just been started to the point where it can run an attempt. */
final class MachineBootstrap {
  private static final Duration BOOT_PATIENCE = Duration.ofMinutes(5);
  private static final Duration KNOCK_EVERY = Duration.ofSeconds(1);

  /**
   * Bash that reads ~/.profile, in which installers such as rustup put their programs on the PATH.
   */
  private static final String PROFILE =
      "[ ! -f ~/.profile ] || . ~/.profile </dev/null >/dev/null 2>&1\n";

  private final BatchContext context;
  private final Environment environment;
  private final Arm arm;
  private final Machine.Cloud cloud;

  MachineBootstrap(BatchContext context, Arm arm, Machine.Cloud cloud) {
    this.context = context;
    this.environment = context.environment();
    this.arm = arm;
    this.cloud = cloud;
  }

  RemoteMachine ready(Lease leased, String address, String key, Timeline timeline)
      throws IOException, InterruptedException {
    RemoteMachine connected = timeline.measure(Timeline.CONNECT, () -> connect(leased, address));
    try {
      return timeline.measure(Timeline.BOOTSTRAP, () -> bootstrap(connected, key, leased, address));
    } catch (IOException | InterruptedException | RuntimeException e) {
      connected.connection().kill();
      throw e;
    }
  }

  private RemoteMachine connect(Lease leased, String address)
      throws IOException, InterruptedException {
    List<String> options = new ArrayList<>(leased.pinnedSshOptions());
    options.addAll(cloud.sshArgs());
    options.addAll(SshTarget.settings("User=" + Lease.USER));
    SshTarget target = new SshTarget(address, options);
    Pacer pacer = environment.pacer();
    Duration deadline = pacer.ticks().plus(BOOT_PATIENCE);
    while (true) {
      try {
        return RemoteMachine.enter(
            SshConnection.open(environment, target), environment, arm, null, PROFILE);
      } catch (IOException notYet) {
        if (pacer.ticks().compareTo(deadline) >= 0) {
          throw new IOException(neverAnswered(String.valueOf(notYet.getMessage())), notYet);
        }
        pacer.sleep(KNOCK_EVERY);
      }
    }
  }

  private static String neverAnswered(String lastTry) {
    return lastTry.startsWith(SshTarget.HOST_KEY)
        ? "the machine showed another host key than it was given, so nothing was sent to it; check that the image runs cloud-init"
        : "the machine never answered in 5 minutes; check that the image runs cloud-init, and that network and"
            + " ssh_from let this computer reach port 22. The last try: "
            + lastTry;
  }

  private RemoteMachine bootstrap(RemoteMachine on, String key, Lease leased, String address)
      throws IOException, InterruptedException {
    // Warnings make cloud-init exit with 2; what matters is checked by name afterwards.
    on.connection().run("cloud-init status --wait >/dev/null 2>&1 || true");
    String setup = cloud.setup();
    if (setup != null) {
      setUp(on, setup, key, leased);
    }
    on.require(Map.of("rsync", "install it in the arm's setup script"));
    if (setup == null) {
      return on;
    }
    // A new login is needed, because groups, limits and /etc/environment are given at login. The
    // first connection stays open, because a service that the script started may still write to
    // it.
    RemoteMachine again = connect(leased, address);
    again.connection().endWith(on.connection());
    return again;
  }

  private void setUp(RemoteMachine on, String script, String key, Lease leased)
      throws IOException, InterruptedException {
    RemoteJobs jobs = new RemoteJobs(on, key + "-setup");
    Path file = Disk.privateDirectory(context.logs()).resolve(key + "-setup.log");
    try (Log log = new Log(file, environment)) {
      Duration left = Duration.between(environment.pacer().now(), leased.expires());
      Exit exit = jobs.run(Program.bash(script), on.root(), log, left);
      jobs.detach();
      if (!exit.succeeded()) {
        throw new IOException(
            "the setup script "
                + (exit.timedOut() ? "outlasted ttl_minutes" : "exited with " + exit.code())
                + "; correct it in arms.toml. Its log is "
                + file
                + ", and ends:\n"
                + String.join("\n", log.tail(10)));
      }
    }
  }
}
