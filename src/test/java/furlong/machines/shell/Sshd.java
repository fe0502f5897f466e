package furlong.machines.shell;

import furlong.testing.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real sshd on loopback, whose users get a home directory inside the test's own. */
public final class Sshd implements AutoCloseable {
  private final Path directory;
  private final Process process;

  /** {@code settings} are more lines for its configuration. */
  public Sshd(
      Path directory, String address, int port, String hostKey, String loginKey, String settings)
      throws IOException, InterruptedException {
    this.directory = directory;
    Files.createDirectories(home());
    // This machine did not boot through cloud-init, so the real one would wait for ever.
    script(directory.resolve("bin/cloud-init"), "echo 'status: done'");
    Path key = Files.writeString(directory.resolve("host_key"), hostKey);
    Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------"));
    Files.writeString(directory.resolve("authorized_keys"), loginKey + "\n");
    Path config =
        Files.writeString(
            directory.resolve("sshd_config"),
            settings
                + """

                ListenAddress %2$s:%3$s
                HostKey %1$s/host_key
                AuthorizedKeysFile %1$s/authorized_keys
                SetEnv HOME=%1$s/home PATH=%1$s/bin:/usr/bin:/bin
                AcceptEnv AWS_* HCLOUD_* GH_* GITHUB_*
                PasswordAuthentication no
                StrictModes no
                UsePAM no
                PidFile none
                """
                    .formatted(directory, address, port));
    process =
        new ProcessBuilder("/usr/sbin/sshd", "-D", "-e", "-f", config.toString())
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("sshd.log").toFile())
            .start();
    awaitPort(process, address, port, directory.resolve("sshd.log"));
  }

  /** Starts one that the user's ssh knows as {@code box}, and that their arms.toml names so too. */
  public static Sshd box(Cli user, String settings) throws IOException, InterruptedException {
    Path keys = Files.createDirectories(user.home().resolve("ssh"));
    for (String name : List.of("host", "login")) {
      user.exec("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", keys.resolve(name).toString())
          .succeeds();
    }
    int port = freePort();
    Files.writeString(
        keys.resolve("known_hosts"), "box " + Files.readString(keys.resolve("host.pub")));
    configureSsh(
        user,
        port,
        """
        Host box
          HostName 127.0.0.1
          HostKeyAlias box
          IdentityFile %1$s/login
          UserKnownHostsFile %1$s/known_hosts
        """
            .formatted(keys));
    arms(user, "name = 'box'\nkind = 'ssh'\nhost = 'box'");
    return new Sshd(
        user.home().resolve("box"),
        "127.0.0.1",
        port,
        Files.readString(keys.resolve("host")),
        Files.readString(keys.resolve("login.pub")),
        settings);
  }

  /** Writes the user's own arms.toml, with one table for each text. */
  public static void arms(Cli user, String... arms) {
    user.write(
        user.home().resolve("config/furlong/arms.toml").toString(),
        Stream.of(arms).map(arm -> "[[arm]]\n" + arm + "\n").collect(Collectors.joining()));
  }

  /**
   * Gives the user's ssh this configuration in place of the developer's. It reaches only loopback,
   * and offers every variable, so that a test would see a credential that Furlong left in its
   * reach.
   */
  public static void configureSsh(Cli user, int port, String hosts) throws IOException {
    Path config = Files.createDirectories(user.home().resolve("ssh")).resolve("config");
    Files.writeString(
        config,
        hosts
            + "Host * !box !127.0.0.*\n  ProxyCommand false\n"
            + ("Host *\n  Port "
                + port
                + "\n  IdentityAgent none\n  SendEnv AWS_* HCLOUD_* GH_* GITHUB_*\n"));
    Path bin = user.home().resolve("bin");
    script(
        bin.resolve("ssh"),
        "exec /usr/bin/ssh -F " + config + " -l " + System.getProperty("user.name") + " \"$@\"");
    user.env("PATH", bin + ":" + System.getenv("PATH"));
  }

  public static void script(Path file, String body) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + body + "\n").toFile().setExecutable(true, false);
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Waits until a server that the test started listens. */
  public static void awaitPort(Process server, String address, int port, Path log)
      throws IOException, InterruptedException {
    while (server.isAlive()) {
      try {
        new Socket(address, port).close();
        return;
      } catch (IOException notYet) {
        Thread.sleep(20);
      }
    }
    throw new AssertionError("the server did not start: " + Files.readString(log));
  }

  public Path home() {
    return directory.resolve("home");
  }

  public long logins() throws IOException {
    return Files.readAllLines(directory.resolve("sshd.log")).stream()
        .filter(line -> line.startsWith("Accepted publickey"))
        .count();
  }

  /** Cuts every connection, and leaves the commands running, as a network fault would. */
  public void dropConnections() {
    process
        .descendants()
        .filter(child -> child.info().command().orElse("").contains("sshd"))
        .toList()
        .forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public void close() {
    List<ProcessHandle> all = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    all.forEach(ProcessHandle::destroyForcibly);
  }
}
