package furlong.history.importing;

import furlong.support.input.BadInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say whose history to ask GitHub for, and with how many requests. */
public final class RemoteOptions {
  /** A repository's description and workflows, a page of runs and one run's jobs take this many. */
  private static final int FEWEST_REQUESTS = 5;

  @Option(
      names = "--repo",
      paramLabel = "OWNER/NAME",
      description = "Default: the checkout's origin.")
  private @Nullable String repository;

  @Option(
      names = "--org",
      paramLabel = "ORG",
      description = "Every repository of this organisation.")
  private @Nullable String organisation;

  @Option(
      names = "--max-requests",
      paramLabel = "N",
      description =
          "Send at most this many requests to GitHub. The runs read are a fair sample of all.")
  private @Nullable Long mostRequests;

  /** Each is absent if it was not given. */
  public record Remote(
      @Nullable String repository, @Nullable String organisation, @Nullable Long mostRequests) {}

  public Remote remote() {
    if (repository != null && organisation != null) {
      throw new BadInputException(
          "--org takes every repository of " + organisation + "; leave out --repo, or else --org");
    } else if (mostRequests != null && mostRequests < FEWEST_REQUESTS) {
      throw new BadInputException(
          "--max-requests is "
              + mostRequests
              + ", and an import needs "
              + FEWEST_REQUESTS
              + "; give a number such as 800");
    }
    return new Remote(repository, organisation, mostRequests);
  }
}
