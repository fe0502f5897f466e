package furlong.batch.journal;

import furlong.model.Design;
import furlong.model.Results;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a batch was asked to do. */
public record StoredPlan(
    StoredWork work,
    StoredDesign design,
    String label,
    StoredSource source,
    @Nullable String out,
    @Nullable StoredLedger ledger,
    @Nullable BigDecimal maxUsd,
    @Nullable Map<String, BigDecimal> maxOtherCurrencies,
    List<String> notes) {

  /** What runs, and where. */
  public record StoredWork(
      List<StoredArm> arms,
      List<StoredWorkload> workloads,
      @Nullable String suite,
      boolean warm,
      @Nullable Duration timeout,
      @Nullable String repo,
      int accountLimit) {}

  /** How the number of rounds is chosen. */
  public record StoredDesign(
      boolean sequential,
      int repeats,
      String baseline,
      @Nullable String metric,
      double margin,
      long seed) {
    public static StoredDesign of(Design design) {
      return new StoredDesign(
          design.sequential(),
          design.repeats(),
          design.baseline(),
          design.metric(),
          design.margin(),
          design.seed());
    }

    public Design toDesign() {
      return new Design(sequential, repeats, baseline, metric, margin, seed);
    }
  }

  /** Which tool measures which code. */
  public record StoredSource(String tool, String version, String repo, String baseCommit) {
    public static StoredSource of(Results.Source source) {
      return new StoredSource(source.tool(), source.version(), source.repo(), source.baseCommit());
    }

    public Results.Source toSource() {
      return new Results.Source(tool, version, repo, baseCommit);
    }
  }

  /** The ledger that measurements are appended to. */
  public record StoredLedger(String store, Map<String, String> context) {}
}
