package furlong.audit.changes;

import static java.util.stream.Collectors.toSet;

import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastWorkflow;
import furlong.workflow.Job;
import furlong.workflow.JobGraph;
import furlong.workflow.Scope;
import furlong.workflow.Workflows;
import furlong.workflow.yaml.Yaml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The jobs whose definitions a commit changed, added or removed. A change above the jobs, as to
 * {@code on} or {@code env}, touches them all.
 */
final class TouchedJobs {
  private final WorkflowCommit commit;
  private final Map<PastWorkflow, Versions> versions = new HashMap<>();
  private final Map<JobSeries, Boolean> touched = new HashMap<>();

  /**
   * A workflow's graphs before and after, where it has them, and the paths of the jobs that differ.
   */
  private record Versions(
      List<JobGraph> graphs, Set<String> differing, boolean all, boolean sameConditions) {}

  TouchedJobs(WorkflowCommit commit) {
    this.commit = commit;
  }

  boolean hasAnyOf(PastWorkflow workflow) {
    return !versionsOf(workflow).differing().isEmpty();
  }

  /**
   * Whether the commit leaves alone all that decides which of a workflow's jobs start, and whether
   * its runs are cancelled.
   */
  boolean keepsConditionsOf(PastWorkflow workflow) {
    return versionsOf(workflow).sameConditions();
  }

  boolean has(JobSeries job) {
    Versions workflow = versionsOf(job.workflow());
    return touched.computeIfAbsent(
        job,
        unseen ->
            workflow.all()
                || workflow.graphs().stream()
                    .flatMap(graph -> job.placesByName(graph).stream())
                    .anyMatch(place -> workflow.differing().contains(place.leg().job().path())));
  }

  private Versions versionsOf(PastWorkflow workflow) {
    return versions.computeIfAbsent(
        workflow,
        unseen -> {
          Optional<JobGraph> before = graph(commit.before(), workflow);
          Optional<JobGraph> after = graph(commit.after(), workflow);
          Map<String, Object> old = byPath(before, TouchedJobs::definition);
          Map<String, Object> now = byPath(after, TouchedJobs::definition);
          Set<String> paths =
              Stream.concat(old.keySet().stream(), now.keySet().stream()).collect(toSet());
          Set<String> differing =
              paths.stream()
                  .filter(path -> !Objects.equals(old.get(path), now.get(path)))
                  .collect(toSet());
          return new Versions(
              Stream.concat(before.stream(), after.stream()).toList(),
              differing,
              !paths.isEmpty() && differing.equals(paths),
              byPath(before, TouchedJobs::conditions)
                  .equals(byPath(after, TouchedJobs::conditions)));
        });
  }

  /** Runs that were saved without their path know their workflow by its name. */
  private static Optional<JobGraph> graph(Workflows files, PastWorkflow workflow) {
    return files
        .file(workflow.key())
        .or(
            () ->
                files.files().stream()
                    .filter(file -> file.name().equals(workflow.key()))
                    .findFirst())
        .map(file -> new JobGraph(files, file, Scope.EMPTY));
  }

  private static Map<String, Object> byPath(Optional<JobGraph> graph, Function<Job, Object> part) {
    Map<String, Object> byPath = new HashMap<>();
    graph.stream()
        .flatMap(each -> each.jobs().stream())
        .forEach(job -> byPath.computeIfAbsent(job.path(), unseen -> part.apply(job)));
    return byPath;
  }

  private static Object conditions(Job job) {
    return Stream.of(
            job.yaml().get("if"),
            job.yaml().get("needs"),
            job.yaml().get("concurrency"),
            job.yaml().get("strategy").get("fail-fast"),
            job.file().root().get("on"),
            job.file().root().get("concurrency"))
        .map(Yaml::content)
        .toList();
  }

  private static Object definition(Job job) {
    return List.of(
        job.yaml().content(),
        Yaml.Mapping.from(job.file().root()).without("jobs").without("name").content(),
        job.caller().map(caller -> definition(caller.job())).orElse(""));
  }
}
