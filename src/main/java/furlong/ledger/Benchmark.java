package furlong.ledger;

import org.jspecify.annotations.Nullable;

/** What a timing may be compared with: its command, repository, kind of provider and warmth. */
public record Benchmark(
    CommandId command,
    Repository repository,
    ProviderClass providerClass,
    @Nullable Boolean coldRun,
    long repeatIndex) {
  static final Benchmark NONE =
      new Benchmark(CommandId.NONE, Repository.NONE, ProviderClass.NONE, null, 0);
}
