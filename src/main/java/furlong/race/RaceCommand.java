package furlong.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.batch.BatchOptions;
import furlong.batch.BatchRunner;
import furlong.batch.BatchSettings;
import furlong.ledger.StoreOption;
import furlong.output.ReportOptions;
import furlong.suite.Arms;
import furlong.suite.SuiteOption;
import furlong.support.command.Action;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Races the user's own workflow. */
@Command(
    name = "race",
    sortOptions = false,
    description = {
      "Run your own workflow on each runner, at one commit, and compare time and cost.",
      "It races what a pull request runs, on throwaway branches, read-only, with no secrets, and never publishes. Default: --repeats auto."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong race ci.yml --arms ubuntu-24.04-arm --dry-run",
      "  furlong race ci.yml --arms today,depot-ubuntu-24.04 --job test",
      "  furlong race ci.yml --patch add-cache.patch"
    })
public final class RaceCommand implements Action {
  /** As long as GitHub lets one hosted job run. */
  private static final Duration RUN_TIMEOUT = Duration.ofHours(6);

  @Parameters(paramLabel = "WORKFLOW", description = "Its path, its file's name or its name.")
  private String workflow = "";

  @Option(
      names = {"--arms", "--arm"},
      split = ",",
      paramLabel = "ARM",
      description =
          "Runner labels, github arms of arms.toml, or today: each job where it is now. The first is the baseline; one alone races today.")
  private List<String> armNames = new ArrayList<>();

  @Option(
      names = {"--job", "--jobs"},
      split = ",",
      paramLabel = "JOB",
      description = "Race only these jobs and those they need.")
  private List<String> jobs = new ArrayList<>();

  @Option(
      names = "--secret",
      split = ",",
      paramLabel = "NAME",
      description =
          "Pass this secret of the repository to the jobs that read it. All others are empty.")
  private Set<String> secrets = new LinkedHashSet<>();

  @Option(
      names = "--input",
      paramLabel = "NAME=VALUE",
      description = "An input of a workflow that starts by hand or by a call.")
  private Map<String, String> inputs = new LinkedHashMap<>();

  @Option(
      names = "--price",
      paramLabel = "LABEL=USD_PER_MINUTE",
      description = "The price of a runner label of your own.")
  private List<String> prices = new ArrayList<>();

  @Option(
      names = "--ref",
      paramLabel = "REF",
      description = "The branch, tag or commit, which must be on GitHub. Default: HEAD.")
  private String ref = "HEAD";

  @Option(
      names = "--edit",
      paramLabel = "CMD",
      description =
          "Race a change: CMD runs in a temporary copy of the commit, and its result is the other arm.")
  private @Nullable String edit;

  @Option(
      names = "--patch",
      paramLabel = "FILE",
      description =
          "Race a diff. The next audit takes the result, if the diff came from audit --patch.")
  private @Nullable Path patch;

  @Option(
      names = "--repo",
      paramLabel = "OWNER/NAME",
      description = "Where to run it. Default: the checkout's origin.")
  private @Nullable String repo;

  @Option(
      names = "--keep-permissions",
      description = "Let the jobs named by --job keep their permissions and their environment.")
  private boolean keepPermissions;

  @Option(
      names = "--app-token",
      description =
          "The token is a GitHub App's own, not an Actions GITHUB_TOKEN, which looks the same.")
  private boolean appToken;

  @Option(
      names = "--results",
      paramLabel = "FILE",
      description = "The new result file, for compare. Default: one in the state directory.")
  private @Nullable Path results;

  @Mixin private BatchOptions options;
  @Mixin private ReportOptions report;
  @Mixin private SuiteOption suite;
  @Mixin private StoreOption store;

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    report.check(environment);
    BatchSettings settings = options.settings("auto", RUN_TIMEOUT);
    RaceRequest request =
        new RaceRequest(
            workflow,
            ref,
            jobs.stream().map(String::strip).toList(),
            armNames,
            repo,
            RacedChange.of(edit, patch, environment).orElse(null),
            secrets,
            inputs,
            keepPermissions,
            appToken);
    Arms known = Arms.forOwnCi(suite.directory(), prices, environment);
    WorkflowRace race =
        WorkflowRace.plan(
            request, known, settings, store.toRead(environment), results, environment);
    if (settings.dryRun()) {
      if (environment.streams().terminal().out() && report.isDefault()) {
        environment
            .err()
            .println("To see the copies, add --out FILE, or pipe this command into a pager.");
      } else {
        report.write(race.copies(report.format(), environment).getBytes(UTF_8), environment);
      }
      return 0;
    }
    return BatchRunner.conclude(race.run(environment), report, environment);
  }
}
