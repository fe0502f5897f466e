package furlong.app;

import furlong.analysis.trend.TrendFinder;
import furlong.analysis.trend.TrendQuestion;
import furlong.analysis.trend.Trends;
import furlong.store.ledger.Ledger;
import java.io.IOException;

/** Finds the lasting changes in a ledger. */
public final class TrendSearch {
  private TrendSearch() {}

  public static Trends in(Ledger ledger, TrendQuestion question)
      throws IOException, InterruptedException {
    TrendFinder finder = new TrendFinder(question);
    ledger.read(finder);
    return finder.finish();
  }
}
