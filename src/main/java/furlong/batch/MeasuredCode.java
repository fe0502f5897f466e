package furlong.batch;

import furlong.batch.plan.Cell;
import furlong.model.Results;
import furlong.suite.Suite;
import furlong.suite.Tree;
import furlong.support.input.Problems;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The commit and the fixtures that a batch measures. The journal notes them as they were when the
 * batch began, so that a resumed batch can tell if they changed.
 */
final class MeasuredCode {
  private static final String BASE_COMMIT = Batch.OWN_NOTE + "base-commit";
  private static final String TREE = Batch.OWN_NOTE + "tree/";

  private final Batch batch;
  private final Map<String, String> facts;

  private MeasuredCode(Batch batch, Map<String, String> facts) {
    this.batch = batch;
    this.facts = facts;
  }

  /** Refuses a fixture that has changed since the batch began, and an edit that does not apply. */
  static MeasuredCode of(Batch batch, Optional<String> baseCommit, Supplier<Suite> suite)
      throws IOException, InterruptedException {
    Map<String, String> facts = new LinkedHashMap<>();
    baseCommit.ifPresent(commit -> facts.put(BASE_COMMIT, commit));
    Problems problems = new Problems();
    for (Cell cell : batch.plan().work().task().cells()) {
      Tree base = suite.get().tree(cell.fixture());
      String digest = facts.computeIfAbsent(TREE + cell.fixtureName(), name -> base.digest());
      if (!batch.get(TREE + cell.fixtureName()).orElse(digest).equals(digest)) {
        problems.add(
            "fixture \""
                + cell.fixtureName()
                + "\" has changed since batch "
                + batch.id()
                + " began, so its rounds would not compare; undo the change, or start a new batch");
      }
      problems.check(() -> base.apply(cell.scenario().edits()));
    }
    problems.throwIfAny();
    return new MeasuredCode(batch, facts);
  }

  void note() throws IOException {
    for (Map.Entry<String, String> fact : facts.entrySet()) {
      if (batch.get(fact.getKey()).isEmpty()) {
        batch.put(fact.getKey(), fact.getValue());
      }
    }
  }

  /** The plan's source, at the commit that a driver found if one did. */
  static Results.Source source(Batch batch) {
    Results.Source planned = batch.plan().source();
    return new Results.Source(
        planned.tool(),
        planned.version(),
        planned.repo(),
        batch.get(BASE_COMMIT).orElse(planned.baseCommit()));
  }
}
