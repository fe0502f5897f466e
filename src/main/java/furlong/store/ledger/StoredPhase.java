package furlong.store.ledger;

/** A runner, sync or command phase of a record. */
public record StoredPhase(String name, long ms, boolean opaque, boolean skipped) {
  public StoredPhase(String name, long ms) {
    this(name, ms, false, false);
  }
}
