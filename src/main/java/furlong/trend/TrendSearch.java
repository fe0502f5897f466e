package furlong.trend;

import furlong.ledger.Ledger;
import furlong.trend.analysis.TrendFinder;
import furlong.trend.analysis.TrendQuestion;
import furlong.trend.analysis.Trends;
import java.io.IOException;

/** Finds the lasting changes in a ledger. */
final class TrendSearch {
  private TrendSearch() {}

  static Trends in(Ledger ledger, TrendQuestion question) throws IOException, InterruptedException {
    TrendFinder finder = new TrendFinder(question);
    ledger.read(finder);
    return finder.finish();
  }
}
