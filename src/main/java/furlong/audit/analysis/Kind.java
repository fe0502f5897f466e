package furlong.audit.analysis;

import java.util.List;
import java.util.Optional;

/**
 * A kind of action.
 *
 * @param name as in the JSON and the manual
 * @param risk what a reviewer of such a change should know
 */
record Kind(String name, ActionFinder finder, List<Need> needs, String risk) {
  /** Where two would edit the same value, the earlier one gets it. */
  static final List<Kind> ALL =
      List.of(
          of(
              "runner",
              new RacedRunners(),
              "Another image may lack a tool, and caches start empty.",
              Need.RACES),
          of(
              "uncached",
              new Uncached(),
              "A stale cache can hide a fault, and the repository's caches share one quota.",
              Need.FILES,
              Need.STEPS),
          of(
              "rounding",
              new RoundedUpJobs(),
              "A slim runner has one vCPU, few tools and a limit of 15 minutes."),
          of(
              "duplicate",
              new DuplicateRuns(),
              "A topic branch is tested only once it has a pull request.",
              Need.PULL_REQUESTS),
          of(
              "superseded",
              new SupersededRuns(),
              "Only the newest push to a pull request gets a result.",
              Need.PULL_REQUESTS),
          of("hung", new HungJobs(), "A job that grows will one day reach the limit."),
          of("flaky", new FlakyJobs(), "A test that fails now and then may show a real fault."),
          of(
              "always_failing",
              new AlwaysFailingRuns(),
              "A job that is switched off checks nothing.",
              Need.SCHEDULES),
          of(
              "needless_wait",
              new NeedlessWaits(),
              "The job now runs even where the other fails, and anything that they share outside the workflow may not be ready.",
              Need.FILES,
              Need.PUSHES),
          of(
              "long_pole",
              new LongPoles(),
              "Each part pays the set-up, and tests that depend on their order may fail. A merge must require every part.",
              Need.PUSHES),
          of(
              "too_many_jobs",
              new TooManyJobs(),
              "Each job takes longer, and the merged ones no longer report as checks."),
          of(
              "repeated",
              new RepeatedSteps(),
              "The jobs that take a result must wait for the one that makes it.",
              Need.FILES,
              Need.STEPS),
          of(
              "serial",
              new SerialSteps(),
              "Tests that share files, ports or a database may fail side by side.",
              Need.FILES,
              Need.STEPS),
          of(
              "fail_fast",
              new FailFast(),
              "A red pull request shows only its first failure.",
              Need.PULL_REQUESTS,
              Need.FILES),
          of(
              "cheap_first",
              new CheapFirst(),
              "A job that is skipped passes as a required check, so the quick check must be required itself.",
              Need.PULL_REQUESTS),
          of(
              "legs",
              new DearLegs(),
              "A fault that only this leg shows is found after the merge.",
              Need.PULL_REQUESTS,
              Need.FILES),
          of(
              "unchanged",
              new UnchangedInputs(),
              "A run may depend on more than the files that changed, such as new releases of its dependencies."),
          of(
              "queue",
              new LongQueues(),
              "More runners cost money even while they are idle.",
              Need.PUSHES,
              Need.QUEUES),
          of(
              "red",
              new RedDefaultBranch(),
              "A test that is retried or skipped may hide a real fault.",
              Need.DEFAULT_BRANCH),
          of(
              "slowdown",
              new Slowdowns(),
              "The added time may be that of tests which are wanted.",
              Need.DEFAULT_BRANCH));

  private static Kind of(String name, ActionFinder finder, String risk, Need... needs) {
    return new Kind(name, finder, List.of(needs), risk);
  }

  /** Why it cannot be looked for; empty if it can. */
  Optional<String> whyNotChecked(AuditScope scope) {
    return needs.stream().filter(need -> !need.isMet(scope)).map(need -> need.lack).findFirst();
  }
}
