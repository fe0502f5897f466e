package furlong.grade;

import static java.util.Objects.requireNonNullElse;

import furlong.output.Format;
import furlong.output.ReportOptions;
import furlong.support.input.BadInputException;
import furlong.support.time.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose adversarial cases and say how to run them. */
final class CaseOptions {
  /**
   * Test runners start workers of their own, so running more cases than this at once only costs
   * memory.
   */
  private static final int MOST_DEFAULT_JOBS = 8;

  @Option(
      names = "--fixture",
      split = ",",
      paramLabel = "NAME",
      description = "Only these fixtures.")
  List<String> fixtures = new ArrayList<>();

  @Option(names = "--scenario", split = ",", paramLabel = "NAME", description = "Only these cases.")
  List<String> scenarios = new ArrayList<>();

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description =
          "Cases at a time. Default: one for each CPU, up to 8. For grade --here, always one.")
  private @Nullable Integer jobs;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description =
          "The limit for each command. Default: 600, and for grade --here more for slow tests.")
  @Nullable String timeout;

  @Option(
      names = "--plain",
      description =
          "One case at a time, with the toolchains' own settings. Slower, with the same results.")
  private boolean plain;

  @Option(names = "--keep", description = "Keep each case's copy on disk, and say where.")
  private boolean keep;

  @Option(names = "--json", description = "The same as --format json.")
  private boolean json;

  CaseWorkspaces.Settings settings() {
    if (jobs != null && jobs < 1) {
      throw new BadInputException("--jobs is " + jobs + "; it must be at least 1");
    }
    int processors = Math.min(MOST_DEFAULT_JOBS, Runtime.getRuntime().availableProcessors());
    return new CaseWorkspaces.Settings(
        requireNonNullElse(jobs, plain ? 1 : processors),
        timeout == null ? null : limit(timeout),
        plain,
        keep);
  }

  private static Duration limit(String text) {
    return Durations.limit("--timeout", text.matches("\\d+") ? text + "s" : text);
  }

  ReportOptions output(ReportOptions report) {
    return json ? report.as(Format.JSON) : report;
  }
}
