package furlong.history;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what a user's own CI costs. */
public final class BillingOptions {
  @Option(
      names = "--price",
      paramLabel = "LABEL=USD",
      description =
          "The price a minute of a runner's label, such as big-box=0.016. Repeat it for more.")
  private List<String> prices = new ArrayList<>();

  @Option(
      names = "--free-minutes",
      paramLabel = "N",
      description = "The minutes a month that your GitHub plan includes, such as 3000.")
  private long freeMinutes;

  @Option(
      names = "--suite",
      paramLabel = "DIR",
      description = "A directory whose pricing.toml and arms.toml add to the bundled ones.")
  private @Nullable Path directory;

  public OwnTerms terms() {
    return new OwnTerms(directory, prices, freeMinutes);
  }
}
