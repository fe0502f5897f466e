package furlong.workflow;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A job of a raced workflow.
 *
 * @param id {@code caller/job} for a job of a called workflow
 * @param names what GitHub calls its legs, with {@link JobName#ANY} for what only the run can tell
 * @param main whether it is the work that the race is for: the tests, or else the build
 * @param withheldSecrets those that it reads, and finds empty
 * @param legsUnknown whether the run itself makes its matrix
 * @param plumbing whether it only directs other jobs or gathers their results
 * @param hidesCaches whether it may use a cache whose key the copies could not make their own
 */
public record RacedJob(
    String id,
    List<String> names,
    boolean main,
    List<String> withheldSecrets,
    boolean legsUnknown,
    boolean plumbing,
    boolean hidesCaches) {

  /** The job that a run lists under this name. Of several, it is the one that spells most of it. */
  public static Optional<RacedJob> named(List<RacedJob> jobs, String shown) {
    return jobs.stream()
        .flatMap(job -> job.names.stream().map(name -> Map.entry(job, JobName.fit(name, shown))))
        .filter(fit -> fit.getValue() >= 0)
        .max(Comparator.comparing(Map.Entry::getValue))
        .map(Map.Entry::getKey);
  }
}
