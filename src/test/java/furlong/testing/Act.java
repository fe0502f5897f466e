package furlong.testing;

import java.util.List;
import java.util.stream.Stream;

/**
 * Runs workflows on this machine with act. Its servers default to a public address, so these
 * switches keep them on loopback.
 */
public final class Act {
  private Act() {}

  public static Cli.Result run(Cli user, String... arguments) {
    return run(List.of(), user, List.of(arguments));
  }

  /** The same, started by another command, whose words come first. */
  public static Cli.Result run(List<String> launcher, Cli user, List<String> arguments) {
    Stream<String> offline =
        Stream.of(
            "act",
            "--action-offline-mode",
            "--no-cache-server",
            "--cache-server-addr",
            "127.0.0.1",
            "--artifact-server-addr",
            "127.0.0.1",
            "--container-daemon-socket",
            "-");
    return user.env("ACT_DISABLE_VERSION_CHECK", "1")
        .exec(
            Stream.of(launcher.stream(), offline, arguments.stream())
                .flatMap(words -> words)
                .toArray(String[]::new));
  }
}
