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
 * @param runners today's, one for each leg that stays
 * @param foreign those of its legs for another operating system
 * @param computed whether only the run can tell how many legs it has
 * @param mayBeForeign whether legs for another system could not be removed, and so may run
 * @param secrets the repository's that it reads, passed or not
 * @param droppedSteps each in words, with its place
 * @param ships whether it is there to publish or deploy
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
    boolean ships) {}
