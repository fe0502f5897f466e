package furlong.store.ledger;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One line of a ledger. As in crabbox, an absent text is empty and an absent number is 0.
 *
 * @param recordedAt absent in an undated record
 * @param furlong the added fields, which crabbox ignores
 */
public record TimingRecord(
    @Nullable Instant recordedAt,
    String source,
    Subject benchmark,
    Timing timing,
    Extension furlong) {
  public static final String RUN = "run";
  public static final String BENCH_RUN = "bench-run";
  public static final String BENCH_RECORD = "bench-record";
  public static final String GITHUB_IMPORT = "github-import";

  static final int SCHEMA_VERSION = 1;

  /** The source as it is grouped and shown. */
  public String sourceName() {
    return source.isBlank() ? "unknown" : source.strip();
  }
}
