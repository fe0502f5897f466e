package furlong.trend.analysis;

import furlong.model.Filter;
import furlong.model.Measurement;
import furlong.support.time.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What to look for.
 *
 * @param now a record from more than a day later has a wrong date, which must not age the others
 * @param branch the branch whose imported jobs count; absent for the default branch
 * @param margin the smallest change that is reported: 0.05 is 5%
 * @param recentRuns a change among this many of a series' last runs is recent
 * @param recentSince if present, a change from then on is recent instead
 */
public record TrendQuestion(
    Filter filter,
    Instant now,
    Time time,
    @Nullable String branch,
    double margin,
    int recentRuns,
    @Nullable Instant recentSince) {
  Instant latest() {
    return now.plus(Duration.ofDays(1));
  }

  /** Which of a record's times is followed. */
  public enum Time {
    TOTAL,
    RUNNER,
    COMMAND;

    /** A record's time in milliseconds; 0 if it was not measured. */
    long of(Measurement run) {
      Duration time =
          switch (this) {
            case TOTAL -> run.onMachine();
            case RUNNER -> run.endToEnd();
            case COMMAND -> run.command();
          };
      return time == null ? 0 : Durations.millis(time);
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
