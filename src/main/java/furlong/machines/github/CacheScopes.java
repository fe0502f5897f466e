package furlong.machines.github;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.Notes;
import furlong.batch.plan.Cell;
import furlong.github.GitHubRepository;
import furlong.github.Run;
import furlong.machines.scaffold.SuiteWorkflow;
import furlong.model.Arm;
import furlong.model.Outcome;
import furlong.suite.Fixture;
import furlong.suite.Scenario;
import furlong.suite.Tree;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Decides which cache a measured run may see: a warm-up's, or none but its own.
 *
 * <p>Most setup actions save whenever they miss, and some vendors' caches ignore branches. So a run
 * that would miss gets a key that no other run has. A branch for each round covers the miss that
 * cannot be foreseen, as after an eviction.
 */
final class CacheScopes {
  static final String SHARED = "shared";

  private static final String NOTE = "github/warm/";

  /**
   * A warm-up's cache is trusted for this long, because GitHub evicts a cache that has been idle
   * for seven days.
   */
  private static final Duration KEPT = Duration.ofDays(6);

  private final BatchContext context;
  private final Notes notes;
  private final List<Arm> arms;

  CacheScopes(BatchContext context) {
    this.context = context;
    this.notes = context.notes();
    this.arms =
        context.work().arms().stream().filter(arm -> arm.machine().runsOn().isPresent()).toList();
  }

  void warmed(Arm arm, String fixture) throws IOException {
    notes.put(note(arm, fixture), "");
  }

  /** Takes up the warm-ups that earlier batches ran on this commit. */
  void adoptEarlier(
      GitHubRepository repository, String branch, String commit, List<Fixture> fixtures)
      throws IOException, InterruptedException {
    if (context.work().warm() || fixtures.stream().noneMatch(SuiteWorkflow::hasCaches)) {
      return;
    }
    String since = ">=" + repository.now().minus(KEPT).truncatedTo(ChronoUnit.SECONDS);
    Map<String, String> filters =
        Map.of("branch", branch, "head_sha", commit, "status", "success", "created", since);
    List<Run> runs = new ArrayList<>(repository.actions().runs(null, filters).rest());
    repository.actions().latestRuns(null).stream()
        .filter(run -> branch.equals(run.branch()) && commit.equals(run.headSha()))
        .filter(run -> run.outcome() == Outcome.SUCCESS)
        .forEach(runs::add);
    for (Fixture fixture : fixtures) {
      String title = fixture.name() + " / " + Scenario.BASELINE + " / ";
      for (Arm arm : arms) {
        if (runs.stream()
            .anyMatch(
                run ->
                    run.path().equals(SuiteWorkflow.path(arm)) && run.title().startsWith(title))) {
          warmed(arm, fixture.name());
        }
      }
    }
  }

  /** The workflow's {@code cache_scope} for an attempt whose scenario makes these changes. */
  String scope(Attempt attempt, Cell cell, Tree.Changes changes) throws IOException {
    Fixture fixture = cell.fixture();
    if (attempt.isWarmUp() || !SuiteWorkflow.hasCaches(fixture) || !cell.scenario().usesCaches()) {
      return SHARED;
    }
    // A warm arm against a cold one would be no fair race, so either all arms use a warm cache
    // or none does.
    List<String> cold =
        arms.stream()
            .filter(
                arm -> !context.hasGivenUp(arm) && notes.get(note(arm, fixture.name())).isEmpty())
            .map(Arm::name)
            .toList();
    if (!cold.isEmpty()) {
      explain(fixture, cold);
      return attempt.key();
    }
    boolean missesKey =
        Stream.concat(changes.written().keySet().stream(), changes.deleted().stream())
            .map(path -> path.substring(path.lastIndexOf('/') + 1))
            .anyMatch(SuiteWorkflow.keyFiles(fixture.toolchain())::contains);
    return missesKey ? attempt.key() : SHARED;
  }

  private void explain(Fixture fixture, List<String> cold) throws IOException {
    context.caveat(
        "cold/" + fixture.name(),
        "Every GitHub run of "
            + fixture.name()
            + " starts with empty caches: "
            + (context.work().warm()
                ? "its warm-up failed on " + String.join(", ", cold) + "."
                : "not every runner has a recent warm-up of this commit. --warm runs one."));
  }

  private static String note(Arm arm, String fixture) {
    return NOTE + arm.name() + "/" + fixture;
  }
}
