package furlong.race.copy;

import furlong.workflow.JobRole;
import furlong.workflow.RunsOn;
import java.util.List;
import java.util.Set;

/**
 * What a race must know of a job that takes a runner, or that calls a workflow that was not read.
 *
 * @param id unique in the race: {@code caller/job} for a job of a called workflow
 * @param names as {@link furlong.workflow.RacedJob} has them
 * @param runners the runner that each of its remaining legs has today
 * @param foreign the runners of its legs for another operating system
 * @param computed whether only the run can tell how many legs it has
 * @param mayBeForeign whether legs for another system could not be removed, and so may run
 * @param secrets the repository's secrets that it reads, passed or not
 * @param droppedSteps each in words, with its place
 * @param publishes whether it is there to publish or deploy
 */
public record SurveyedJob(
    String id,
    JobRole role,
    List<String> names,
    List<RunsOn> runners,
    List<RunsOn> foreign,
    boolean computed,
    boolean mayBeForeign,
    Set<String> secrets,
    List<String> droppedSteps,
    boolean publishes,
    Caches caches) {
  /**
   * What is known of a job's caches.
   *
   * @param withoutArchitecture the places of the keys that x64 and Arm runners would share
   * @param hiddenIn the remote actions whose caches, if they have any, keep their keys. There are
   *     none for a job that takes files over from another through a cache, since its first run must
   *     restore.
   * @param hashesLegFile whether a key hashes one of {@link CacheKeys#legFiles}
   */
  public record Caches(
      List<String> withoutArchitecture, List<String> hiddenIn, boolean hashesLegFile) {
    static final Caches NONE = new Caches(List.of(), List.of(), false);
  }
}
