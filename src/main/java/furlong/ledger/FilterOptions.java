package furlong.ledger;

import furlong.model.Filter;
import furlong.support.time.Since;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that choose records of a ledger. */
public final class FilterOptions {
  @Option(
      names = {"--provider", "--providers"},
      paramLabel = "A,B",
      description = "Only these providers.")
  private List<String> providers = new ArrayList<>();

  @Option(names = "--command-fingerprint", paramLabel = "ID", description = "Only this command.")
  private String fingerprint = "";

  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description = "Only records from then on, " + Since.SPELLINGS + ".")
  private String since = "";

  public Filter filter(Instant now) {
    return Filter.of(since, now, providers, fingerprint);
  }
}
