package furlong.run;

import furlong.batch.BatchRunner;
import furlong.compare.report.ComparisonReport;
import furlong.output.Format;
import furlong.output.ReportOptions;
import furlong.suite.SuiteLocation;
import furlong.support.command.Action;
import furlong.support.process.Environment;
import furlong.support.process.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A first, real race that needs nothing but the JDK. */
@Command(
    name = "demo",
    description =
        "Race the bundled sample project on two local arms, one of them without Java's JIT compiler.",
    footerHeading = "%nExamples:%n",
    footer = {"  furlong demo", "  furlong demo --out demo.json"})
public final class DemoCommand implements Action {
  private static final List<String> RUN =
      List.of(
          "--fixture",
          "sample",
          "--scenario",
          "leaf",
          "--arms",
          "local,local-no-jit",
          "--repeats",
          "auto",
          "--max-repeats",
          "8",
          "--label",
          "demo");

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The new result file. Default: one in the state directory.")
  private @Nullable Path out;

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(RUN);
    if (!SuiteLocation.choose(null, environment).bundled()) {
      arguments.addAll(0, List.of("--suite", SuiteLocation.BUNDLED));
    }
    if (out != null) {
      arguments.addAll(List.of("--out", out.toString()));
    }
    environment.err().println("This is: furlong run " + Words.join(arguments));
    BatchRunner.Ended ended =
        CommandLine.populateCommand(new RunCommand(), arguments.toArray(String[]::new))
            .race(environment.withOwnJavaFirst())
            .orElseThrow();
    ComparisonReport report = ended.report();
    new ReportOptions().write(report, environment);
    environment.out().flush();
    new ReportOptions(Format.HTML, ended.directory().resolve("report.html"))
        .write(report, environment);
    environment
        .err()
        .println("Next, see what an audit finds in a made-up CI history: furlong audit --example");
    return ended.code();
  }
}
