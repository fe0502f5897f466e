package furlong.cli;

import furlong.store.ledger.Ledger;
import furlong.support.process.Environment;
import picocli.CommandLine.Option;

/** The {@code --store} option. */
final class StoreOption {
  @Option(
      names = "--store",
      paramLabel = "default|PATH",
      description = "The ledger. Default: timings.jsonl in Furlong's state directory.")
  private String store = Ledger.DEFAULT;

  Ledger toRead(Environment environment) {
    return Ledger.toRead(store, environment);
  }

  Ledger toWrite(Environment environment) {
    return Ledger.named(store, environment);
  }
}
