package furlong.github.workflow;

import furlong.github.workflow.yaml.Yaml;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job, with what a race must know of it.
 *
 * @param id unique in the race: {@code caller/job} for a job of a called workflow
 * @param needs by such ids
 * @param hazards why it might deploy, publish or disturb
 * @param skipped whether its {@code if} is certainly false on the race's push
 * @param runners one for each leg
 * @param called the local workflow that it calls
 */
public record SurveyedJob(
    String id,
    Yaml body,
    List<String> needs,
    List<String> hazards,
    boolean skipped,
    List<RunsOn> runners,
    @Nullable Survey called) {
  /** Its id within its own file. */
  String key() {
    return id.substring(id.lastIndexOf('/') + 1);
  }

  List<SurveyedJob> inner() {
    return called == null ? List.of() : called.jobs();
  }

  /** This job, and all that it calls. */
  Stream<SurveyedJob> withInner() {
    return Stream.concat(Stream.of(this), inner().stream().flatMap(SurveyedJob::withInner));
  }

  public boolean callsRemote() {
    return called == null && body.has("uses");
  }
}
