package furlong.grade;

import furlong.output.ReportOptions;
import furlong.suite.Suite;
import furlong.suite.SuiteOption;
import furlong.support.command.Action;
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
public final class CorpusCommand implements Action {
  @Mixin private SuiteOption suiteOption = new SuiteOption();
  @Mixin private CaseOptions options = new CaseOptions();
  @Mixin private ReportOptions report = new ReportOptions();

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    report.check(environment);
    Suite suite = suiteOption.load(environment);
    CaseWorkspaces.Settings settings = options.settings();
    List<Case> cases = ScenarioCase.select(suite, options.fixtures, options.scenarios);
    ProofReport proofs;
    try (CaseWorkspaces workspaces = new CaseWorkspaces(environment, settings);
        Progress progress = new Progress(environment, "corpus", cases.size())) {
      proofs = new ProofReport(new Prover(workspaces).prove(cases, progress));
    }
    options.output(report).write(proofs, environment);
    return proofs.passed() ? 0 : FAILED;
  }
}
