package furlong.race.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furlong.workflow.JobGraph;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.Workflows;
import furlong.workflow.yaml.Yaml;
import furlong.workflow.yaml.YamlReader;
import furlong.workflow.yaml.YamlWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * A settled workflow with those that it calls.
 *
 * @param path of its copy
 * @param called by the key of the job that calls each
 */
record JobTree(String path, Yaml.Mapping root, Map<String, JobTree> called) {
  /** Reads back what {@link #write} gave. */
  static JobTree read(String path, Map<String, String> files) {
    Yaml root = YamlReader.read(path, requireNonNull(files.get(path)).getBytes(UTF_8));
    Map<String, JobTree> called = new HashMap<>();
    root.get("jobs")
        .entries()
        .forEach(
            (key, job) ->
                WorkflowFile.ownPath(job.get("uses").text())
                    .ifPresent(inner -> called.put(key, read(inner, files))));
    return new JobTree(path, Yaml.Mapping.from(root), called);
  }

  Map<String, Yaml> jobs() {
    return root.get("jobs").entries();
  }

  /** Every job by its id, each caller before those that it calls. */
  Map<String, Yaml> all() {
    Map<String, Yaml> all = new LinkedHashMap<>();
    jobs()
        .forEach(
            (key, job) -> {
              all.put(key, job);
              if (called.containsKey(key)) {
                called.get(key).all().forEach((id, inner) -> all.put(key + "/" + id, inner));
              }
            });
    return all;
  }

  /** The same tree with one job changed. */
  JobTree withJob(String id, UnaryOperator<Yaml.Mapping> change) {
    String[] keys = id.split("/", 2);
    if (keys.length > 1) {
      Map<String, JobTree> inner = new HashMap<>(called);
      inner.computeIfPresent(keys[0], (key, tree) -> tree.withJob(keys[1], change));
      return new JobTree(path, root, inner);
    }
    Yaml.Mapping jobs = Yaml.Mapping.from(root.get("jobs"));
    return jobs.has(id)
        ? new JobTree(
            path,
            root.with("jobs", jobs.with(id, change.apply(Yaml.Mapping.from(jobs.get(id))))),
            called)
        : this;
  }

  /**
   * The jobs and legs that a run of these copies has.
   *
   * @param repository gives the repository's own actions
   */
  JobGraph graph(Workflows repository, Scope event) {
    List<WorkflowFile> files = new ArrayList<>();
    WorkflowFile top = addFiles(path, files);
    return new JobGraph(repository.with(files), top, event);
  }

  /** Each call gets a file of its own, since two calls of one workflow may differ. */
  private WorkflowFile addFiles(String uniquePath, List<WorkflowFile> files) {
    WorkflowFile file =
        new WorkflowFile(
            uniquePath,
            calling((key, tree) -> tree.addFiles(uniquePath + "/" + key, files).path()));
    files.add(file);
    return file;
  }

  /** The workflow, with each call pointing at the path that the function gives. */
  private Yaml calling(BiFunction<String, JobTree, String> pathOf) {
    Map<String, Yaml> jobs = new LinkedHashMap<>(jobs());
    jobs.replaceAll(
        (key, job) ->
            called.containsKey(key)
                ? Yaml.Mapping.from(job)
                    .with("uses", Yaml.of("./" + pathOf.apply(key, called.get(key))))
                : job);
    return root.with("jobs", new Yaml.Mapping(jobs, 0));
  }

  /** The text of each copy by path, this one first. */
  Map<String, String> write() {
    Map<String, String> files = new LinkedHashMap<>(Map.of(path, ""));
    files.put(path, text(files));
    return files;
  }

  private String text(Map<String, String> files) {
    return YamlWriter.write(calling((key, tree) -> tree.addTo(files)));
  }

  /**
   * Adds this copy to the files, and gives its path. Two calls of one file may need different
   * copies, so a later one may get a numbered path.
   */
  private String addTo(Map<String, String> files) {
    String text = text(files);
    String free = path;
    for (int n = 2; !files.getOrDefault(free, text).equals(text); n++) {
      free = path.replaceFirst("(-furlong-\\d+)?\\.\\w+$", "-furlong-" + n + ".yml");
    }
    files.put(free, text);
    return free;
  }
}
