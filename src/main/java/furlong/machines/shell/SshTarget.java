package furlong.machines.shell;

import furlong.support.process.Environment;
import furlong.support.process.Program;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A machine as the user's ssh reaches it.
 *
 * @param options ssh keeps the first value that it is given for each, and reads its configuration
 *     files last
 */
record SshTarget(String host, List<String> options) {
  /** What a measurement needs whatever the configuration says: no prompt, terminal or tunnel. */
  private static final List<String> ALWAYS =
      settings(
          "BatchMode=yes",
          "RequestTTY=no",
          "RemoteCommand=none",
          "ControlPersist=no",
          "ClearAllForwardings=yes",
          "PermitLocalCommand=no");

  /**
   * Defaults that the user may override. With them, a connection that falls silent is given up
   * after a minute.
   */
  private static final List<String> UNLESS_GIVEN =
      settings("ConnectTimeout=15", "ServerAliveInterval=15", "ServerAliveCountMax=4");

  /** How each explanation of a refused host key begins. */
  static final String HOST_KEY = "the host key of ";

  static List<String> settings(String... settings) {
    return Stream.of(settings).map(setting -> "-o" + setting).toList();
  }

  /** The words that start ssh, up to the remote command. */
  List<String> ssh(List<String> first) {
    return Stream.of(List.of("ssh"), first, ALWAYS, options, UNLESS_GIVEN, List.of("--", host))
        .flatMap(List::stream)
        .toList();
  }

  /**
   * The settings that ssh would connect with, by their lower-case names. No connection is made to
   * learn them.
   */
  Map<String, String> resolve(Environment environment) throws IOException, InterruptedException {
    Map<String, String> settings = new HashMap<>();
    Program.of(environment, ssh(List.of("-G")))
        .capture()
        .orFail("ssh refuses its settings for " + host + "; check host and ssh_args in arms.toml")
        .text()
        .lines()
        .map(line -> line.split(" ", 2))
        .filter(setting -> setting.length == 2)
        .forEach(setting -> settings.putIfAbsent(setting[0], setting[1]));
    return settings;
  }

  /** The cause and remedy of a failed connection, given what ssh said. */
  String explain(String said) {
    String last = said.lines().reduce("ssh said nothing", (earlier, later) -> later);
    if (said.contains("IDENTIFICATION HAS CHANGED")) {
      return HOST_KEY
          + host
          + " has changed; if you know why, remove the old one with ssh-keygen -R, then connect once with ssh";
    }
    if (said.contains("Host key verification failed")) {
      return HOST_KEY + host + " is not known; connect once with ssh to check and accept it";
    }
    if (said.contains("Permission denied")) {
      return host
          + " refused the login ("
          + last
          + "); add your key to ssh-agent, or name it in ssh_args";
    }
    if (last.contains("bash") && last.contains("not found")) {
      return host + " has no bash; install it there";
    }
    return "cannot connect to "
        + host
        + " ("
        + last
        + "); check that it is up and that ssh reaches it";
  }
}
