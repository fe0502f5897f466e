package furlong.cli;

import furlong.corpus.Case;
import furlong.corpus.CaseWorkspaces;
import furlong.corpus.Proof;
import furlong.corpus.Prover;
import furlong.report.ProofReport;
import furlong.suite.Suite;
import furlong.support.process.Environment;
import furlong.support.process.Progress;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "corpus",
    description = "Prove on the real toolchains that each adversarial case does what it claims.",
    footerHeading = "%nExamples:%n",
    footer = {"  furlong corpus", "  furlong corpus --fixture adv-go --scenario go_mod,leaf_pass"})
final class CorpusCommand implements Action {
  @Mixin private SuiteOption suiteOption = new SuiteOption();
  @Mixin private CaseOptions options = new CaseOptions();
  @Mixin private ReportOptions report = new ReportOptions();

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    report.check(environment);
    Suite suite = suiteOption.load(environment);
    List<Case> cases = Case.select(suite, options.fixtures, options.scenarios);
    try (CaseWorkspaces workshop = new CaseWorkspaces(environment, suite, options.settings())) {
      List<Proof> proofs;
      try (Progress progress = new Progress(environment, "corpus", cases.size())) {
        proofs = new Prover(workshop).prove(cases, progress);
      }
      options.output(report).write(new ProofReport(proofs), environment);
      return proofs.stream().allMatch(Proof::holds) ? 0 : FAILED;
    }
  }
}
