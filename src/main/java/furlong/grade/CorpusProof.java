package furlong.grade;

import furlong.suite.Suite;
import furlong.support.process.Environment;
import furlong.support.process.Progress;
import java.io.IOException;
import java.util.List;

/** Proves a suite's adversarial cases. */
final class CorpusProof {
  private CorpusProof() {}

  /** Empty lists choose every fixture and every case. */
  static ProofReport prove(
      Environment environment,
      Suite suite,
      List<String> fixtures,
      List<String> scenarios,
      CaseWorkspaces.Settings settings)
      throws IOException, InterruptedException {
    List<Case> cases = ScenarioCase.select(suite, fixtures, scenarios);
    try (CaseWorkspaces workspaces = new CaseWorkspaces(environment, settings);
        Progress progress = new Progress(environment, "corpus", cases.size())) {
      return new ProofReport(new Prover(workspaces).prove(cases, progress));
    }
  }
}
