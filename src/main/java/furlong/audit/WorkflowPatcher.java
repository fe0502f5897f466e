package furlong.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.audit.analysis.Fix;
import furlong.workflow.CheckoutWorkflows;
import furlong.workflow.MissingCache;
import furlong.workflow.TopicBranches;
import furlong.workflow.yaml.Yaml;
import furlong.workflow.yaml.YamlEditor;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes an audit's edits to the text of a checkout's workflows. It writes no file. */
public final class WorkflowPatcher {
  private static final String BOM = "\uFEFF";

  /**
   * Every run but a pull request's is a group of its own, so it is neither cancelled nor held up.
   */
  private static final String GROUP =
      "${{ github.workflow }}-${{ github.event.pull_request.number || github.run_id }}";

  private static final String ON_PULL_REQUESTS = "${{ github.event_name == 'pull_request' }}";

  /**
   * A run for any other activity, such as a label, may skip its jobs after cancelling the real one.
   */
  private static final Set<String> NEW_CODE =
      Set.of("opened", "synchronize", "reopened", "ready_for_review");

  private final CheckoutWorkflows checkout;

  public WorkflowPatcher(CheckoutWorkflows checkout) {
    this.checkout = checkout;
  }

  /** One file's text, before and after. */
  public record Edited(String before, String after) {}

  /** The files that these edits change, by path; empty if any of them cannot be made safely. */
  public Optional<SortedMap<String, Edited>> apply(List<Fix> fixes) {
    SortedMap<String, Edited> files = new TreeMap<>();
    for (Fix fix : fixes) {
      byte[] content = checkout.content(fix.path());
      String original = content == null ? "" : new String(content, UTF_8);
      if (!Arrays.equals(content, original.getBytes(UTF_8))) {
        return Optional.empty();
      }
      String text = files.getOrDefault(fix.path(), new Edited(original, original)).after();
      String mark = text.startsWith(BOM) ? BOM : "";
      Optional<String> edited = edit(text.substring(mark.length()), fix).map(mark::concat);
      if (edited.isEmpty() || edited.get().equals(text)) {
        return Optional.empty();
      }
      files.put(fix.path(), new Edited(original, edited.get()));
    }
    return Optional.of(files);
  }

  private Optional<String> edit(String text, Fix fix) {
    Yaml file = YamlEditor.read(text);
    if (fix instanceof Fix.NarrowPush push) {
      return narrowPush(text, file, push.branches());
    } else if (fix instanceof Fix.SetTimeout timeout) {
      return new YamlEditor(text)
          .set(
              List.of("jobs", timeout.job(), "timeout-minutes"),
              Long.toString(timeout.minutes()),
              "runs-on");
    } else if (fix instanceof Fix.SetRunner runner) {
      return setRunner(text, file, runner);
    } else if (fix instanceof Fix.EnableCache cache) {
      return enableCache(text, file, cache.job());
    }
    return cancelSuperseded(text, file);
  }

  /** A group that is there serves a purpose, and a called workflow would share its caller's. */
  private static Optional<String> cancelSuperseded(String text, Yaml file) {
    boolean safe =
        !CheckoutWorkflows.events(file).contains("workflow_call")
            && NEW_CODE.containsAll(file.get("on").get("pull_request").get("types").texts())
            && file.get("jobs").entries().values().stream()
                .noneMatch(job -> job.has("environment") && !job.has("if") && !job.has("needs"));
    if (!safe) {
      return Optional.empty();
    }
    Yaml present = file.get("concurrency");
    if (file.has("concurrency")) {
      boolean ofOnePullRequest =
          present
              .get("group")
              .text()
              .matches(".*(github\\.(head_)?ref\\b|pull_request\\.number).*");
      return ofOnePullRequest && !present.has("cancel-in-progress")
          ? new YamlEditor(text)
              .set(List.of("concurrency", "cancel-in-progress"), ON_PULL_REQUESTS, "group")
          : Optional.empty();
    }
    Map<String, Object> concurrency = new LinkedHashMap<>();
    concurrency.put("group", GROUP);
    concurrency.put("cancel-in-progress", ON_PULL_REQUESTS);
    return new YamlEditor(text).set(List.of("concurrency"), concurrency, "on");
  }

  /** Naming branches would stop the runs for tags, unless those are named too. */
  private static Optional<String> narrowPush(String text, Yaml file, List<String> branches) {
    Yaml push = file.get("on").get("push");
    if (!branches.stream().allMatch(name -> name.matches("\\w[\\w./-]*"))
        || TopicBranches.needTheirPush(file)) {
      return Optional.empty();
    } else if (push.has("branches-ignore")) {
      boolean keptAreRun =
          push.get("branches-ignore").texts().stream()
              .map(ignored -> ignored.replaceFirst("[*?+\\[].*", ""))
              .noneMatch(start -> branches.stream().anyMatch(name -> name.startsWith(start)));
      return new YamlEditor(text)
          .rename(List.of("on", "push"), "branches-ignore", "branches")
          .filter(renamed -> keptAreRun)
          .flatMap(
              renamed ->
                  new YamlEditor(renamed)
                      .set(List.of("on", "push", "branches"), list(branches), ""));
    } else if (push.has("branches")) {
      List<String> old = push.get("branches").texts();
      return old.size() == 1
          ? new YamlEditor(text).set(List.of("on", "push", "branches"), list(branches), "")
          : Optional.empty();
    }
    Map<String, Object> filters = new LinkedHashMap<>();
    filters.put("branches", list(branches));
    filters.put("tags", "['**']");
    if (file.get("on") instanceof Yaml.Mapping) {
      return setAll(text, List.of("on", "push"), filters);
    }
    Map<String, Object> events = new LinkedHashMap<>();
    file.get("on").texts().forEach(event -> events.put(event, event.equals("push") ? filters : ""));
    return new YamlEditor(text).set(List.of("on"), events, "");
  }

  /** A matrix's value is part of its job's name, which a required check may depend on. */
  private static Optional<String> setRunner(String text, Yaml file, Fix.SetRunner fix) {
    Yaml old = file.get("jobs").get(fix.job()).get("runs-on");
    List<String> labels = fix.labels();
    if (old.texts().isEmpty()
        || old.texts().stream().anyMatch(label -> label.contains("${{"))
        || !labels.stream().allMatch(label -> label.matches("\\w[\\w./-]*"))) {
      return Optional.empty();
    }
    boolean inList = old instanceof Yaml.Sequence && old.items().size() == 1 && labels.size() == 1;
    return new YamlEditor(text)
        .set(
            inList
                ? List.of("jobs", fix.job(), "runs-on", "0")
                : List.of("jobs", fix.job(), "runs-on"),
            labels.size() == 1 ? labels.get(0) : list(labels),
            "");
  }

  private Optional<String> enableCache(String text, Yaml file, String job) {
    return MissingCache.of(file, file.get("jobs").get(job), checkout::has)
        .flatMap(
            cache ->
                setAll(
                    text,
                    List.of("jobs", job, "steps", Integer.toString(cache.step()), "with"),
                    cache.inputs()));
  }

  private static Optional<String> setAll(String text, List<String> path, Map<String, ?> entries) {
    Optional<String> edited = Optional.of(text);
    for (Map.Entry<String, ?> entry : entries.entrySet()) {
      List<String> whole = Stream.concat(path.stream(), Stream.of(entry.getKey())).toList();
      edited = edited.flatMap(each -> new YamlEditor(each).set(whole, entry.getValue(), ""));
    }
    return edited;
  }

  /** A name that YAML could take for a number or a boolean is quoted. */
  private static String list(List<String> names) {
    return names.stream()
        .map(name -> name.matches("(?i)\\d.*|true|false|null") ? "'" + name + "'" : name)
        .collect(Collectors.joining(", ", "[", "]"));
  }
}
