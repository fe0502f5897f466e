package furlong.race.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import furlong.workflow.yaml.YamlReader;
import furlong.workflow.yaml.YamlWriter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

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

  /** The text of each copy by path, this one first. */
  Map<String, String> write() {
    Map<String, String> files = new LinkedHashMap<>(Map.of(path, ""));
    files.put(path, text(files));
    return files;
  }

  private String text(Map<String, String> files) {
    Map<String, Yaml> jobs = new LinkedHashMap<>(jobs());
    jobs.replaceAll(
        (key, job) ->
            called.containsKey(key)
                ? Yaml.Mapping.from(job).with("uses", Yaml.of("./" + called.get(key).addTo(files)))
                : job);
    return YamlWriter.write(root.with("jobs", new Yaml.Mapping(jobs, 0)));
  }

  /** Two calls of one file may need different copies, as when an input picks the runner. */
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
