package furlong.race.copy;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.workflow.JobName;
import furlong.workflow.Matrix;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Takes single legs out of a job's matrix, in copies that have already been made. */
public final class FailedLegs {
  private FailedLegs() {}

  /**
   * The copies without the legs that a run listed under these names. They are absent where the
   * names do not tell the legs apart, or the run itself makes the matrix.
   */
  public static Optional<Map<String, String>> without(
      Map<String, String> copies, String id, Set<String> shown) {
    return without(JobTree.read(WorkflowFile.RACE_COPY, copies), id, shown).map(JobTree::write);
  }

  static Optional<JobTree> without(JobTree tree, String id, Set<String> shown) {
    String key = id.substring(id.lastIndexOf('/') + 1);
    Yaml job = tree.all().getOrDefault(id, Yaml.Mapping.EMPTY);
    Legs legs = Legs.of(job, Scope.EMPTY, tree.path());
    List<JsonNode> kept =
        legs.all().stream()
            .filter(
                leg ->
                    shown.stream().noneMatch(name -> isNamed(name, key, job, legs.matrix(), leg)))
            .toList();
    if (Matrix.isComputed(legs.matrix())
        || kept.isEmpty()
        || kept.size() + shown.size() != legs.all().size()) {
      return Optional.empty();
    }
    Legs fewer = new Legs(legs.matrix(), legs.all(), kept, List.of());
    return Optional.of(tree.withJob(id, body -> fewer.writeInto(body, false, tree.path())));
  }

  /** The job may be in a called workflow, whose caller's name then comes first. */
  private static boolean isNamed(
      String shown, String key, Yaml job, JsonNode matrix, JsonNode leg) {
    return JobName.of(key, job, matrix, leg, Legs.in(Scope.EMPTY, leg)).stream()
        .flatMap(name -> Stream.of(name, JobName.ANY + JobName.CALLS + name))
        .anyMatch(name -> JobName.fit(name, shown) >= 0);
  }
}
