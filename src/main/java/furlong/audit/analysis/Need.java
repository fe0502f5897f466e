package furlong.audit.analysis;

import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;

/**
 * What a kind of action must have to look at. Without it, the audit says that it has not checked.
 */
enum Need {
  PULL_REQUESTS("the history has no pull requests"),
  PUSHES("the history has too few pushes to tell what decides the wait"),
  SCHEDULES("the history has no scheduled runs"),
  DEFAULT_BRANCH("the history has no runs of the default branch"),
  FILES("no workflow file was read"),
  STEPS("the history has no steps"),
  QUEUES("the history does not say when its jobs were queued"),
  RACES("there has been no race");

  final String lack;

  Need(String lack) {
    this.lack = lack;
  }

  boolean isMet(AuditScope scope) {
    History history = scope.history();
    return switch (this) {
      case PULL_REQUESTS -> history.runs().anyMatch(run -> run.isOn("pull_request"));
      case PUSHES -> scope.usualWait().isPresent();
      case SCHEDULES -> history.runs().anyMatch(run -> run.isOn("schedule"));
      case DEFAULT_BRANCH -> history.runs().anyMatch(scope::isOnDefaultBranch);
      case FILES -> history.workflows().stream().anyMatch(workflow -> !workflow.isInferred());
      case STEPS -> history.series().anyMatch(JobSeries::hasSteps);
      case QUEUES -> history.jobs().anyMatch(job -> job.queueSeconds() > 0);
      case RACES -> history.series().anyMatch(series -> !scope.races().arms(series).isEmpty());
    };
  }
}
