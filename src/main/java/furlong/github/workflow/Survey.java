package furlong.github.workflow;

import java.util.List;

/** A workflow's jobs as the race's push would run them. */
public record Survey(WorkflowFile file, List<SurveyedJob> jobs) {
  /** Every job, those of called workflows too, each after its caller. */
  public List<SurveyedJob> all() {
    return jobs.stream().flatMap(SurveyedJob::withInner).toList();
  }
}
