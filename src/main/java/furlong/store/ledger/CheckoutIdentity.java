package furlong.store.ledger;

import furlong.git.Git;
import furlong.model.RepositoryId;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.Optional;

/**
 * Where a command is run.
 *
 * @param origin a fingerprint of the repository alone, which is the same at every commit
 */
public record CheckoutIdentity(RepositoryId repository, String origin) {
  /** The checkout that holds the working directory; outside any, the directory itself. */
  public static CheckoutIdentity of(Environment environment)
      throws IOException, InterruptedException {
    Git git = new Git(environment, environment.directory());
    // The root and, unless there is no commit yet, a line with HEAD.
    Optional<String> answer = git.ask("rev-parse", "--show-toplevel", "--revs-only", "HEAD");
    String[] lines =
        answer.orElse(environment.directory().toString()).split("\n(?=\\p{XDigit}+$)", 2);
    String head = lines.length == 2 ? lines[1] : "";
    String remote =
        answer.isEmpty() ? "" : git.ask("remote", "get-url", "origin").orElse("").strip();
    String name = lastPart(remote).replaceFirst("\\.git$", "");
    if (name.isEmpty()) {
      name = lastPart(lines[0].strip());
    }
    // One repository has many addresses, and CI puts a new token in them for every job.
    String place =
        remote
            .replaceFirst("^\\w+://", "")
            .replaceFirst("^[^/]*@", "")
            .replace(':', '/')
            .replaceFirst("(\\.git)?/*$", "");
    return new CheckoutIdentity(
        RepositoryId.of(name, remote, head), RepositoryId.of(name, place, "").fingerprint());
  }

  private static String lastPart(String address) {
    String trimmed = address.replaceFirst("/+$", "");
    return trimmed.substring(Math.max(trimmed.lastIndexOf('/'), trimmed.lastIndexOf(':')) + 1);
  }
}
