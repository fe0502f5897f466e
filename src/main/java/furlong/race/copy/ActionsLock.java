package furlong.race.copy;

import static java.util.Objects.requireNonNull;

import furlong.git.Snapshot;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import furlong.workflow.yaml.YamlReader;
import furlong.workflow.yaml.YamlWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Extends a repository's {@code actions.lock} to the copies. The lock pins the actions of each
 * workflow by the workflow's path, so a copy under a new path would run whatever the tags point at.
 */
public final class ActionsLock {
  public static final String PATH = Snapshot.WORKFLOWS + "actions.lock";

  private ActionsLock() {}

  /**
   * The lock, in which each copy has the entry of its original.
   *
   * @param raced the path of the workflow that the race starts
   */
  public static String covering(byte[] lock, String raced, Set<String> copies) {
    Yaml.Mapping root = Yaml.Mapping.from(YamlReader.read(PATH, lock));
    Map<String, Yaml> entries = new LinkedHashMap<>(root.get("workflows").entries());
    for (String copy : new TreeSet<>(copies)) {
      String stem = copy.replaceFirst("-furlong-\\d+\\.yml$", "");
      (copy.equals(WorkflowFile.RACE_COPY)
              ? Stream.of(raced)
              : Stream.of(stem + ".yml", stem + ".yaml"))
          .filter(entries::containsKey)
          .findFirst()
          .ifPresent(original -> entries.put(copy, requireNonNull(entries.get(original))));
    }
    return YamlWriter.write(root.with("workflows", new Yaml.Mapping(entries, 0)));
  }
}
