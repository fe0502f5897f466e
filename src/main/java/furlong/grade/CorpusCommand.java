package furlong.grade;

import furlong.output.ReportOptions;
import furlong.suite.SuiteOption;
import furlong.support.command.Action;
import furlong.support.process.Environment;
import java.io.IOException;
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
    ProofReport proofs =
        CorpusProof.prove(
            environment,
            suiteOption.load(environment),
            options.fixtures,
            options.scenarios,
            options.settings());
    options.output(report).write(proofs, environment);
    return proofs.passed() ? 0 : FAILED;
  }
}
