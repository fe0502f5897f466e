package furlong.ledger;

import furlong.git.WorkingPlace;
import furlong.model.RepositoryId;
import furlong.support.process.Environment;
import java.io.IOException;

/**
 * Where a command is run.
 *
 * @param origin a fingerprint of the repository alone, which is the same at every commit
 */
public record CheckoutIdentity(RepositoryId repository, String origin) {
  /** The checkout that holds the working directory; outside any, the directory itself. */
  public static CheckoutIdentity of(Environment environment)
      throws IOException, InterruptedException {
    WorkingPlace here = WorkingPlace.of(environment, environment.directory());
    String remote = here.origin();
    String name = lastPart(remote).replaceFirst("\\.git$", "");
    if (name.isEmpty()) {
      name = lastPart(here.root());
    }
    // The address is cut down to what identifies the repository: one repository has many
    // addresses, and CI puts a new token in them for every job.
    String place =
        remote
            .replaceFirst("^\\w+://", "")
            .replaceFirst("^[^/]*@", "")
            .replace(':', '/')
            .replaceFirst("(\\.git)?/*$", "");
    return new CheckoutIdentity(
        RepositoryId.of(name, remote, here.head()), RepositoryId.of(name, place, "").fingerprint());
  }

  private static String lastPart(String address) {
    String trimmed = address.replaceFirst("/+$", "");
    return trimmed.substring(Math.max(trimmed.lastIndexOf('/'), trimmed.lastIndexOf(':')) + 1);
  }
}
