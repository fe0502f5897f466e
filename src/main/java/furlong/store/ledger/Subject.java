package furlong.store.ledger;

import org.jspecify.annotations.Nullable;

/** What a timing may be compared with: its command, repository, kind of provider and warmth. */
public record Subject(
    CommandId command,
    RepositoryId repository,
    ProviderClass providerClass,
    @Nullable Boolean coldRun,
    long repeatIndex) {
  static final Subject NONE =
      new Subject(CommandId.NONE, RepositoryId.NONE, ProviderClass.NONE, null, 0);
}
