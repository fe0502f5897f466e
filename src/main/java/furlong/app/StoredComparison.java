package furlong.app;

import furlong.analysis.comparison.Analysis;
import furlong.analysis.comparison.Question;
import furlong.model.Results;
import furlong.report.BundledNames;
import furlong.report.comparison.Publication;
import furlong.store.ledger.Ledger;
import furlong.store.ledger.LedgerResults;
import furlong.store.results.ResultFile;
import furlong.support.input.BadInputException;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A comparison of the arms in result files and a ledger.
 *
 * @param published whether to replace all that could identify the user
 */
public record StoredComparison(List<Path> files, @Nullable String store, boolean published) {
  /** The question's baseline is as the user typed it. */
  public Analysis answer(Question asked, Environment environment)
      throws IOException, InterruptedException {
    List<Results> batches = read(environment);
    String typed = asked.baseline();
    String baseline =
        typed == null ? null : BatchSettings.baselineAmong(typed, Analysis.arms(batches));
    if (published) {
      Publication publication = new Publication(BundledNames.of(environment));
      batches = batches.stream().map(publication::of).toList();
      baseline = baseline == null ? null : publication.arm(baseline);
    }
    return Analysis.of(
        batches,
        new Question(baseline, asked.metric(), asked.margin(), asked.replay(), asked.mostRounds()));
  }

  private List<Results> read(Environment environment) throws IOException, InterruptedException {
    List<Results> batches = new ArrayList<>();
    Problems problems = new Problems();
    for (Path file : files) {
      try {
        Results batch = ResultFile.read(environment.resolve(file), file.toString());
        if (batches.contains(batch)) {
          // Counted twice, the same rounds would pass for twice the evidence.
          environment
              .err()
              .println("furlong: " + file + " repeats an earlier file, and counts once");
        } else {
          batches.add(batch);
        }
      } catch (BadInputException | IOException e) {
        problems.add(Errors.describe(e));
      }
    }
    problems.throwIfAny();
    if (store != null) {
      batches.addAll(readLedger(environment, store));
    }
    return batches;
  }

  private static List<Results> readLedger(Environment environment, String store)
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
