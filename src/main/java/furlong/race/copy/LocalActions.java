package furlong.race.copy;

import furlong.git.Snapshot;
import furlong.support.Unchecked;
import furlong.support.input.BadInputException;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.Workflows;
import furlong.workflow.yaml.Yaml;
import furlong.workflow.yaml.YamlWriter;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The repository's own composite actions. They see the event and can publish as a job's steps do,
 * so those that need it are settled too, and replace the originals on the arm's branch.
 */
final class LocalActions {
  private static final int MOST_LEVELS = 10;

  private final Snapshot snapshot;
  private final RacedEvent event;
  private final Map<String, Optional<StepSettler>> byDirectory = new HashMap<>();
  private final Map<String, String> changed = new TreeMap<>();
  private final Workflows repository;

  LocalActions(Snapshot snapshot, RacedEvent event) {
    this.snapshot = snapshot;
    this.event = event;
    Map<String, Optional<byte[]>> files = new HashMap<>();
    this.repository =
        Workflows.read(
            Map.of(),
            path -> files.computeIfAbsent(path, unseen -> Unchecked.get(() -> snapshot.read(path))),
            (path, problem) -> {});
  }

  /** The text of each action that had to change, by path. */
  Map<String, String> changed() {
    return changed;
  }

  /** The commit's actions and other files, without its workflows. */
  Workflows asRepository() {
    return repository;
  }

  /** What the composite action of a step was found to do, once it has been read. */
  Optional<StepSettler> settled(Yaml step) {
    return directory(step)
        .flatMap(directory -> byDirectory.getOrDefault(directory, Optional.empty()));
  }

  /** Reads and settles those that the steps use. */
  void read(WorkflowFile file, Yaml steps, int level) throws IOException, InterruptedException {
    for (Yaml step : steps.items()) {
      if (level > MOST_LEVELS) {
        throw new BadInputException(
            file.where(step)
                + ": actions are nested more than "
                + MOST_LEVELS
                + " deep; look for a loop");
      }
      if (step.has("parallel")) {
        read(file, step.get("parallel"), level + 1);
      }
      Optional<String> directory = directory(step);
      if (directory.isPresent() && !byDirectory.containsKey(directory.get())) {
        byDirectory.put(directory.get(), settle(directory.get(), level));
      }
    }
  }

  private Optional<StepSettler> settle(String directory, int level)
      throws IOException, InterruptedException {
    for (String path : WorkflowFile.actionPaths(directory)) {
      Optional<byte[]> bytes = snapshot.read(path);
      if (bytes.isPresent()) {
        WorkflowFile action = WorkflowFile.action(path, bytes.get());
        return action.root().get("runs").has("steps")
            ? Optional.of(settle(action, level))
            : Optional.empty();
      }
    }
    return Optional.empty();
  }

  private StepSettler settle(WorkflowFile action, int level)
      throws IOException, InterruptedException {
    Yaml.Mapping root = Yaml.Mapping.from(action.root());
    Yaml steps = root.get("runs").get("steps");
    read(action, steps, level + 1);
    Scope scope = event.scopes().get(0);
    StepSettler settler =
        new StepSettler(action, steps, event, SecretAccess.passing(Set.of()), this, List.of(scope));
    Constants.Steps settled =
        Constants.inSteps(
            steps,
            ChangeFilters.settle(
                Yaml.of("steps", steps).with("outputs", action.declared("outputs")), scope),
            settler);
    Yaml.Mapping copy =
        root.with(
            "runs", Yaml.Mapping.from(root.get("runs")).with("steps", settled.orPlaceholder()));
    for (String key : List.of("inputs", "outputs")) {
      copy =
          root.has(key)
              ? copy.with(key, Constants.inDeclarations(root.get(key), settled.after()))
              : copy;
    }
    String text =
        YamlWriter.write(
            event.withoutFork(copy.with("runs", event.withoutPullRefs(copy.get("runs")))));
    if (!text.equals(YamlWriter.write(root))) {
      changed.put(action.path(), text);
    }
    return settler;
  }

  /**
   * The directory of a step's own action, from the repository's root. It is empty or ends in a
   * slash.
   */
  private static Optional<String> directory(Yaml step) {
    return WorkflowFile.ownPath(step.get("uses").text())
        .map(
            path ->
                Stream.of(path.split("/", -1))
                    .filter(part -> !part.matches("\\.?"))
                    .map(part -> part + "/")
                    .collect(Collectors.joining()));
  }
}
