package furlong.cli;

import static java.util.Objects.requireNonNull;

import furlong.engine.Plan;
import furlong.engine.Recorder;
import furlong.model.Results;
import furlong.report.Units;
import furlong.store.ledger.Ledger;
import furlong.store.ledger.LedgerResults;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.List;

/** How batches and comparisons reach a ledger. */
final class LedgerWiring {
  private LedgerWiring() {}

  /** It refuses a store that cannot be written, so that this is known before anything runs. */
  static Recorder recorder(String batch, Plan plan, Environment environment)
      throws IOException, InterruptedException {
    LedgerRecorder recorder = new LedgerRecorder(batch, plan, environment);
    recorder.ledger().checkWritable();
    return recorder;
  }

  /**
   * Says what a batch recorded. The words after the colon are crabbox's, which scripts look for.
   */
  static void summarize(Plan plan, Results results, Environment environment) {
    int recorded = results.runs().size();
    long failures = results.runs().stream().filter(run -> !run.succeeded()).count();
    environment
        .err()
        .println(
            "Recorded "
                + Units.count(recorded, "observation")
                + ": path="
                + requireNonNull(plan.ledger()).store()
                + " observations="
                + recorded
                + " failures="
                + failures);
  }

  /** All of a store, for {@code compare}. */
  static List<Results> results(Environment environment, String store)
      throws IOException, InterruptedException {
    Ledger ledger = Ledger.toRead(store, environment);
    LedgerResults results = new LedgerResults();
    ledger.read(results);
    List<Results> batches = results.finish();
    if (batches.isEmpty()) {
      throw new BadInputException(
          ledger.path() + " has no records; check the path, or add some with `furlong bench run`");
    }
    return batches;
  }
}
