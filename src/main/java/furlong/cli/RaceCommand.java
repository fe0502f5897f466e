package furlong.cli;

import static java.util.Objects.requireNonNullElse;

import furlong.app.BatchRunner;
import furlong.app.BatchSettings;
import furlong.app.Spending;
import furlong.driver.github.race.Race;
import furlong.driver.github.race.RaceRequest;
import furlong.driver.github.race.RaceRunners;
import furlong.engine.Batch;
import furlong.engine.Plan;
import furlong.engine.UserWorkflow;
import furlong.engine.Work;
import furlong.github.api.GitHubRepository;
import furlong.model.Arm;
import furlong.model.Measurement;
import furlong.report.Format;
import furlong.suite.Arms;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Progress;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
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
      "It runs copies on throwaway branches, and leaves out jobs that might deploy or publish. Default: --repeats auto."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong race ci.yml --arms ubuntu-latest,ubuntu-24.04-arm --dry-run",
      "  furlong race ci.yml --arms ubuntu-latest,depot-ubuntu-24.04 --job test",
      "  furlong race ci.yml --edit 'git apply ~/add-cache.patch'"
    })
final class RaceCommand implements Action {
  /** As long as GitHub lets one hosted job run. */
  private static final Duration RUN_TIMEOUT = Duration.ofHours(6);

  @Parameters(paramLabel = "WORKFLOW", description = "Its path, its file's name or its name.")
  private String workflow = "";

  @Option(
      names = {"--arms", "--arm"},
      split = ",",
      paramLabel = "ARM",
      description = "Runner labels, or github arms of arms.toml. Put today's runner first.")
  private List<String> armNames = new ArrayList<>();

  @Option(
      names = {"--job", "--jobs"},
      split = ",",
      paramLabel = "JOB",
      description =
          "Race only these jobs and those they need. A named job runs even if it might deploy.")
  private List<String> jobs = new ArrayList<>();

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
      names = "--repo",
      paramLabel = "OWNER/NAME",
      description = "Where to run it. Default: the checkout's origin.")
  private @Nullable String repo;

  @Option(
      names = "--keep-permissions",
      description = "Let the jobs named by --job keep their write permissions.")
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

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    report.check(environment);
    BatchSettings settings = options.settings("auto", RUN_TIMEOUT);
    String id = Batch.newId(environment);
    RaceRequest request = request(id, environment);
    Race race = Race.prepare(request, environment);
    Plan plan = plan(race, request.repository(), settings, environment);
    try (Progress lines = new Progress(environment, "", 0, 0, false)) {
      lines.say(String.join("\n", race.plan()) + "\n" + Spending.describe(plan).stripTrailing());
    }
    if (settings.dryRun()) {
      String copies =
          report.format() == Format.JSON ? RaceCopies.json(race) : RaceCopies.yaml(race);
      environment.out().print(Secrets.redact(copies, environment));
      return 0;
    }
    BatchRunner.Consent consent =
        () ->
            Spending.confirm(
                "This pushes to " + request.repository() + " and starts paid runs.", environment);
    return report.conclude(
        BatchRunner.start(id, plan, settings, null, consent, environment), environment);
  }

  private RaceRequest request(String id, Environment environment)
      throws IOException, InterruptedException {
    Arms known = suite.arms(environment);
    List<Arm> arms = RaceRunners.named(armNames, known);
    if (edit == null && arms.isEmpty()) {
      throw new BadInputException(
          "nothing to compare; name runners, as in --arms ubuntu-latest,ubuntu-24.04-arm, or a change with --edit");
    }
    if (edit != null && arms.size() > 1) {
      throw new BadInputException(
          "--edit races a change instead of a runner; give --arms one runner for both sides, or none to keep today's");
    }
    List<String> named = jobs.stream().map(String::strip).toList();
    if (keepPermissions && named.isEmpty()) {
      throw new BadInputException("--keep-permissions is for the jobs that --job names; name them");
    }
    String repository =
        repo != null
            ? repo
            : GitHubRepository.nameOf(environment, environment.directory()).orElse(null);
    LocalDate today = LocalDate.ofInstant(environment.pacer().now(), ZoneOffset.UTC);
    return new RaceRequest(
        id,
        workflow,
        ref,
        named,
        arms,
        repository,
        edit,
        keepPermissions,
        appToken,
        label -> known.prices().runner(label, today));
  }

  private Plan plan(
      Race race, @Nullable String repository, BatchSettings settings, Environment environment) {
    if (repository == null && !settings.dryRun()) {
      throw new BadInputException(
          "this checkout has no remote on GitHub; name the repository with --repo OWNER/NAME");
    }
    UserWorkflow workload = race.workload();
    Work work =
        new Work(
            race.arms(),
            List.of(workload),
            null,
            true,
            settings.timeout(),
            repository,
            Work.DEFAULT_ACCOUNT_LIMIT);
    Spending.checkLimit(work, settings.maxUsd());
    return new Plan(
        work,
        settings.design(race.arms()),
        "race " + workload.name(),
        BatchRunner.source(requireNonNullElse(repository, Measurement.UNKNOWN), workload.commit()),
        results == null ? null : environment.resolve(results).normalize().toString(),
        null,
        settings.maxUsd(),
        race.notes().stream().map(note -> Secrets.redact(note, environment)).toList());
  }
}
