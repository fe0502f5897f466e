package furlong.ledger;

import furlong.process.Environment;
import furlong.process.Git;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The code that a command ran on. The remote's address, which may hold a token, is only hashed. */
public record Repository(String fingerprint, String name, String head) {
  public static final Repository NONE = new Repository("", "", "");

  public static Repository of(String name, String remote, String head) {
    return new Repository(
        Fingerprints.of("v1\nname=" + name + "\nremote=" + remote + "\nhead=" + head + "\n"),
        name,
        head);
  }

  /** The checkout that holds the directory; outside any, the directory itself. */
  public static Repository at(Path directory, Environment environment)
      throws IOException, InterruptedException {
    Git git = new Git(environment, directory);
    Optional<String> root = git.ask("rev-parse", "--show-toplevel");
    if (root.isEmpty()) {
      return of(lastPart(directory.toString()), "", "");
    }
    String remote = git.ask("remote", "get-url", "origin").orElse("").strip();
    String head = git.ask("rev-parse", "--verify", "--quiet", "HEAD").orElse("").strip();
    String name = lastPart(remote).replaceFirst("\\.git$", "");
    return of(name.isEmpty() ? lastPart(root.get().strip()) : name, remote, head);
  }

  private static String lastPart(String address) {
    String trimmed = address.replaceFirst("/+$", "");
    return trimmed.substring(Math.max(trimmed.lastIndexOf('/'), trimmed.lastIndexOf(':')) + 1);
  }
}
