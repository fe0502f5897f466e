package furlong.machines.shell;

import static furlong.support.process.Words.quote;

import furlong.machines.cloud.Owner;
import furlong.model.Arm;
import furlong.support.process.Environment;
import furlong.support.process.Words;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * A machine that is connected.
 *
 * @param root the only directory there that Furlong writes in
 * @param preamble bash that gives commands their variables
 * @param readyArms see {@link Session#readyArms}
 */
record RemoteMachine(
    SshConnection connection,
    MachineFacts facts,
    String root,
    String preamble,
    Map<String, ReadyArm> readyArms) {
  /**
   * Looks the machine over, and closes the link if that fails.
   *
   * @param base the directory to work under; absent for the remote user's cache directory
   * @param profile bash that runs before the arm's variables are set
   */
  static RemoteMachine enter(
      SshConnection connection,
      Environment environment,
      Arm arm,
      @Nullable String base,
      String profile)
      throws IOException, InterruptedException {
    boolean entered = false;
    try {
      String under = base == null ? "\"${XDG_CACHE_HOME:-$HOME/.cache}\"/furlong" : quote(base);
      String root = under + "/guest-" + guest(environment);
      String made =
          connection
              .run("cd; (umask 077; mkdir -p " + root + "); cd " + root + "; printf %s \"$PWD\"")
              .text();
      MachineFacts facts =
          MachineFacts.parse(connection.run("set +e\n" + MachineFacts.PROBE + "true").text());
      StringBuilder preamble = new StringBuilder(profile);
      arm.variant()
          .env()
          .forEach((name, value) -> preamble.append("export " + name + "=" + quote(value) + "\n"));
      entered = true;
      return new RemoteMachine(
          connection, facts, made, preamble.toString(), new ConcurrentHashMap<>());
    } finally {
      if (!entered) {
        connection.kill();
      }
    }
  }

  /** A short name for a long text. */
  static String shortHash(String text) {
    return DigestUtils.sha256Hex(text).substring(0, 12);
  }

  /** Where a batch's throwaway copies are. */
  String copies(String batch) {
    return root + "/copies-" + batch;
  }

  /** Refuses a machine that lacks one of these programs, each given with its remedy. */
  void require(Map<String, String> programs) throws IOException, InterruptedException {
    String script =
        "set +e\n"
            + preamble
            + "for p in "
            + Words.join(List.copyOf(programs.keySet()))
            + "; do command -v \"$p\" >/dev/null || echo \"$p\"; done";
    List<String> missing =
        connection
            .run(script)
            .text()
            .lines()
            .filter(programs::containsKey)
            .map(
                name ->
                    connection.host() + " has no " + name + " on its PATH; " + programs.get(name))
            .toList();
    if (!missing.isEmpty()) {
      throw new IOException(String.join("\n", missing));
    }
  }

  /** Keeps apart people who log in under one account, and a Furlong inside another. */
  private static String guest(Environment environment) throws IOException, InterruptedException {
    return shortHash(
        Owner.of(environment).origin() + environment.variable(LocalMachine.DEPTH).orElse(""));
  }
}
