package furlong.github.workflow;

import static java.util.Objects.requireNonNull;

import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which jobs the copies keep, and why the others are left out. */
public final class Selection {
  private static final String NOT_ASKED = "is not named by --job, nor needed by a job that is";

  private final Survey survey;
  private final Map<String, SurveyedJob> jobs = new LinkedHashMap<>();
  private final Set<String> named = new LinkedHashSet<>();
  private final Set<String> wanted = new HashSet<>();

  /** Why a job cannot start; empty if it can. */
  private final Map<String, String> obstacles = new HashMap<>();

  private final Set<String> visiting = new HashSet<>();

  /**
   * Refuses a selection that lacks a named job, or has nothing to measure.
   *
   * @param names the values of {@code --job}; with none, every harmless job is kept
   */
  public Selection(Survey survey, List<String> names) {
    this.survey = survey;
    survey.all().forEach(job -> jobs.put(job.id(), job));
    names.forEach(name -> named.add(resolve(name)));
    (names.isEmpty() ? jobs.keySet() : named).forEach(this::want);
    Problems problems = new Problems();
    for (String id : named) {
      if (!keeps(job(id))) {
        problems.add(survey.file().path(), "cannot race " + id + ", since it " + reason(job(id)));
      }
    }
    if (!problems.isEmpty() || running().isEmpty()) {
      problems.add(
          survey.file().path(),
          problems.isEmpty() ? "no job is left to race" : "these jobs are in the way:");
      leftOut().forEach((id, why) -> problems.add("  " + id + " " + why));
      skipped()
          .forEach(
              id ->
                  problems.add(
                      "  "
                          + id
                          + " is skipped, since its if is false on a push to another branch"));
      problems.add(
          "A job that might deploy, publish or disturb runs only if you name it with --job and confirm.");
      problems.throwIfAny();
    }
  }

  public Survey survey() {
    return survey;
  }

  boolean keeps(SurveyedJob job) {
    return obstacle(job).isEmpty()
        && (job.called() == null || job.inner().stream().anyMatch(this::keeps));
  }

  /** Whether it is kept with all that it calls, so that others can rely on it. */
  boolean keepsWhole(SurveyedJob job) {
    return job.withInner().allMatch(this::keeps);
  }

  /** Naming a job of a called workflow names its caller too, but not the other way round. */
  boolean isNamed(SurveyedJob job) {
    return job.withInner().anyMatch(each -> named.contains(each.id()));
  }

  public List<SurveyedJob> kept() {
    return jobs.values().stream().filter(this::keeps).toList();
  }

  /** The kept jobs that take a runner, unless something that only the run knows skips them. */
  public List<SurveyedJob> running() {
    return kept().stream().filter(job -> job.called() == null && !isSkipped(job)).toList();
  }

  public List<String> skipped() {
    return kept().stream().filter(SurveyedJob::skipped).map(SurveyedJob::id).toList();
  }

  /** The reasons by id, for the jobs that were wanted. */
  public Map<String, String> leftOut() {
    Map<String, String> reasons = new LinkedHashMap<>();
    jobs.values().stream()
        .filter(job -> wanted.contains(job.id()) && !keeps(job))
        .forEach(job -> reasons.put(job.id(), reason(job)));
    return reasons;
  }

  private boolean isSkipped(SurveyedJob job) {
    return job.skipped() || caller(job).filter(this::isSkipped).isPresent();
  }

  private String reason(SurveyedJob job) {
    String obstacle = obstacle(job);
    return obstacle.isEmpty() ? "calls only jobs that are left out" : obstacle;
  }

  private String obstacle(SurveyedJob job) {
    String known = obstacles.get(job.id());
    if (known != null) {
      return known;
    }
    if (!visiting.add(job.id())) {
      throw new BadInputException(
          survey.file().path()
              + ": job "
              + job.id()
              + " needs itself, through other jobs or directly; break the loop");
    }
    List<String> reasons = new ArrayList<>(isNamed(job) ? List.of() : job.hazards());
    caller(job)
        .filter(caller -> !obstacle(caller).isEmpty())
        .ifPresent(caller -> reasons.add("is called by " + caller.id() + ", which is left out"));
    for (String need : job.needs()) {
      if (!keepsWhole(job(need))) {
        reasons.add("needs " + need + ", which is left out" + (keeps(job(need)) ? " in part" : ""));
      }
    }
    String obstacle = wanted.contains(job.id()) ? String.join("; ", reasons) : NOT_ASKED;
    obstacles.put(job.id(), obstacle);
    return obstacle;
  }

  /** Wants a job with all that it calls, and what any of its callers needs. */
  private void want(String id) {
    Deque<String> open = new ArrayDeque<>(List.of(id));
    Set<String> seen = new HashSet<>();
    while (!open.isEmpty()) {
      SurveyedJob whole = job(open.removeFirst());
      whole.withInner().forEach(job -> wanted.add(job.id()));
      for (Optional<SurveyedJob> job = Optional.of(whole);
          job.isPresent();
          job = caller(job.get())) {
        wanted.add(job.get().id());
        job.get().needs().stream().filter(seen::add).forEach(open::add);
      }
    }
  }

  /** A job's id, or else the name that GitHub shows for it. */
  private String resolve(String name) {
    List<String> byName =
        jobs.values().stream()
            .filter(job -> job.body().get("name").text().equalsIgnoreCase(name))
            .map(SurveyedJob::id)
            .toList();
    return jobs.keySet().stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .or(() -> byName.size() == 1 ? Optional.of(byName.get(0)) : Optional.empty())
        .orElseThrow(
            () ->
                new BadInputException(
                    survey.file().path() + ": " + Names.unknown("job", name, jobs.keySet())));
  }

  private Optional<SurveyedJob> caller(SurveyedJob job) {
    int slash = job.id().lastIndexOf('/');
    return slash < 0 ? Optional.empty() : Optional.of(job(job.id().substring(0, slash)));
  }

  private SurveyedJob job(String id) {
    return requireNonNull(jobs.get(id));
  }
}
