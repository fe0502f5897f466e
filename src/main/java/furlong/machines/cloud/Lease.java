package furlong.machines.cloud;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/**
 * A machine that is ours until it is released.
 *
 * @param keys the local directory with its login key and its pinned host key
 */
public record Lease(String name, Instant expires, Path keys) {
  /** Who Furlong logs in as. */
  public static final String USER = "furlong";

  static final String LOGIN_KEY = "login";
  static final String KNOWN_HOSTS = "known_hosts";

  /** ssh options that accept only this machine, and lend it none of the user's own keys. */
  public List<String> pinnedSshOptions() {
    return List.of(
        "-oStrictHostKeyChecking=yes",
        "-oHostKeyAlias=" + name,
        "-oUserKnownHostsFile=" + forSsh(KNOWN_HOSTS),
        "-oGlobalKnownHostsFile=/dev/null",
        "-oCheckHostIP=no",
        "-oUpdateHostKeys=no",
        "-oIdentityFile=" + forSsh(LOGIN_KEY),
        "-oIdentitiesOnly=yes",
        "-oForwardAgent=no",
        "-oForwardX11=no");
  }

  private String forSsh(String file) {
    String path = keys.resolve(file).toString();
    return '"' + path.replace("\\", "\\\\").replace("\"", "\\\"").replace("%", "%%") + '"';
  }
}
