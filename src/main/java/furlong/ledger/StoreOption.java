package furlong.ledger;

import furlong.support.process.Environment;
import picocli.CommandLine.Option;

/** The {@code --store} option. */
public final class StoreOption {
  @Option(
      names = "--store",
      paramLabel = "default|PATH",
      description = "The ledger. Default: timings.jsonl in Furlong's state directory.")
  private String store = Ledger.DEFAULT;

  public Ledger toRead(Environment environment) {
    return Ledger.toRead(store, environment);
  }

  public Ledger toWrite(Environment environment) {
    return Ledger.named(store, environment);
  }
}
