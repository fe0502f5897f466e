package furlong.race.copy;

import furlong.workflow.JobGraph;
import furlong.workflow.JobName;
import furlong.workflow.Leg;
import furlong.workflow.Requirements;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Takes out the jobs and legs that download an artifact which only a removed leg would upload. */
final class LostArtifacts {
  private LostArtifacts() {}

  /**
   * The copies without them. An action can upload unseen, so an artifact counts as lost only if the
   * original workflow has a step that uploads it.
   */
  static JobTree without(
      JobTree copies, JobGraph graph, Supplier<JobGraph> original, Survey survey) {
    JobTree tree = copies;
    for (Map.Entry<String, List<Leg>> job : KeptLegs.byJob(graph).entrySet()) {
      String id = job.getKey();
      List<Leg> lacking = job.getValue().stream().filter(LostArtifacts::lacksOne).toList();
      if (lacking.isEmpty()
          || KeptLegs.byJob(original.get()).getOrDefault(id, lacking).stream()
              .anyMatch(LostArtifacts::lacksOne)) {
        continue;
      }
      String why =
          Requirements.missingArtifacts(lacking.get(0)).get(0).what().replace(JobName.ANY, "*")
              + " in the race";
      Set<String> names =
          lacking.stream().map(Leg::name).collect(Collectors.toCollection(TreeSet::new));
      Optional<JobTree> fewerLegs = FailedLegs.without(tree, id, names);
      if (fewerLegs.isPresent()) {
        tree = fewerLegs.get();
        survey.note(
            id,
            "Job "
                + id
                + " runs without "
                + String.join(" and ", names)
                + ": the first "
                + why
                + ".");
      } else {
        survey.leftOut.put(id, new LeftOut(LeftOut.Kind.BYPASSED, why));
      }
    }
    return tree;
  }

  private static boolean lacksOne(Leg leg) {
    return !Requirements.missingArtifacts(leg).isEmpty();
  }
}
