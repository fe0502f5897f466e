package furlong.trend.analysis;

import furlong.model.Measurement;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * When each commit was first run, which gives the commit its place in every series. A late re-run
 * of old code is thus not taken for a run of today's code.
 */
final class CommitOrder {
  private final Map<String, Long> firstRuns = new HashMap<>();

  /** Takes a record of any outcome, since a first attempt may have failed. */
  void add(Measurement record) {
    Instant created = record.job() == null ? null : record.job().run().createdAt();
    Instant at = created == null ? record.endedAt() : created;
    String commit = record.subject().repository().head();
    if (at != null && !commit.isEmpty()) {
      firstRuns.merge(commit, at.toEpochMilli(), Math::min);
    }
  }

  /** A run of an unknown commit stands at its own moment. */
  long place(String commit, long moment) {
    return firstRuns.getOrDefault(commit, moment);
  }
}
