package furlong.cli;

import static java.util.Objects.requireNonNullElse;

import furlong.corpus.CaseWorkspaces;
import furlong.report.Format;
import furlong.support.input.BadInputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose adversarial cases and say how to run them. */
final class CaseOptions {
  /** Test runners start workers of their own, so past this more cases at once only cost memory. */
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
      description = "Cases at a time. Default: one for each CPU, up to 8.")
  private @Nullable Integer jobs;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "The limit for each command. Default: 600.")
  private String timeout = "600";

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
    Matcher limit = Pattern.compile("([1-9][0-9]{0,6})([smh]?)").matcher(timeout);
    if (!limit.matches()) {
      throw new BadInputException(
          "--timeout is \"" + timeout + "\"; give seconds, such as 90, or a time such as 15m");
    }
    Duration each =
        Duration.parse("PT" + limit.group(1) + (limit.group(2).isEmpty() ? "s" : limit.group(2)));
    int processors = Math.min(MOST_DEFAULT_JOBS, Runtime.getRuntime().availableProcessors());
    return new CaseWorkspaces.Settings(
        requireNonNullElse(jobs, plain ? 1 : processors), each, !plain, keep);
  }

  ReportOptions output(ReportOptions report) {
    return json ? report.as(Format.JSON) : report;
  }
}
