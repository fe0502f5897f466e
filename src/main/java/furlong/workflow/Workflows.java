package furlong.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.support.input.BadInputException;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** A repository's workflow files at one time. They never change; an edit gives new ones. */
public final class Workflows {
  public static final Workflows NONE = new Workflows(Map.of(), path -> Optional.empty());

  private final SortedMap<String, WorkflowFile> files = new TreeMap<>();
  private final Map<String, byte[]> texts = new HashMap<>();
  private final Map<String, Optional<WorkflowFile>> actions = new ConcurrentHashMap<>();
  private final OtherFiles others;

  /** The rest of the repository, for its own actions and the files that steps name. */
  @FunctionalInterface
  public interface OtherFiles {
    /** A file's first bytes, up to the limit of a YAML file; a directory's are none. */
    Optional<byte[]> read(String path);
  }

  private Workflows(Map<String, WorkflowFile> files, OtherFiles others) {
    this.files.putAll(files);
    this.others = others;
  }

  /** A file that GitHub would not run either is left out, and its problem is handed over. */
  public static Workflows read(
      Map<String, byte[]> texts,
      OtherFiles others,
      BiConsumer<String, BadInputException> problems) {
    Workflows workflows = new Workflows(Map.of(), others);
    workflows.texts.putAll(texts);
    new TreeMap<>(texts)
        .forEach(
            (path, text) -> {
              try {
                workflows.files.put(path, WorkflowFile.workflow(path, text));
              } catch (BadInputException e) {
                problems.accept(path, e);
              }
            });
    for (WorkflowFile file : workflows.files()) {
      try {
        new JobGraph(workflows, file, Scope.EMPTY);
      } catch (BadInputException e) {
        workflows.files.remove(file.path());
        problems.accept(file.path(), e);
      }
    }
    return workflows;
  }

  /** These workflows, with some files added or replaced. Those have no text. */
  public Workflows with(Collection<WorkflowFile> changed) {
    Workflows workflows = new Workflows(files, others);
    workflows.texts.putAll(texts);
    for (WorkflowFile file : changed) {
      workflows.files.put(file.path(), file);
      workflows.texts.remove(file.path());
    }
    return workflows;
  }

  /** In the order of their paths. */
  public List<WorkflowFile> files() {
    return List.copyOf(files.values());
  }

  public Optional<WorkflowFile> file(String path) {
    return Optional.ofNullable(files.get(path));
  }

  /** A workflow as it was saved, even one that could not be read. */
  public Optional<byte[]> text(String path) {
    return Optional.ofNullable(texts.get(path));
  }

  /** Whether the repository has a file or a directory at this path from its root. */
  public boolean has(String path) {
    return files.containsKey(path) || others.read(path).isPresent();
  }

  /** A text file of the repository; empty if there is none. */
  public String read(String path) {
    return others.read(path).map(bytes -> new String(bytes, UTF_8)).orElse("");
  }

  /** The workflow of this repository that a job calls. */
  public Optional<WorkflowFile> calledBy(Yaml job) {
    return WorkflowFile.ownPath(job.get("uses").text().strip()).flatMap(this::file);
  }

  /** A workflow and all that it calls, at any depth. */
  public List<WorkflowFile> withCalled(WorkflowFile file) {
    Map<String, WorkflowFile> found = new LinkedHashMap<>(Map.of(file.path(), file));
    for (Deque<WorkflowFile> open = new ArrayDeque<>(found.values()); !open.isEmpty(); ) {
      open.pop().jobs().values().stream()
          .flatMap(job -> calledBy(job).stream())
          .filter(called -> found.putIfAbsent(called.path(), called) == null)
          .forEach(open::add);
    }
    return List.copyOf(found.values());
  }

  /** The action of this repository that a step uses, if it is there and can be read. */
  public Optional<WorkflowFile> actionOf(Yaml step) {
    return WorkflowFile.ownPath(step.get("uses").text().strip())
        .flatMap(directory -> actions.computeIfAbsent(directory, this::readAction));
  }

  private Optional<WorkflowFile> readAction(String directory) {
    try {
      return WorkflowFile.actionPaths(directory).stream()
          .flatMap(path -> others.read(path).map(text -> WorkflowFile.action(path, text)).stream())
          .findFirst();
    } catch (BadInputException unreadable) {
      return Optional.empty();
    }
  }

  /**
   * Whether the repository's own actions and scripts that a workflow names are as in the other
   * files.
   */
  public boolean hasActionsOf(Workflows other, WorkflowFile file) {
    return others == other.others
        || file.jobs().values().stream()
            .flatMap(job -> job.get("steps").items().stream())
            .allMatch(
                step ->
                    actionOf(step)
                            .map(action -> action.root().content())
                            .equals(other.actionOf(step).map(action -> action.root().content()))
                        && Requirements.scriptOf(step.get("run").text().strip()).stream()
                            .allMatch(script -> has(script) == other.has(script)));
  }
}
