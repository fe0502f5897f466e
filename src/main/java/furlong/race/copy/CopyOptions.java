package furlong.race.copy;

import furlong.model.OperatingSystem;
import furlong.workflow.yaml.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one arm's copies are to be made.
 *
 * @param target absent to leave every job on its runner
 * @param targets those of all the race's arms that move jobs
 * @param racesToday whether another arm leaves every job on its runner
 * @param system jobs and legs for any other are removed; absent to keep them all
 * @param variables the arm's own
 * @param jobs the values of {@code --job}
 * @param keepPermissions whether those jobs keep their permissions and environments
 * @param secrets those that are passed, in upper case
 * @param inputs the values of {@code --input}
 */
public record CopyOptions(
    ProposedChange change,
    @Nullable Target target,
    List<Target> targets,
    boolean racesToday,
    @Nullable OperatingSystem system,
    Map<String, String> variables,
    List<String> jobs,
    boolean keepPermissions,
    Set<String> secrets,
    Map<String, String> inputs,
    CalledWorkflows.Remote remote) {

  /** Whether {@code --job} names this job, by its id or by the name that GitHub shows. */
  boolean names(String id, Yaml job) {
    return jobs.stream()
        .anyMatch(
            name -> name.equalsIgnoreCase(id) || name.equalsIgnoreCase(job.get("name").text()));
  }
}
