package furlong.replay;

import furlong.history.analysis.PastWorkflow;
import furlong.workflow.JobName;
import furlong.workflow.Leg;
import furlong.workflow.Step;
import furlong.workflow.WorkflowFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What a replay had to estimate, and what it could not. Each is a sentence that begins with a
 * place.
 */
final class Notes {
  private final Map<Object, String> estimated = new LinkedHashMap<>();
  private final Map<Object, String> assumed = new LinkedHashMap<>();
  private final Map<Object, String> unknown = new LinkedHashMap<>();

  /**
   * Notes a time that has a range. The subject keeps the sentence from being made for every run.
   */
  void estimate(Object subject, Supplier<String> sentence) {
    estimated.computeIfAbsent(subject, unseen -> sentence.get());
  }

  /** Notes something that changed and keeps its recorded time. */
  void assume(Object subject, Supplier<String> sentence) {
    assumed.computeIfAbsent(subject, unseen -> sentence.get());
  }

  /** Notes what is in no figure. */
  void unknown(Object subject, Supplier<String> sentence) {
    unknown.computeIfAbsent(subject, unseen -> sentence.get());
  }

  List<String> estimates() {
    return estimated.values().stream().distinct().toList();
  }

  List<String> assumptions() {
    return assumed.values().stream().distinct().toList();
  }

  List<String> unknowns() {
    return unknown.values().stream().distinct().toList();
  }

  static String file(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Such as {@code ci.yml: test (17)}, with a star for what only the run can tell. */
  static String of(Leg leg) {
    WorkflowFile file = leg.job().graph().file();
    return (file.path().startsWith(PastWorkflow.INFERRED) ? file.name() : file(file.path()))
        + ": "
        + leg.name().replace(JobName.ANY, "*");
  }

  static String of(Step step) {
    return '"' + step.name().replace(JobName.ANY, "*") + '"';
  }
}
