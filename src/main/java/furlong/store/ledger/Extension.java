package furlong.store.ledger;

import furlong.model.ImportedJob;
import org.jspecify.annotations.Nullable;

/**
 * The {@code furlong} object of a record: what pairing, costing and importing need beyond crabbox's
 * fields.
 */
public record Extension(@Nullable BatchAttempt attempt, @Nullable ImportedJob job) {
  public static final Extension NONE = new Extension(null, null);

  public static Extension of(ImportedJob job) {
    return new Extension(null, job);
  }
}
