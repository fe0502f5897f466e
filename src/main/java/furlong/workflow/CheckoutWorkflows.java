package furlong.workflow;

import furlong.support.input.BadInputException;
import furlong.workflow.yaml.Yaml;
import furlong.workflow.yaml.YamlReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The workflows among a checkout's working files, committed or not. */
public final class CheckoutWorkflows {
  public static final CheckoutWorkflows NONE = of(Map.of());

  private static final String DIRECTORY = ".github/workflows/";

  private static final Pattern DEPLOYS =
      Pattern.compile(
          "(?i)(?<![a-z])(deploy|publish(?![- ]*(test|--dry|unit))|(terraform|tofu|kubectl) apply|pulumi up|helm upgrade)(?![a-z])");
  private static final Pattern NEEDS_DOCKER =
      Pattern.compile("(?i)docker|podman|buildx|hadolint|super-linter|\\bkind\\b");

  private final Predicate<String> exists;
  private final Map<String, byte[]> bytes = new TreeMap<>();
  private final Map<String, Yaml> parsed = new HashMap<>();
  private final Map<String, WorkflowOutline> outlines = new HashMap<>();

  private CheckoutWorkflows(Predicate<String> exists) {
    this.exists = exists;
  }

  /** A checkout of nothing but these workflows, by their paths. */
  public static CheckoutWorkflows of(Map<String, byte[]> files) {
    CheckoutWorkflows found = new CheckoutWorkflows(files::containsKey);
    files.forEach(found::add);
    return found;
  }

  /** A file that cannot be read is reported and left out, as GitHub would not run it either. */
  public static CheckoutWorkflows at(Path root, Consumer<String> warn) throws IOException {
    CheckoutWorkflows found = new CheckoutWorkflows(path -> Files.exists(root.resolve(path)));
    if (!Files.isDirectory(root.resolve(DIRECTORY))) {
      return found;
    }
    try (Stream<Path> files = Files.list(root.resolve(DIRECTORY))) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        String path = DIRECTORY + file.getFileName();
        if (path.matches(".*\\.ya?ml")) {
          try (InputStream in = Files.newInputStream(file)) {
            found.add(path, in.readNBytes(YamlReader.MOST_BYTES + 1));
          } catch (BadInputException e) {
            warn.accept(e.getMessage() + ". Its history is read without it.");
          }
        }
      }
    }
    return found;
  }

  public List<WorkflowOutline> outlines() {
    List<WorkflowOutline> all = new ArrayList<>();
    for (String path : bytes.keySet()) {
      Stream.ofNullable(outline(path, new HashSet<>())).forEach(all::add);
    }
    return all;
  }

  /** A file as it is on the disk; absent if it is not a workflow that could be read. */
  public byte @Nullable [] content(String path) {
    return bytes.get(path);
  }

  public boolean has(String path) {
    return exists.test(path);
  }

  /** The events that start a workflow, in whichever of its three forms {@code on} has. */
  public static Set<String> events(Yaml workflow) {
    Set<String> events = new HashSet<>(workflow.get("on").entries().keySet());
    events.addAll(workflow.get("on").texts());
    return events;
  }

  static boolean deploys(Yaml job) {
    return job.has("environment") || mentions(job, DEPLOYS);
  }

  private void add(String path, byte[] content) {
    parsed.put(path, YamlReader.read(path, content));
    bytes.put(path, content);
  }

  private @Nullable WorkflowOutline outline(String path, Set<String> callers) {
    Yaml file = parsed.get(path);
    if (file != null && !outlines.containsKey(path) && callers.add(path)) {
      List<WorkflowOutline.Job> jobs = new ArrayList<>();
      file.get("jobs").entries().keySet().forEach(id -> jobs.add(job(path, file, id, callers)));
      String name = file.get("name").text();
      outlines.put(
          path,
          new WorkflowOutline(
              path,
              name.isBlank() ? path : name,
              events(file),
              cancels(file),
              events(file).contains("push") && takesEveryBranch(file.get("on").get("push")),
              jobs));
    }
    return outlines.get(path);
  }

  private WorkflowOutline.Job job(String path, Yaml file, String id, Set<String> callers) {
    Yaml job = file.get("jobs").get(id);
    List<String> labels = job.get("runs-on").texts();
    MissingCache cache = MissingCache.of(file, job, this::has).orElse(null);
    Set<String> ids = file.get("jobs").entries().keySet();
    Set<String> words = new HashSet<>();
    for (String key : List.of("runs-on", "strategy")) {
      job.get(key).visit(key, (under, word) -> words.add(word.text().toLowerCase(Locale.ROOT)));
    }
    return new WorkflowOutline.Job(
        path,
        id,
        job.get("name").text().isBlank() ? id : job.get("name").text(),
        ids.stream()
            .filter(other -> job.get("needs").texts().stream().anyMatch(other::equalsIgnoreCase))
            .toList(),
        job.get("timeout-minutes").text(),
        labels.size() == 1 ? labels.get(0) : "",
        words,
        cancels(job),
        deploys(job),
        job.has("container") || job.has("services") || mentions(job, NEEDS_DOCKER),
        cache == null ? "" : cache.action(),
        cache == null ? List.of() : cache.installSteps(),
        job.has("uses"),
        outline(job.get("uses").text().replaceFirst("^[.$]/", ""), callers));
  }

  private static boolean cancels(Yaml owner) {
    String value = owner.get("concurrency").get("cancel-in-progress").text();
    return !value.isEmpty() && !value.equalsIgnoreCase("false");
  }

  private static boolean takesEveryBranch(Yaml push) {
    return push.has("branches")
        ? push.get("branches").texts().stream().anyMatch(branch -> branch.matches("\\*+(/\\*+)?"))
        : push.has("branches-ignore")
            ? !push.get("branches-ignore").texts().contains("**")
            : !push.has("tags") && !push.has("tags-ignore");
  }

  private static boolean mentions(Yaml job, Pattern pattern) {
    return Stream.concat(Stream.of(job), job.get("steps").items().stream())
        .flatMap(step -> Stream.of(step.get("uses"), step.get("run")))
        .anyMatch(text -> pattern.matcher(text.text()).find());
  }
}
