package furlong.race;

import static java.util.Objects.requireNonNullElse;

import furlong.batch.Batch;
import furlong.batch.BatchRunner;
import furlong.batch.BatchSettings;
import furlong.batch.Spending;
import furlong.batch.plan.Plan;
import furlong.batch.plan.UserWorkflow;
import furlong.batch.plan.Work;
import furlong.github.GitHubRepository;
import furlong.ledger.Ledger;
import furlong.model.Measurement;
import furlong.output.Format;
import furlong.suite.Arms;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Progress;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A race of the user's own workflow, from its plan to its results. */
final class WorkflowRace {
  private final String id;
  private final Plan plan;
  private final BatchSettings settings;
  private final RacePlanReport report;

  private WorkflowRace(String id, Plan plan, BatchSettings settings, RacePlanReport report) {
    this.id = id;
    this.plan = plan;
    this.settings = settings;
    this.report = report;
  }

  /**
   * Makes the copies and shows the plan. It changes nothing.
   *
   * @param ledger the imported history
   * @param results the new result file; absent for one in the state directory
   */
  static WorkflowRace plan(
      RaceRequest asked,
      Arms known,
      BatchSettings settings,
      Ledger ledger,
      @Nullable Path results,
      Environment environment)
      throws IOException, InterruptedException {
    String id = Batch.newId(environment);
    RaceRequest request = asked.in(repository(asked, settings, environment));
    Race race = Race.prepare(id, request, known, settings.dryRun(), environment);
    RaceEstimator history = race.history(ledger);
    UserWorkflow workload = race.workload(history);
    Work work =
        new Work(
            race.arms(),
            workload,
            null,
            true,
            settings.timeout(),
            request.repository(),
            Work.DEFAULT_ACCOUNT_LIMIT);
    Spending.checkLimit(work, settings.maxCost());
    Plan plan =
        new Plan(
            work,
            settings.design(race.arms()),
            "race " + workload.name(),
            BatchRunner.source(
                requireNonNullElse(request.repository(), Measurement.UNKNOWN), workload.commit()),
            results == null ? null : environment.resolve(results).normalize().toString(),
            null,
            settings.maxCost(),
            race.description().notes().stream()
                .map(note -> Secrets.redact(note, environment))
                .toList());
    RacePlanReport report =
        new RacePlanReport(race, workload, plan, race.cost(history, plan.attemptsPerArm()));
    try (Progress lines = new Progress(environment, "", 0, 0, false)) {
      lines.say(report.text());
    }
    return new WorkflowRace(id, plan, settings, report);
  }

  /** What a dry run prints. */
  String copies(Format format, Environment environment) {
    // A workflow has keys such as id-token, so only known secrets are masked, and none by its name.
    return Secrets.of(environment).conceal(format == Format.JSON ? report.json() : report.yaml());
  }

  /** Asks for consent, and runs the rounds. */
  Optional<BatchRunner.Ended> run(Environment environment)
      throws IOException, InterruptedException {
    BatchRunner.Consent consent =
        () ->
            Spending.confirm(
                "This pushes to " + plan.work().repo() + " and starts paid runs.", environment);
    return BatchRunner.start(
        id, plan, settings, null, RaceDrivers.all(environment), consent, environment);
  }

  private static @Nullable String repository(
      RaceRequest asked, BatchSettings settings, Environment environment)
      throws IOException, InterruptedException {
    String name =
        asked.repository() != null
            ? asked.repository()
            : GitHubRepository.nameOf(environment, environment.directory()).orElse(null);
    if (name == null && !settings.dryRun()) {
      throw new BadInputException(
          "this checkout has no remote on GitHub; name the repository with --repo OWNER/NAME");
    }
    return name == null || settings.dryRun()
        ? name
        : GitHubRepository.currentName(environment, name);
  }
}
