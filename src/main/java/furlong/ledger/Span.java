package furlong.ledger;

/** A runner, sync or command phase of a record. */
public record Span(String name, long ms, boolean opaque, boolean skipped) {
  public Span(String name, long ms) {
    this(name, ms, false, false);
  }
}
