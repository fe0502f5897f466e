package furlong.history;

import furlong.history.analysis.Billing;
import furlong.suite.Arms;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user has said about the prices of their own CI.
 *
 * @param directory where their pricing.toml and arms.toml are
 * @param prices each as {@code LABEL=USD_PER_MINUTE}
 */
public record OwnTerms(@Nullable Path directory, List<String> prices, long freeMinutes) {
  private static final long MOST_FREE_MINUTES = 1_000_000_000;

  public OwnTerms {
    if (freeMinutes < 0 || freeMinutes > MOST_FREE_MINUTES) {
      throw new BadInputException(
          "--free-minutes is "
              + freeMinutes
              + "; give the minutes a month that your plan includes, such as 3000");
    }
  }

  public Billing billing(Environment environment) throws IOException {
    Arms arms = Arms.forOwnCi(directory, prices, environment);
    return new Billing(arms.prices(), arms.all(), arms.today(), freeMinutes);
  }
}
