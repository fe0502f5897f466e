package furlong.audit.analysis;

import furlong.workflow.Job;
import furlong.workflow.Step;
import furlong.workflow.StepKind;
import java.util.Optional;

/**
 * Whether files may pass between jobs. An action that Furlong does not know may upload or download.
 */
final class Artifacts {
  private Artifacts() {}

  static boolean mayPass(Job from, Job to) {
    return mayUse(from, "upload") && mayUse(to, "download");
  }

  /** The first job that waits for this one and downloads what it uploads. */
  static Optional<Job> consumerOf(Job job) {
    return job.graph().jobs().stream()
        .filter(
            other ->
                other.waitsFor(job)
                    && mayUse(job, "upload")
                    && mentions(other, "download-artifact"))
        .findFirst();
  }

  static boolean mentions(Job job, String word) {
    return job.runnerLegs().anyMatch(leg -> StepTexts.settings(leg).contains(word));
  }

  private static boolean mayUse(Job job, String verb) {
    return mentions(job, verb)
        || job.runnerLegs()
            .flatMap(leg -> leg.steps().stream())
            .flatMap(Step::leaves)
            .anyMatch(step -> step.yaml().has("uses") && step.kinds().contains(StepKind.OTHER));
  }
}
